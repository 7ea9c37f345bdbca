#include "tools/farm/night/ledger.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/report_options.hpp"
#include "report/junit.hpp"
#include "report/merge.hpp"
#include "report/result_text.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "verdict/verdict.hpp"

namespace manx::farm {

Ledger::Ledger(const Farm& farm, history::Database& database, RunStart start, int64_t least_run)
    : farm_(farm),
      database_(database),
      start_(std::move(start)),
      recorder_(database, start_, {history::revision_of(start_, true), true, least_run}),
      builds_(farm.builds.size(), BuildState::waiting),
      tallies_(farm.builds.size()),
      boards_(farm.boards.size(), std::string(board_state::unused)) {
  database_.transaction([&] {
    for (const FarmBuild& build : farm.builds)
      database_.execute("INSERT INTO builds VALUES (?, ?, ?, ?, 0, '')", run(), build.name, build.platform,
                        state_name(BuildState::waiting));
    for (const FarmBoard& board : farm.boards)
      database_.execute("INSERT INTO boards VALUES (?, ?, ?, ?, 0, '')", run(), board.name, board.platform,
                        board_state::unused);
  });
}

void Ledger::set_build(size_t build, BuildState state, std::string_view note) {
  if (std::exchange(builds_[build], state) == state) return;
  has_news_ = true;
  const FarmBuild& spec = farm_.builds[build];
  database_.execute("UPDATE builds SET state = ?, note = ? WHERE run = ? AND name = ? AND platform = ?",
                    state_name(state), note, run(), spec.name, spec.platform);
  const Summary& counted = tallies_[build];
  notify(fmt::format("build {}: {}\n", spec.title(),
                     state == BuildState::tested    ? tally(counted)
                     : state == BuildState::broken  ? "FAILED"
                     : state == BuildState::unbuilt ? "not built: " + std::string(first_line(note))
                     : state == BuildState::refused ? "not tested: " + std::string(first_line(note))
                                                    : std::string(state_name(state))));
  Result result{.suite = "build", .file = farm_.file, .line = spec.line, .reason = std::string(note)};
  if (state == BuildState::broken) {
    add_failure(result, {farm_.file, spec.line, std::string(note)});
  } else if (state == BuildState::tested && count_results(counted) == counted.count(Verdict::skip)) {
    ++idle_builds_;
    result.reason = "nothing ran: its images have no test, or every test was skipped";
  } else if (state != BuildState::unbuilt && state != BuildState::refused) {
    return;
  }
  add_case("build " + spec.name, spec.platform, std::move(result));
}

// A CI server sees only cases, so whatever else keeps a night from green is one too.
void Ledger::add_case(const std::string& name, const std::string& platform, Result result) {
  result.image = start_.images.size();
  result.test = *pool_.insert(name).first;
  result.attempts = 1;
  start_.images.push_back({name, platform, 1});
  images_.emplace_back();
  results_.push_back(std::move(result));
}

void Ledger::set_board(size_t board, std::string_view state, std::string_view note) {
  const std::string both = fmt::format("{}{}", state, note);
  if (std::exchange(boards_[board], both) == both) return;
  has_news_ = true;
  const std::string& name = farm_.boards[board].name;
  database_.execute("UPDATE boards SET state = ?, note = ? WHERE run = ? AND name = ?", state, note, run(),
                    name);
  if (state != board_state::unused && state != board_state::ready && state != board_state::in_use)
    notify(fmt::format("board {}: {}{}\n", name, note.starts_with(state) ? "" : std::string(state) + ": ",
                       note));
}

size_t Ledger::add_image(size_t build, const std::string& path, size_t planned) {
  const FarmBuild& spec = farm_.builds[build];
  database_.execute("UPDATE builds SET planned = planned + ? WHERE run = ? AND name = ? AND platform = ?",
                    planned, run(), spec.name, spec.platform);
  images_.push_back({build, recorder_.image_id(spec.platform, spec.name, printable(path))});
  // Two builds may leave their images at one path.
  start_.images.push_back({printable(fmt::format("{} of {}", path, spec.name)), spec.platform});
  return start_.images.size() - 1;
}

void Ledger::add_provenance(size_t image, const Provenance& provenance) {
  Provenance& kept = start_.images[image].provenance;
  for (const auto& [name, part] : provenance_parts) merge_fact(kept.*part, provenance.*part);
  if (!provenance.left_out.empty()) kept.left_out = provenance.left_out;
  recorder_.describe_image(images_[image].id, kept, {.is_whole = true});
}

void Ledger::add_result(size_t image, Result result, const Indexes& boards) {
  has_news_ = true;
  result.test = *pool_.emplace(result.test).first;
  for (std::string_view& tag : result.tags) tag = *pool_.emplace(tag).first;
  result.physical_board = *pool_.insert(names_of_boards(farm_, boards)).first;
  recorder_.add(result, images_[image].id);
  for (const size_t board : boards) {
    database_.execute("UPDATE boards SET tests = tests + 1 WHERE run = ? AND name = ?", run(),
                      farm_.boards[board].name);
  }
  ++tallies_[images_[image].build].counts[static_cast<size_t>(result.verdict)];
  if (!result.suite.empty()) ++start_.images[image].planned;
  result.image = image;
  results_.push_back(std::move(result));
}

void Ledger::add_problem(const std::exception& error) {
  has_news_ = true;
  has_bad_input_ |= dynamic_cast<const InputError*>(&error) != nullptr;
  const std::string message = printable(error.what());
  // Many builds may trip over one mistake.
  if (std::ranges::count(problems_, message, &Problem::message) != 0) return;
  problems_.push_back({std::nullopt, message});
  recorder_.add_problem(message);
}

void Ledger::add_failed_step(const std::string& name, const std::exception& error) {
  const std::string cause = cause_of(error);
  const RigError trouble(cause, "");
  notify(indent(trouble.what(), ""));
  add_problem(trouble);
  Result result{.suite = "farm", .file = farm_.file};
  mark_error(result, cause);
  add_case(name, "farm", std::move(result));
}

ExitCode Ledger::replay(EventStream& events) {
  for (ImageInfo& image : start_.images) image.selected = image.planned;
  std::ranges::stable_sort(
      results_, {}, [](const Result& result) { return std::tie(result.image, result.file, result.line); });
  events.start(start_);
  for (const Result& result : results_) events.result(result);
  for (const Problem& problem : problems_) events.problem(problem);
  const double seconds = to_seconds(Clock::now() - began_);
  ExitCode code = events.finish(seconds, was_interrupted(), false);
  const auto unproved = static_cast<size_t>(std::ranges::count_if(results_, is_unproved, &Result::verdict));
  if (code == exit_rig && problems_.empty() && unproved != 0 && unproved == idle_builds_)
    code = exit_nothing_ran;
  if (has_bad_input_) code = exit_usage;
  recorder_.finish(seconds, code);
  return code;
}

ExitCode Ledger::report(const std::string& run_folder) {
  EventStream events;
  add_reports(events, {.junit = run_folder + "junit.xml", .json = run_folder + "results.jsonl"}, {}, Rerun());
  return replay(events);
}

ExitCode Ledger::write_junit(const std::string& path) {
  EventStream events;
  events.add(std::make_unique<JunitReport>(path, JunitReport::Form::jenkins));
  return replay(events);
}

}  // namespace manx::farm
