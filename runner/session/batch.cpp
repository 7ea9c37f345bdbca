#include "session/batch.hpp"
#include <algorithm>

namespace manx {

WireCommand range_command(std::span<const Job> jobs, const Hooks& hooks) {
  const Test& first = *jobs[0].test;
  const auto joins = [&](size_t index) {
    const Job& job = jobs[index];
    return job.test->entry == first.entry + sizeof(int32_t) * index && job.skip == Job::Skip::no &&
           job.arguments.empty() && !job.test->is_manual && !job.is_scenario() &&
           job.test->suite->setup == first.suite->setup &&
           job.test->suite->teardown == first.suite->teardown &&
           hooks.adds_stack(*job.test) == hooks.adds_stack(first);
  };
  // The bound keeps a run of restarts from rescanning one long range each time.
  constexpr size_t most = 4096;
  size_t count = 1;
  while (count < std::min(jobs.size(), most) && !first.is_manual && joins(count)) ++count;
  if (hooks.surround(first)) {
    const std::string& own = jobs[0].arguments;
    return {MANX_COMMAND_RUN,
            0,
            first.entry,
            count,
            hooks.open(),
            hooks.close(),
            hooks.arguments(first, !own.empty(), false) + own};
  }
  return {MANX_COMMAND_RUN, 0, first.entry, count, first.suite->setup, first.suite->teardown,
          jobs[0].arguments};
}

size_t first_stage(const Job& scenario, const Hooks& hooks) {
  if (scenario.only_closes) return teardown_stage(scenario);
  return (scenario.test->suite->setup != 0 || hooks.surround(*scenario.test)) && !scenario.is_continued ? 0
                                                                                                        : 1;
}

size_t teardown_stage(const Job& scenario) { return scenario.steps.size() + 1; }

WireCommand stage_command(const Job& scenario, size_t stage, const Hooks& hooks) {
  WireCommand command{.type = MANX_COMMAND_RUN, .count = 1};
  const bool has_hooks = hooks.surround(*scenario.test);
  if (stage == 0) {
    command.address = has_hooks ? hooks.open() : scenario.test->suite->setup;
    if (has_hooks) command.arguments = hooks.arguments(*scenario.test, false, true);
  } else if (stage == teardown_stage(scenario)) {
    command.address = has_hooks ? hooks.close() : scenario.test->suite->teardown;
  } else {
    command.address = scenario.steps[stage - 1].test->entry;
    command.arguments = scenario.steps[stage - 1].arguments;
  }
  const bool has_teardown = (has_hooks || scenario.test->suite->teardown != 0) && !scenario.stays_open;
  if (stage < teardown_stage(scenario) - (has_teardown ? 0 : 1)) command.teardown = hooks.more_steps();
  return command;
}

}  // namespace manx
