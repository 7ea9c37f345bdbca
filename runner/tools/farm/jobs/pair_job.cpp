// pair_job.cpp: runs two boards in step. Each has a thread, and neither begins a step until both have ended
// the last.
#include <fmt/format.h>

#include <atomic>
#include <barrier>
#include <latch>
#include <thread>

#include "support/text.hpp"
#include "system/interruption.hpp"
#include "tools/farm/jobs/job.hpp"
#include "verdict/verdict.hpp"

namespace manx::farm {
namespace {

struct RoleOutcome {
  std::vector<Result> steps;
  std::string trouble;
};

// One iteration, on boards that start afresh.
class PairAttempt {
 public:
  PairAttempt(const FarmPair& pair, std::deque<ReadyPart>& parts, bool may_flash)
      : pair_(pair), parts_(parts) {
    for (size_t role = 0; role < 2; ++role) {
      // Flashing one board must not use up the other's time.
      boards_[role] = parts[role].rack.launching(parts[role].image, [this, role] {
        tell_started(role);
        both_started_.wait();
      });
      boards_[role].name = parts[role].platform;
      boards_[role].may_flash = may_flash;
    }
    const auto is_qemu = [](const Board& board) { return board.launcher == Board::Launcher::qemu; };
    if (std::ranges::all_of(boards_, is_qemu)) {
      wire_ = Pipe::both_ways();
      wire_.ours = wire_.ours.duplicate(wire_.theirs.get());
      boards_[0].qemu_wire = wire_.ours.get();
      boards_[1].qemu_wire = wire_.theirs.get();
    }
    const std::jthread second([this] { play(1); });
    play(0);
  }

  std::array<RoleOutcome, 2> outcomes;

 private:
  void tell_started(size_t role) {
    if (!std::exchange(has_started_[role], true)) both_started_.count_down();
  }

  void play(size_t role) {
    try {
      take_steps(role);
    } catch (const std::exception& error) {
      outcomes[role].trouble = cause_of(error);
      has_gone_wrong_ = true;
    }
    tell_started(role);
    step_ended_.arrive_and_drop();
  }

  void take_steps(size_t role) {
    ReadyPart& part = parts_[role];
    const Job& scenario = part.plan.at(0);
    RoleOutcome& outcome = outcomes[role];
    EventStream events;
    events.add(
        std::make_unique<PartListener>([&](const Result& result) { outcome.steps.push_back(result); },
                                       [&](const Problem& problem) { outcome.trouble = problem.cause; }));
    RunSettings settings = part.settings;
    settings.plan_may_grow = true;
    settings.isolate = false;
    settings.repetition = {};
    Plan plan;
    plan.reserve(scenario.steps.size());
    ImageRunner runner({0, part.image, boards_[role], plan}, settings, events);
    for (const FarmPair::Step& step : pair_.steps) {
      if (!step.entries[role].empty()) {
        const size_t next = plan.size();
        part.rack.log().note(
            fmt::format("{} as {}: {}", pair_.name, pair_.roles[role].name, scenario.steps[next].name));
        plan.push_back({.test = scenario.steps[next].test,
                        .own_name = scenario.steps[next].name,
                        .steps = {scenario.steps[next]},
                        .is_continued = next != 0,
                        .stays_open = next + 1 < scenario.steps.size()});
        const bool can_go_on = runner.run_rest();
        if (!can_go_on || outcome.steps.back().verdict != Verdict::pass) has_gone_wrong_ = true;
        tell_started(role);
      }
      // Both must read the flag before either can set it in the next step.
      step_ended_.arrive_and_wait();
      const bool ends = has_gone_wrong_;
      step_ended_.arrive_and_wait();
      if (ends) return;
    }
  }

  const FarmPair& pair_;
  std::deque<ReadyPart>& parts_;
  Pipe wire_;
  std::array<Board, 2> boards_;
  std::array<bool, 2> has_started_{};
  std::latch both_started_{2};
  std::barrier<> step_ended_{2};
  std::atomic<bool> has_gone_wrong_ = false;
};

void combine_roles(const FarmPair& pair, std::array<RoleOutcome, 2>& outcomes, Result& result) {
  result = start_pair(std::move(result));
  for (size_t role = 0; role < 2; ++role) {
    if (!outcomes[role].trouble.empty())
      mark_not_run(outcomes[role].steps.emplace_back(), outcomes[role].trouble);
    for (Result& step : outcomes[role].steps)
      combine_in_pair(result, std::move(step), pair.roles[role].name + ": ");
  }
}

}  // namespace

void run_pair(const FarmPair& pair, std::deque<ReadyPart>& parts, EventStream& events) {
  const Plan plan{{.test = parts[0].plan.at(0).test, .own_name = pair.name}};
  std::array<RoleOutcome, 2> outcomes;
  Schedule schedule(
      plan, "", parts[0].settings.repetition,
      [&](const Job& /*job*/, const Attempt& /*attempt*/, Result& result) {
        combine_roles(pair, outcomes, result);
      },
      [&](Result& result) { events.result(result); });
  for (bool is_first = true; !schedule.upcoming().empty(); is_first = false) {
    const Instant began = Clock::now();
    outcomes = PairAttempt(pair, parts, is_first).outcomes;
    Attempt attempt;
    attempt.time = Clock::now() - began;
    was_interrupted() ? schedule.abandon("the run was interrupted") : schedule.conclude(attempt);
  }
  for (size_t role = 0; role < 2; ++role) {
    parts[role].rack.log().note(outcomes[role].trouble);
    if (!outcomes[role].trouble.empty()) send_note({NoteKind::silent, role, outcomes[role].trouble});
  }
}

}  // namespace manx::farm
