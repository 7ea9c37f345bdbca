#include "tools/story/commands/blocked_scenarios.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"
#include "tools/story/errors.hpp"

namespace manx::story {
namespace {

// The scenario that a skipped case owes its skip to, as far as `part` is concerned.
const Unit* cause_of_skip(const Case& test, const Result& result, const Unit& part) {
  if (result.step != 0) return test.steps().at(result.step - 1).unit;
  if (part.is_manual()) return &part;
  const auto manual = std::ranges::find_if(test.parts, &Unit::is_manual);
  // A hook may have skipped for the tag of any scenario.
  return manual != test.parts.end() ? *manual : std::ranges::min(test.parts, {}, &Unit::priority);
}

}  // namespace

BlockedScenarios::BlockedScenarios(const std::vector<Priority>& asks_for)
    : important_(asks_for.begin(), asks_for.end()) {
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
    } else if (const Unit* cause = cause_of_skip(test, result, *part); cause->priority < part->priority) {
      blockers_[{part, &test}] = cause;
    }
  }
}

std::vector<std::string> BlockedScenarios::errors(const Cases& cases) const {
  if (blockers_.empty()) return {};
  std::set<const Unit*> settled = reached_;
  for (const Case* test : cases) {
    for (const Unit* part : test->parts) {
      if (!blockers_.contains({part, test})) settled.insert(part);
    }
  }
  std::vector<std::string> errors;
  for (const Case* test : cases) {
    for (const Unit* part : test->parts) {
      if (!settled.insert(part).second || errors.size() == max_errors_shown) continue;
      const Unit& blocker = *blockers_.at({part, test});
      errors.push_back(diagnostic(
          {part->story->file, part->line}, "error",
          fmt::format("the scenario '{}' was not tested, because '{}' on its path {}", abridge(part->label()),
                      abridge(blocker.label()), blocker.is_manual() ? "is manual" : "was skipped"),
          "tag either of them @alone, or give it a path through the epic that can run"));
    }
  }
  return errors;
}

}  // namespace manx::story
