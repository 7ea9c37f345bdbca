// manual_platform.hpp: the platform of the cases that a person walks through, with no image.
#pragma once
#include <string_view>

namespace manx {

constexpr std::string_view manual_platform = "manual";

}  // namespace manx
