// generator.hpp: makes a backlog's cases in four steps: paths, unit cases, logical cases, physical cases.
#pragma once
#include "tools/story/design/case.hpp"

namespace manx::story {

constexpr unsigned usual_most_cases = 100'000;

struct Design {
  std::vector<Case> cases;
  // What the first three steps gave.
  size_t path_count = 0;
  size_t unit_count = 0;
  size_t logical_count = 0;
};

// Counts the cases first, and throws InputError if there are too many. With `cover`, an epic gives only
// enough cases to take each of its edges, scenarios and example rows.
Design generate_cases(const Backlog& backlog, bool cover, size_t max_cases);

}  // namespace manx::story
