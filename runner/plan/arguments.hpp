// arguments.hpp: checks written arguments against a test's parameters, and lays them out for the target.
#pragma once
#include <span>

#include "plan/plan.hpp"

namespace manx {

struct Argument {
  std::string name;  // empty if it is given by position
  std::string text;
  // A table's cell is the string itself. Elsewhere a string may be quoted, with C's escapes.
  bool is_cell = false;
};

// Throws InputError at `place` for a wrong count, name, type or range.
Step bind_arguments(const Test& test, std::span<const Argument> arguments, size_t word_bytes, Place place);

// The compiler has checked a CASE's count and types, but only warns of a number that does not fit.
// Throws InputError.
void check_case(const Test& test_case);

// "led.set(int index, unsigned mask)"
std::string signature(const Test& test);

// Splits "3, f(1, 2), \"a,b\"" at its outer commas.
std::vector<std::string_view> split_arguments(std::string_view text);

}  // namespace manx
