// recorder.hpp: `manx run --coverage DIR`.
#pragma once
#include <span>

#include "run/image_run.hpp"

namespace manx::coverage {

struct CountedImage {
  const Image& image;
  std::string_view board;
  RunSettings& settings;  // which several images may share
};

// Makes a run with these settings write the coverage of each image below `folder`. A run that `is_part` of a
// greater one, as a shard is, adds to what is there. Throws InputError.
void record_coverage(const std::string& folder, bool is_part, std::span<const CountedImage> images);

}  // namespace manx::coverage
