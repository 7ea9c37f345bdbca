// literals.hpp: reads one written value as a parameter's type.
#pragma once
#include <string>

#include "image/test.hpp"

namespace manx {

// `cause` follows the value in a sentence.
struct BadLiteral {
  std::string cause;
  std::string next;
  bool is_out_of_range = false;
};

// The value's bytes as the target holds them. Throws BadLiteral.
std::string read_literal(std::string_view text, const Parameter& parameter);

}  // namespace manx
