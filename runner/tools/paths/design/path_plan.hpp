// path_plan.hpp: a basis for one function that starts from the paths that the tests took.
#pragma once
#include <cstdint>
#include <map>

#include "tools/paths/counters/evidence.hpp"

namespace manx::paths {

struct PlannedPath {
  enum class State : uint8_t {
    tried,
    untried,
    uncounted,  // GCC made no branch that would show it
    unmatched,  // GCC may have made one, but which it is cannot be told
    infeasible
  };

  State state = State::untried;
  Path path;
  size_t test = 0;          // the first to take a tried one
  std::string reason;       // for an infeasible one
  size_t untold_first = 0;  // the steps at each end of a long one that the reports leave out
  size_t untold_last = 0;

  [[nodiscard]] Excerpt told() const {
    return {std::span(path).first(path.size() - untold_last).subspan(untold_first), untold_last != 0};
  }

  // More than 1 for a sum of calls that the counters cannot part.
  [[nodiscard]] int64_t calls() const { return path.front().times; }
};

const char* name_of(PlannedPath::State state);

struct PathPlan {
  const Function* function = nullptr;
  Evidence evidence;
  std::vector<PlannedPath> paths;  // as many as the complexity
  std::vector<bool> is_taken;      // of each branch
  // The line of each mark whose path was taken after all, and the test that took it.
  std::map<int, size_t> refuted_marks;

  [[nodiscard]] size_t count(PlannedPath::State state) const;
};

PathPlan plan_paths(const Function& function, Evidence evidence);

}  // namespace manx::paths
