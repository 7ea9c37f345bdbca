// batch.hpp: the commands that run the next jobs.
//
// A round trip costs far more than a passing test, so one command covers as many calls as it can. Tests that
// stand together in the table go as a range. Other calls go as a batch, or if the image takes no batches,
// as a short list of tests that share their fixtures.
#pragma once
#include <span>

#include "plan/plan.hpp"
#include "session/options.hpp"

namespace manx {

// Covers the first of `jobs`, which is no scenario, and those that follow it in the table.
WireCommand range_command(std::span<const Job> jobs, const Hooks& hooks);

// A scenario is a call for each stage: 0 is its SETUP, each step follows, and the last is its TEARDOWN.
size_t first_stage(const Job& scenario, const Hooks& hooks);
size_t teardown_stage(const Job& scenario);
// A scenario that has no TEARDOWN, or stays open, ends with its last step.
size_t last_stage(const Job& scenario, const Hooks& hooks);

// Its address is 0 if the suite has no such fixture.
WireCommand stage_command(const Job& scenario, size_t stage, const Hooks& hooks);

// An expected fault is known by its function's caller too, which may be the code that runs a batch. So in an
// image that expects faults, a call that could be part of a batch always goes as one.
WireCommand repeatable_command(WireCommand command, const Job& job, const SessionOptions& options);

// Covers the first of `jobs`, from `stage` if it is a scenario, and as many more calls as one command can. It
// passes over jobs that are skipped. A batch takes at most `max_batch_bytes`.
WireCommand longest_command(std::span<const Job> jobs, size_t stage, const SessionOptions& options,
                            size_t max_batch_bytes);

}  // namespace manx
