#include "session/batch.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "wire/batch_writer.hpp"

namespace manx {
namespace {

// The bound keeps a run of restarts from rescanning one long range each time.
constexpr size_t max_calls = 4096;
// A list lies on the target's stack, at two bytes for each test after the first.
constexpr size_t max_list_tests = 17;

// Whether one RUN could call both, if their entries allow it.
bool is_called_alike(const Job& job, const Job& first, const Hooks& hooks) {
  return job.skip == Job::Skip::no && job.arguments.empty() && !job.test->is_manual && !job.is_scenario() &&
         job.test->suite->setup == first.test->suite->setup &&
         job.test->suite->teardown == first.test->suite->teardown &&
         hooks.adds_stack(*job.test) == hooks.adds_stack(*first.test);
}

// A batch or a list takes a few words of the stack, which a measurement would show. A dispatcher that takes
// its tests only in order never returns.
bool can_share_command(const Job& job, const Hooks& hooks) {
  const Test& test = *job.test;
  const bool is_dispatched = !test.listed_key && test.image != nullptr && test.image->dispatcher() &&
                             test.image->dispatcher()->entry == test.entry;
  const bool is_manual =
      test.is_manual || std::ranges::any_of(job.steps, [](const Step& step) { return step.test->is_manual; });
  return !job.source && !is_dispatched && !is_manual && !hooks.measures_stack(test) && !job.is_continued &&
         !job.stays_open && !job.only_closes;
}

WireCommand list_command(std::span<const Job> jobs, const Hooks& hooks) {
  WireCommand command = range_command(jobs.first(1), hooks);
  command.type = MANX_COMMAND_RUN_LIST;
  if (!is_called_alike(jobs[0], jobs[0], hooks) || !can_share_command(jobs[0], hooks)) return command;
  for (; command.count < std::min(jobs.size(), max_list_tests); ++command.count) {
    const Job& job = jobs[command.count];
    const int64_t stride = static_cast<int64_t>(job.test->entry - jobs[command.count - 1].test->entry) /
                           int64_t{sizeof(int32_t)};
    if (!std::in_range<int16_t>(stride) || !is_called_alike(job, jobs[0], hooks) ||
        !can_share_command(job, hooks))
      break;
    command.arguments += bytes_of(static_cast<int16_t>(stride));
  }
  return command;
}

// By a rule that does not depend on the calls before it.
bool fits_in_batch(const WireCommand& run, const SessionOptions& options) {
  constexpr size_t max_other_bytes = 40;
  return run.arguments.size() * 9 / 8 + max_other_bytes <=
         options.batch_buffer.end - options.batch_buffer.first;
}

bool add_call(BatchWriter& batch, const WireCommand& run, const SessionOptions& options, ManxBatchStop stop) {
  const Address open = options.hooks.open();
  return fits_in_batch(run, options) &&
         batch.add(run, open != 0 && (run.setup == open || run.address == open), stop);
}

// Only the runner knows which messages end a scenario, so the target stops at any.
bool add_stages(BatchWriter& batch, const Job& scenario, size_t stage, const SessionOptions& options) {
  for (const size_t last = last_stage(scenario, options.hooks); stage <= last; ++stage) {
    if (!add_call(batch, stage_command(scenario, stage, options.hooks), options,
                  stage == last ? MANX_STOP_NEVER : MANX_STOP_ON_MESSAGE))
      return false;
  }
  return true;
}

WireCommand batch_command(std::span<const Job> jobs, size_t stage, const SessionOptions& options,
                          size_t max_bytes) {
  const Hooks& hooks = options.hooks;
  BatchWriter batch(options.batch_entry, options.word_bytes, max_bytes);
  for (size_t index = 0; index < jobs.size() && batch.calls() < max_calls;) {
    const Job& job = jobs[index];
    if (job.skip != Job::Skip::no && !job.source) {
      ++index;
    } else if (!can_share_command(job, hooks)) {
      break;
    } else if (job.is_scenario()) {
      if (!add_stages(batch, job, index == 0 ? stage : first_stage(job, hooks), options)) break;
      ++index;
    } else {
      const WireCommand range = range_command(jobs.subspan(index), hooks);
      if (!add_call(batch, range, options, job.is_from_source ? MANX_STOP_ON_FAILURE : MANX_STOP_NEVER))
        break;
      index += range.count;
    }
  }
  return batch.command();
}

}  // namespace

WireCommand range_command(std::span<const Job> jobs, const Hooks& hooks) {
  const Test& first = *jobs[0].test;
  const size_t max_count = is_called_alike(jobs[0], jobs[0], hooks) ? std::min(jobs.size(), max_calls) : 1;
  size_t count = 1;
  while (count < max_count && jobs[count].test->entry == first.entry + sizeof(int32_t) * count &&
         is_called_alike(jobs[count], jobs[0], hooks))
    ++count;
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

size_t last_stage(const Job& scenario, const Hooks& hooks) {
  const bool has_teardown =
      (hooks.surround(*scenario.test) || scenario.test->suite->teardown != 0) && !scenario.stays_open;
  return teardown_stage(scenario) - (has_teardown ? 0 : 1);
}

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
  if (stage < last_stage(scenario, hooks)) command.teardown = hooks.more_steps();
  return command;
}

WireCommand repeatable_command(WireCommand command, const Job& job, const SessionOptions& options) {
  if (options.pass_over_entry == 0 || options.batch_entry == 0 || command.type != MANX_COMMAND_RUN ||
      !can_share_command(job, options.hooks))
    return command;
  BatchWriter batch(options.batch_entry, options.word_bytes, SIZE_MAX);
  return add_call(batch, command, options, MANX_STOP_NEVER) ? batch.command() : command;
}

WireCommand longest_command(std::span<const Job> jobs, size_t stage, const SessionOptions& options,
                            size_t max_batch_bytes) {
  const bool is_scenario = jobs[0].is_scenario();
  WireCommand plain =
      is_scenario ? stage_command(jobs[0], stage, options.hooks) : range_command(jobs, options.hooks);
  if (!is_scenario && (plain.count == jobs.size() || plain.count == max_calls)) return plain;
  if (is_scenario && options.batch_entry == 0) return plain;
  WireCommand longer = options.batch_entry != 0 ? batch_command(jobs, stage, options, max_batch_bytes)
                                                : list_command(jobs, options.hooks);
  return std::move(longer.count > plain.count ? longer : plain);
}

}  // namespace manx
