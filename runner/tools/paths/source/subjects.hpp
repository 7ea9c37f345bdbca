// subjects.hpp: what a condition says about the value of a variable.
#pragma once
#include "tools/paths/source/syntax.hpp"

namespace manx::paths {

struct Constraint {
  Subject subject;
  ValueSet domain;  // of its type
  ValueSet values;  // for which the condition holds
};

class Subjects {
 public:
  explicit Subjects(CXCursor function);

  // A condition that compares nothing with a constant is its own subject.
  [[nodiscard]] Constraint of_condition(CXCursor condition) const;

  // It holds for all values but 0.
  [[nodiscard]] Constraint of_value(CXCursor expression) const;

  // If the statement gives one variable a constant, as the first part of a `for` may.
  [[nodiscard]] static std::optional<Constraint> of_start(CXCursor statement);

 private:
  std::set<size_t> written_;  // where they are declared
};

}  // namespace manx::paths
