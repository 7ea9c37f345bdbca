#include "tools/farm/night/night.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "report/result_text.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "tools/farm/boards/health.hpp"
#include "tools/farm/boards/rack_board.hpp"

namespace manx::farm {
namespace {

constexpr const char* interruption_reason = "the run was interrupted";

// Slurm has its own count of processors.
size_t max_jobs_of(const Farm& farm) {
  if (farm.jobs != 0) return farm.jobs;
  return farm.uses_slurm ? 100 : std::max(4U, std::thread::hardware_concurrency());
}

std::vector<Dispatcher::BoardFacts> facts_of_boards(const Farm& farm) {
  std::vector<Dispatcher::BoardFacts> facts;
  for (const FarmBoard& board : farm.boards)
    facts.push_back({board.name, farm.uses_slurm ? board.node : "", is_emulated(describe_board(board))});
  return facts;
}

}  // namespace

Night::Night(const Farm& farm, const Site& site, history::Database& database, Ledger& ledger,
             std::string run_folder)
    : farm_(farm),
      site_(site),
      database_(database),
      ledger_(ledger),
      run_folder_(std::move(run_folder)),
      max_jobs_(max_jobs_of(farm)),
      dispatcher_(facts_of_boards(farm), farm.board_wait, max_jobs_),
      work_(farm, database, ledger, dispatcher_, run_folder_),
      waiting_builds_(farm.builds.size()),
      health_(farm.boards.size()) {
  std::iota(waiting_builds_.begin(), waiting_builds_.end(), 0);
  for (size_t board = 0; board < farm.boards.size(); ++board) {
    if (const std::optional<Fault> fault = fault_of(farm, board))
      health_[board].earlier_fault = fault->text();
  }
}

Order Night::blank_order() const {
  return {farm_.text, farm_.limits_text, std::filesystem::current_path(), run_folder_};
}

bool Night::start_build(size_t build) {
  const FarmBuild& spec = farm_.builds[build];
  bool must_wait = builds_.size() >= max_jobs_;
  for (const size_t need : spec.needs) {
    const BuildState state = ledger_.state_of(need);
    must_wait |= state == BuildState::waiting || state == BuildState::building;
    if (state != BuildState::broken && state != BuildState::unbuilt) continue;
    work_.lose_build(build, BuildState::unbuilt,
                     fmt::format("it needs the build {}, which {}", farm_.builds[need].title(),
                                 state == BuildState::broken ? "failed" : "was not built"));
    return true;
  }
  if (must_wait) return false;
  if (spec.command.empty()) {
    work_.add_build(build);
    return true;
  }
  Words for_slurm = spec.slurm_arguments;
  for_slurm.insert(for_slurm.begin(), start_within(farm_.build_timeout));
  Order order = blank_order();
  order.subject = build;
  builds_.push_back({build, std::make_unique<RunningJob>(site_.command({"farm", "job"}, {}, for_slurm), order,
                                                         ledger_.pool())});
  return true;
}

// One that ends at once may settle a build that stands before it.
void Night::start_builds() {
  while (waiting_builds_.remove_if([&](size_t build) { return start_build(build); }) != 0) {
  }
}

void Night::hear_builds() {
  builds_.remove_if([&](const BuildJob& running) {
    running.job->pump();
    if (running.job->has_started()) ledger_.set_build(running.build, BuildState::building);
    if (!running.job->has_ended()) return false;
    const std::vector<Note> troubles = running.job->troubles();
    if (troubles.empty()) {
      work_.add_build(running.build);
    } else if (troubles[0].kind == NoteKind::broken) {
      work_.lose_build(running.build, BuildState::broken, troubles[0].text);
    } else if (was_interrupted()) {
      work_.lose_build(running.build, BuildState::unbuilt, interruption_reason);
    } else {
      const std::string cause =
          fmt::format("the build {}: {}", farm_.builds[running.build].title(), troubles[0].text);
      ledger_.add_problem(RigError(cause, "run again; the build is not to blame"));
      work_.lose_build(running.build, BuildState::unbuilt, troubles[0].text);
    }
    return true;
  });
}

void Night::look_for_obstacles() {
  const bool is_queued =
      std::ranges::any_of(board_jobs_, [](const BoardJob& running) { return !running.job->has_started(); });
  if (Clock::now() < next_look_ || !(dispatcher_.has_waiting_tasks() || (is_queued && farm_.uses_slurm)))
    return;
  std::map<size_t, Obstacle> obstacles;
  try {
    obstacles = site_.obstacles();
  } catch (const RigError& error) {
    for (size_t board = 0; board < farm_.boards.size(); ++board)
      obstacles[board] = {fmt::format("out of reach: {}", first_line(error.what()))};
  }
  dispatcher_.set_obstacles(obstacles, Clock::now());
  next_look_ = Clock::now() + (farm_.uses_slurm ? 2000ms : 100ms);
  if (!farm_.uses_slurm) return;
  for (BoardJob& running : board_jobs_) {
    const Indexes& boards = running.shift.assignment.boards;
    for (size_t role = 0; role < boards.size() && !running.job->has_started(); ++role) {
      if (!obstacles.contains(boards[role])) continue;
      running.cancellation = Note{NoteKind::busy, role, obstacles[boards[role]].text};
      running.job->ask_to_stop();
    }
  }
}

void Night::start_board_jobs() {
  look_for_obstacles();
  for (const Dispatcher::Abandoned& abandoned : dispatcher_.take_hopeless(Clock::now()))
    work_.abandon(abandoned, true);
  for (Assignment& assignment : dispatcher_.assign()) {
    Order order = blank_order();
    work_.write_order(assignment, order);
    // Builds may have every processor for that long.
    const Words command = site_.command({"farm", "job"}, assignment.boards,
                                        {start_within(farm_.build_timeout + farm_.board_wait)});
    board_jobs_.push_back(
        {{std::move(assignment)}, std::make_unique<RunningJob>(command, order, ledger_.pool())});
  }
}

void Night::hear_board_jobs() {
  board_jobs_.remove_if([&](BoardJob& running) {
    for (Result& result : running.job->pump()) work_.take_result(running.shift, std::move(result));
    work_.take_provenance(running.shift, running.job->take_images());
    if (!running.job->has_ended()) return false;
    std::vector<Note> troubles =
        running.cancellation ? std::vector{*running.cancellation} : running.job->troubles();
    if (running.job->was_lost() && !running.cancellation && !was_interrupted())
      work_.take_loss(running.shift, troubles.at(0).text);
    // What an interruption or a revocation did to a job says nothing about its board.
    if (was_interrupted() && !troubles.empty()) troubles = {{NoteKind::busy}};
    if (std::ranges::count(troubles, NoteKind::busy, &Note::kind) != 0)
      std::erase_if(troubles, [](const Note& note) { return note.kind != NoteKind::busy; });
    for (const Note& remark : running.job->remarks())
      dispatcher_.remark(running.shift.assignment.boards.at(remark.part), remark.text);
    for (const std::string& test : running.job->tests_without_baseline())
      tests_without_baseline_.insert(test);
    work_.end_shift(running.shift, std::move(troubles));
    return true;
  });
}

void Night::wind_down() {
  for (BuildJob& running : builds_) running.job->ask_to_stop();
  for (BoardJob& running : board_jobs_) running.job->ask_to_stop();
  for (const size_t build : std::exchange(waiting_builds_, {}))
    work_.lose_build(build, BuildState::unbuilt, interruption_reason);
  for (const Task& task : dispatcher_.take_waiting())
    work_.abandon({task.work, task.tests, interruption_reason}, false);
}

void Night::keep_health(size_t board) try {
  const Dispatcher::BoardState& state = dispatcher_.state(board);
  KeptHealth& kept = health_[board];
  if (state.health == Health::well && !state.has_answered) return;
  if (std::exchange(kept.health, state.health) == state.health) return;
  if (state.health == Health::well) return clear_fault(farm_, board);
  // It was silent only with an image that no board could start.
  if (state.health == Health::silent &&
      (state.has_answered || is_emulated(describe_board(farm_.boards[board]))))
    return;
  kept.since = record_fault(farm_, board, state.trouble, !state.is_unreachable).since;
} catch (const InputError& error) {
  warn({}, cause_of(error));
}

void Night::show_boards() {
  for (size_t board = 0; board < farm_.boards.size(); ++board) {
    const Dispatcher::BoardState& state = dispatcher_.state(board);
    keep_health(board);
    if (state.health != Health::well) {
      ledger_.set_board(
          board, state.health == Health::silent ? board_state::silent : board_state::set_aside,
          health_[board].since.empty() ? state.trouble : Fault{health_[board].since, state.trouble}.text());
    } else if (!state.obstacle.empty()) {
      ledger_.set_board(board, state.is_offline ? board_state::offline : board_state::unavailable,
                        state.obstacle);
    } else if (!state.was_used) {
      ledger_.set_board(board, board_state::unused, health_[board].earlier_fault);
    } else {
      ledger_.set_board(board, state.is_in_use ? board_state::in_use : board_state::ready,
                        state.trouble.empty() ? "" : "it had trouble: " + state.trouble);
    }
  }
}

// What has been heard is committed before anything that may take long.
void Night::step() {
  database_.transaction([&] { hear_board_jobs(); });
  database_.transaction([&] {
    hear_builds();
    if (was_interrupted()) {
      wind_down();
    } else {
      start_builds();
      start_board_jobs();
    }
    show_boards();
  });
}

void Night::run(const std::function<void()>& show_news) {
  Progress progress;
  for (step(); !builds_.empty() || !board_jobs_.empty() || dispatcher_.has_waiting_tasks(); step()) {
    show_news();
    progress.show(ledger_.result_count(),
                  fmt::format("{} building, {} testing", builds_.size(), board_jobs_.size()));
    Poller poller(Clock::now() + 200ms);
    for (const BuildJob& running : builds_) running.job->watch(poller);
    for (const BoardJob& running : board_jobs_) running.job->watch(poller);
    poller.wait();
    // Results that gather for a moment share one commit.
    std::this_thread::sleep_for(5ms);
  }
  work_.audit_limits();
  if (!tests_without_baseline_.empty())
    ledger_.add_problem(std::runtime_error(no_baseline_error(farm_.limits_file, tests_without_baseline_)));
}

}  // namespace manx::farm
