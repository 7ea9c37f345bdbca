// parts_run.hpp: runs the parts of a split image one after another, as one image.
#pragma once
#include "run/image_run.hpp"

namespace manx {

// It keeps the plan's order, so a part is loaded again whenever the plan comes back to it.
void run_parts(const ImageRun& run, const RunSettings& settings, EventStream& events);

// A table entry means nothing in another file. Throws RigError.
void refuse_tests_of_other_parts(const Image& image, const Plan& plan);

}  // namespace manx
