// doubts.hpp: why a test's pass may be no evidence, though nothing is wrong with the test itself.
#pragma once
#include <string>
#include <vector>

#include "report/merge.hpp"

namespace manx {

// By image, a reason to follow "its tests passed, but". It is empty for an image whose passes count.
std::vector<std::string> doubts_about_images(const MergedRun& run);

// Whether results are missing, which may be those of any test.
bool lacks_results(const MergedRun& run);

}  // namespace manx
