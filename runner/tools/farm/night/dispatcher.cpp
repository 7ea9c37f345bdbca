#include "tools/farm/night/dispatcher.hpp"

#include <fmt/format.h>

#include "report/result_text.hpp"

namespace manx::farm {

Dispatcher::Dispatcher(std::vector<BoardFacts> boards, Duration board_wait, size_t max_emulated)
    : board_wait_(board_wait), max_emulated_(max_emulated) {
  for (BoardFacts& facts : boards) boards_.push_back({std::move(facts)});
}

bool Dispatcher::is_usable(const Work& work, size_t board) const {
  return boards_[board].state.health != Health::set_aside && !work.barred.contains(board);
}

size_t Dispatcher::add_work(std::vector<Indexes> candidates, const Indexes& tests) {
  const Work& work = works_.emplace_back(Work{std::move(candidates)});
  const auto usable =
      std::ranges::count_if(work.candidates[0], [&](size_t board) { return is_usable(work, board); });
  std::vector<Task> shares(std::min(tests.size(), std::max<size_t>(static_cast<size_t>(usable), 1)),
                           Task{works_.size() - 1});
  for (size_t at = 0; at < tests.size(); ++at) shares[at % shares.size()].tests.push_back(tests[at]);
  waiting_.insert(waiting_.end(), shares.begin(), shares.end());
  return works_.size() - 1;
}

void Dispatcher::set_obstacles(const std::map<size_t, Obstacle>& obstacles, Instant now) {
  for (size_t board = 0; board < boards_.size(); ++board) {
    Slot& slot = boards_[board];
    const auto found = obstacles.find(board);
    if (now < slot.refused_until || slot.state.is_in_use) continue;
    slot.state.obstacle = found != obstacles.end() ? found->second.text : "";
    slot.state.is_offline = found != obstacles.end() && found->second.is_offline;
    // A board that a job was refused may look free from here, so only a job that got it ends that wait.
    if (found == obstacles.end() && slot.refused_until == Instant()) slot.obstructed_since.reset();
    if (found != obstacles.end() && !slot.obstructed_since) slot.obstructed_since = now;
  }
}

Indexes Dispatcher::choose(const Work& work, const std::function<bool(size_t)>& accepts) const {
  for (const size_t first : work.candidates[0]) {
    if (!is_usable(work, first) || !accepts(first)) continue;
    if (work.candidates.size() == 1) return {first};
    for (const size_t second : work.candidates[1]) {
      const std::string& here = boards_[first].facts.node;
      const std::string& there = boards_[second].facts.node;
      const bool share_node = here == there || here.empty() || there.empty();
      if (second != first && share_node && is_usable(work, second) && accepts(second)) return {first, second};
    }
  }
  return {};
}

Indexes Dispatcher::choose_now(const Task& task) const {
  const Work& work = works_[task.work];
  const auto is_in_reach = [&](size_t board) { return boards_[board].state.obstacle.empty(); };
  const auto is_free = [&](size_t board) {
    return is_in_reach(board) && !boards_[board].state.is_in_use &&
           (emulated_in_use_ < max_emulated_ || !boards_[board].facts.is_emulated);
  };
  const auto is_wanted = [&](size_t board) {
    return task.preferred.empty() ? std::ranges::count(task.shunned, board) == 0
                                  : std::ranges::count(task.preferred, board) != 0;
  };
  // The boards that it wants are worth waiting for, unless someone else has them.
  if (choose(work, [&](size_t board) { return is_wanted(board) && is_in_reach(board); }).empty())
    return choose(work, is_free);
  return choose(work, [&](size_t board) { return is_wanted(board) && is_free(board); });
}

std::vector<Assignment> Dispatcher::assign() {
  std::vector<Assignment> assignments;
  for (auto task = waiting_.begin(); task != waiting_.end();) {
    Indexes boards = choose_now(*task);
    if (boards.empty()) {
      ++task;
      continue;
    }
    for (const size_t board : boards) {
      boards_[board].state.is_in_use = boards_[board].state.was_used = true;
      if (boards_[board].facts.is_emulated) ++emulated_in_use_;
    }
    assignments.push_back({std::move(*task), std::move(boards)});
    task = waiting_.erase(task);
  }
  return assignments;
}

void Dispatcher::take_proof_of_life(Work& work, const Indexes& boards) {
  for (const size_t board : boards) {
    work.strikes.erase(board);
    boards_[board].state.has_answered = true;
    if (boards_[board].state.health == Health::silent) boards_[board].state.health = Health::well;
  }
  work.has_run = true;
  for (const auto& [board, strikes] : work.strikes) {
    if (work.barred.contains(board) && boards_[board].state.health == Health::silent)
      boards_[board].state.health = Health::set_aside;
  }
}

void Dispatcher::take_trouble(Work& work, size_t board, const Note& trouble, bool is_excused, Instant now) {
  Slot& slot = boards_[board];
  if (trouble.kind == NoteKind::busy) {
    slot.state.obstacle = trouble.text;
    slot.refused_until = now + 1s;
    slot.obstructed_since = slot.obstructed_since.value_or(now);
    return;
  }
  slot.state.trouble = trouble.text;
  if (trouble.kind != NoteKind::unfit && (is_excused || ++work.strikes[board] < 2)) return;
  work.barred[board] = trouble.text;
  if (trouble.kind == NoteKind::unfit) return;
  slot.state.is_unreachable = trouble.kind == NoteKind::dead;
  slot.state.health = trouble.kind == NoteKind::dead || work.has_run ? Health::set_aside : Health::silent;
}

bool Dispatcher::finish(const Assignment& assignment, const TaskReport& report, Instant now) {
  const Task& task = assignment.task;
  Work& work = works_[task.work];
  const bool was_refused = std::ranges::count(report.troubles, NoteKind::busy, &Note::kind) != 0;
  for (const size_t board : assignment.boards) {
    Slot& slot = boards_[board];
    slot.state.is_in_use = false;
    if (slot.facts.is_emulated) --emulated_in_use_;
    if (was_refused) continue;
    slot.refused_until = {};
    slot.obstructed_since.reset();
  }
  if (report.has_verdicts) take_proof_of_life(work, assignment.boards);
  // A test that breaks the link on a second board is likelier to be the cause than both boards are.
  const bool is_second_error = !task.shunned.empty() && !report.in_error.empty();
  for (const Note& trouble : report.troubles)
    take_trouble(work, assignment.boards.at(trouble.part), trouble, report.has_verdicts || is_second_error,
                 now);

  if (!report.unreached.empty())
    waiting_.push_front(
        {task.work, report.unreached, was_refused ? Indexes() : assignment.boards, task.shunned});
  if (is_second_error) return true;
  for (const size_t test : report.in_error) waiting_.push_back({task.work, {test}, {}, assignment.boards});
  return false;
}

std::vector<Dispatcher::Abandoned> Dispatcher::take_hopeless(Instant now) {
  const auto is_worth_waiting_for = [&](size_t board) {
    const Slot& slot = boards_[board];
    if (slot.state.is_offline) return false;
    return slot.state.obstacle.empty() || now < slot.obstructed_since.value_or(now) + board_wait_;
  };
  std::vector<Abandoned> abandoned;
  waiting_.remove_if([&](const Task& task) {
    const Work& work = works_[task.work];
    if (!choose(work, is_worth_waiting_for).empty()) return false;
    std::set<size_t> candidates;
    for (const Indexes& of_role : work.candidates) candidates.insert(of_role.begin(), of_role.end());
    std::string reason =
        work.candidates.size() == 1 ? "no board could run it" : "no two boards of one machine could run it";
    for (const size_t board : candidates) {
      const BoardState& state = boards_[board].state;
      const std::string& name = boards_[board].facts.name;
      if (!is_usable(work, board)) {
        reason +=
            fmt::format("\n  {}: {}", name,
                        first_line(work.barred.contains(board) ? work.barred.at(board) : state.trouble));
      } else if (state.is_offline) {
        reason += fmt::format("\n  {}: {}", name, state.obstacle);
      } else if (!is_worth_waiting_for(board)) {
        reason +=
            fmt::format("\n  {}: for over {} it was {}", name, format_duration(board_wait_), state.obstacle);
      }
    }
    abandoned.push_back({task.work, task.tests, reason});
    return true;
  });
  return abandoned;
}

}  // namespace manx::farm
