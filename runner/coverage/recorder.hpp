// recorder.hpp: `manx run --coverage DIR`.
#pragma once
#include <deque>

#include "run/image_run.hpp"

namespace manx::coverage {

// Makes a run with these settings write the coverage of each image below `folder`. A run that `is_part` of a
// greater one, as a shard is, adds to what is there. Throws InputError.
void record_coverage(const std::string& folder, bool is_part, const std::deque<Image>& images,
                     const std::deque<Board>& boards, RunSettings& settings);

}  // namespace manx::coverage
