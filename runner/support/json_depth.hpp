// json_depth.hpp: a bound on the nesting of JSON, checked before a parser builds it.
#pragma once
#include <string_view>

#include "support/error.hpp"

namespace manx {

constexpr int max_json_depth = 100;

// Throws InputError. `place` is where `text` starts; with no line, at the top of the file.
void refuse_deep_json(std::string_view text, Place place);

}  // namespace manx
