// path_plan.hpp: a basis for one function that starts from the paths that the tests took.
#pragma once
#include <cstdint>
#include <map>

#include "tools/paths/design/condition_plan.hpp"
#include "tools/paths/probes/evidence.hpp"

namespace manx::paths {

struct PlannedPath {
  enum class State : uint8_t {
    tried,
    untried,
    uncounted,  // the function has no probes
    infeasible
  };

  State state = State::untried;
  Path path;
  std::optional<size_t> test;  // the first to take a tried one, or the one that an untried one is made from
  size_t changed_to = 0;       // the branch where it leaves that test's path
  bool is_contradictory = false;
  std::string reason;                    // for an infeasible one
  std::optional<size_t> untaken_branch;  // of an infeasible one, which therefore still counts
  size_t untold_first = 0;               // the steps at each end of a long one that the reports leave out
  size_t untold_last = 0;

  [[nodiscard]] Excerpt told() const {
    return {std::span(path).first(path.size() - untold_last).subspan(untold_first), untold_last != 0};
  }

  [[nodiscard]] bool is_excused() const { return state == State::infeasible && !untaken_branch; }
};

const char* name_of(PlannedPath::State state);

struct PathPlan {
  const Function* function = nullptr;
  Evidence evidence;
  std::vector<PlannedPath> paths;  // as many as the complexity
  std::vector<PlannedCondition> conditions;
  // The line of each mark whose path was taken after all, and the test that took it.
  std::map<int, size_t> refuted_marks;
  std::set<const Handler*> open_handlers;  // no test entered them, or took a branch of theirs

  [[nodiscard]] size_t count(PlannedPath::State state) const;
};

// Without evidence no tests were run.
PathPlan plan_paths(const Function& function, std::optional<Evidence> evidence);

}  // namespace manx::paths
