#include "tools/story/commands/blocked_scenarios.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <unordered_set>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"
#include "tools/story/errors.hpp"

namespace manx::story {
namespace {

// The scenario that a skipped case owes its skip to, as far as `part` is concerned.
const Unit* cause_of_skip(const Case& test, const Result& result, const Unit& part) {
  if (result.step != 0) return test.steps().at(result.step - 1).unit;
  if (part.is_manual()) return &part;
  if (const auto manual = std::ranges::find_if(test.parts, &Unit::is_manual); manual != test.parts.end())
    return *manual;
  // A hook may have skipped for the tag of any scenario.
  const Unit* least = std::ranges::min(test.parts, {}, &Unit::priority);
  return least->priority < part.priority ? least : &part;
}

std::string untested_error(const Unit& part, std::string_view cause) {
  return diagnostic({part.story->file, part.line}, "error",
                    fmt::format("the scenario '{}' was not tested, because {}", abridge(part.label()), cause),
                    "tag either of them @alone, or give it a path through the epic that can run");
}

}  // namespace

BlockedScenarios::BlockedScenarios(const std::vector<Priority>& named)
    : important_(named.begin(), named.end()) {
  important_.insert(Priority::high);
}

void BlockedScenarios::take(const Case& test, const Result& result) {
  if (!test.is_end_to_end) return;
  const std::lock_guard lock(mutex_);
  size_t steps_so_far = 0;
  for (const Unit* part : test.parts) {
    steps_so_far += part->steps.size();
    if (!important_.contains(part->priority)) continue;
    // Any verdict but a pass or a skip already keeps the run from passing.
    if (result.verdict != Verdict::skip || result.step > steps_so_far) {
      reached_.insert(part);
    } else if (const Unit* cause = cause_of_skip(test, result, *part); cause != part) {
      blockers_[{part, &test}] = cause;
    }
  }
}

std::vector<std::string> BlockedScenarios::errors(const std::vector<Case>& all, const Cases& chosen,
                                                  const Filter& filter) const {
  Cases best_first = chosen;
  if (!blockers_.empty()) {
    std::ranges::stable_sort(best_first, std::greater(),
                             [](const Case* test) { return std::pair(!test->is_manual(), test->priority); });
  }
  std::unordered_set<const Unit*> settled(reached_.begin(), reached_.end());
  std::vector<std::string> errors;
  for (const Case* test : best_first) {
    if (!test->is_end_to_end) continue;
    for (const Unit* part : test->parts) {
      if (!settled.insert(part).second || !blockers_.contains({part, test})) continue;
      const Unit& blocker = *blockers_.at({part, test});
      errors.push_back(untested_error(*part, fmt::format("'{}' on its path {}", abridge(blocker.label()),
                                                         blocker.is_manual() ? "is manual" : "was skipped")));
    }
  }
  for (const Case& test : all) {
    if (!test.is_end_to_end) continue;
    for (const Unit* part : test.parts) {
      if (important_.contains(part->priority) && settled.insert(part).second && asks_for(filter, *part))
        errors.push_back(untested_error(*part, "another on each of its paths has a tag that is left out"));
    }
  }
  errors.resize(std::min(errors.size(), max_errors_shown));
  return errors;
}

}  // namespace manx::story
