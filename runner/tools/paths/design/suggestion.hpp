// suggestion.hpp: test cases that paths alone do not ask for.
#pragma once
#include "tools/paths/source/program.hpp"

namespace manx::paths {

struct Suggestion {
  std::string kind;     // "boundary", "equivalence", "lifetime", "self" or "mirror"
  std::string subject;  // a few words that tell it from the others of its function or class
  std::string text;
  std::vector<std::string> values;  // as C expressions
  std::string value_type;           // that a TEST_WITH can take them as. Empty if there is none.
};

std::string integer_literal(Integer value);

// From the types of its parameters, and the constants in its conditions.
std::vector<Suggestion> suggest_values(const Function& function);

// For its life cycle, its members that take one of its own kind, and its operators, free ones too.
std::vector<Suggestion> suggest_for_class(const Class& type, std::span<const Function* const> free_operators);

}  // namespace manx::paths
