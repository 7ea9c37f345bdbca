// measured_names.hpp: what each MEASURE and BENCH of an image is called, without running it.
#pragma once
#include <optional>
#include <string>
#include <vector>

#include "image/image.hpp"

namespace manx {

struct MeasuredName {
  std::optional<std::string> name;  // empty if it is made at run time
  const Test* test = nullptr;       // null if it stands in a function that any test may call
};

std::vector<MeasuredName> measured_names(const Image& image);

}  // namespace manx
