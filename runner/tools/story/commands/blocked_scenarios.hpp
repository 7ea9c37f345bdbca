// blocked_scenarios.hpp: finds the important scenarios that did not run, because a less important one on each
// of their paths was skipped or is manual. The skip alone would let the run pass.
#pragma once
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "events/events.hpp"
#include "tools/story/design/case.hpp"

namespace manx::story {

class BlockedScenarios {
 public:
  // A scenario is important if its priority is high, or one of those that the run `asks_for`.
  explicit BlockedScenarios(const std::vector<Priority>& asks_for);

  // The result's step is numbered as in the case. Threads may share this.
  void take(const Case& test, const Result& result);

  // One for each scenario that was blocked in all of these cases that it is part of.
  [[nodiscard]] std::vector<std::string> errors(const Cases& cases) const;

 private:
  std::set<Priority> important_;
  std::mutex mutex_;
  std::map<std::pair<const Unit*, const Case*>, const Unit*> blockers_;
  std::set<const Unit*> reached_;  // on any platform
};

}  // namespace manx::story
