// blocked_scenarios.hpp: finds the important scenarios that did not run, because another one on each of their
// paths was skipped, is manual or has a tag that the run leaves out. The run would otherwise pass.
#pragma once
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "events/events.hpp"
#include "tools/story/design/filter.hpp"

namespace manx::story {

class BlockedScenarios {
 public:
  // A scenario is important if its priority is high, or one of those that the run has `named`.
  explicit BlockedScenarios(const std::vector<Priority>& named);

  // The result's step is numbered as in the case. Threads may share this.
  void take(const Case& test, const Result& result);

  // `chosen` are those of `all` that the filter keeps. Shards cannot know what the others reached, so each
  // scenario is left to the one that runs its best path.
  [[nodiscard]] std::vector<std::string> errors(const std::vector<Case>& all, const Cases& chosen,
                                                const Filter& filter) const;

 private:
  std::set<Priority> important_;
  std::mutex mutex_;
  std::map<std::pair<const Unit*, const Case*>, const Unit*> blockers_;
  std::set<const Unit*> reached_;  // on any platform
};

}  // namespace manx::story
