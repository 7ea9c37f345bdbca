#include "tools/farm/night/test_work.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "history/earlier_values.hpp"
#include "report/result_text.hpp"
#include "session/schedule.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "tools/farm/boards/rack_board.hpp"
#include "tools/farm/jobs/run_settings.hpp"
#include "verdict/verdict.hpp"

namespace manx::farm {
namespace {

// A pair's result has the role's name before that of each measurement.
Result result_of_role(const Result& result, const Role& role) {
  Result part{.test = result.test, .verdict = result.verdict};
  const std::string prefix = role.name + ": ";
  for (const Measurement& measurement : result.measurements) {
    if (measurement.name.starts_with(prefix))
      part.measurements.emplace_back(measurement).name.erase(0, prefix.size());
  }
  return part;
}

}  // namespace

Result TestWork::Work::blank_result(size_t test) const {
  if (is_whole()) return {.test = "main", .suite = "main"};
  return Schedule::blank_result((pair ? roles : images[0]->plan)[test]);
}

TestWork::TestWork(const Farm& farm, history::Database& database, Ledger& ledger, Dispatcher& dispatcher,
                   std::string run_folder)
    : farm_(farm),
      database_(database),
      ledger_(ledger),
      dispatcher_(dispatcher),
      run_folder_(std::move(run_folder)),
      built_(farm.builds.size()),
      has_ended_(farm.builds.size()),
      open_(farm.builds.size()),
      audit_(farm.limits_file.empty() ? Limits() : parse_limits(farm.limits_text, farm.limits_file)) {
  for (const FarmPair& pair : farm.pairs) ++open_[pair.roles[0].build];
}

void TestWork::add_build(size_t build) {
  try {
    built_[build] = collect_images(farm_, farm_.builds[build], run_folder_, audit_);
  } catch (const InputError& error) {
    ledger_.add_problem(error);
    return lose_build(build, BuildState::refused, cause_of(error));
  } catch (const std::filesystem::filesystem_error& error) {
    ledger_.add_problem(RigError(error.what(), "free some space"));
    return lose_build(build, BuildState::unbuilt, "its images could not be copied");
  }
  // A pair counts under the build of its first role, so the second's may rightly have no verdict.
  const auto is_second = [&](const FarmPair& pair) { return pair.roles[1].build == build; };
  const bool needs_verdicts = open_[build] != 0 ||
                              std::ranges::any_of(*built_[build], &BuiltImage::has_tests) ||
                              (!built_[build]->empty() && std::ranges::none_of(farm_.pairs, is_second));
  ledger_.set_build(build, needs_verdicts ? BuildState::testing : BuildState::built);
  for (const BuiltImage& built : *built_[build]) add_image(build, built);
  settle_pairs(build);
  close(build, 0);
}

void TestWork::lose_build(size_t build, BuildState state, std::string_view why) {
  ledger_.set_build(build, state, why);
  settle_pairs(build);
}

void TestWork::close(size_t build, size_t tests) {
  open_[build] -= tests;
  if (open_[build] == 0 && ledger_.state_of(build) == BuildState::testing)
    ledger_.set_build(build, BuildState::tested);
}

void TestWork::enter_skip(size_t entry, size_t build, const Job& job) {
  const Plan alone{job};
  Schedule(alone, farm_.builds[build].platform, {}, nullptr, [&](Result& result) {
    ledger_.add_result(entry, result);
  }).upcoming();
}

EarlierValues TestWork::earlier_values_of(const Work& work, size_t role) {
  const FarmPair* pair = work.pair ? &farm_.pairs[*work.pair] : nullptr;
  const FarmBuild& build = farm_.builds[work.build];
  const std::string& platform =
      pair != nullptr ? farm_.builds[pair->roles[role].build].platform : build.platform;
  const Limits limits = limits_for(farm_, work.images[role]->image, platform);
  const std::string path = printable(pair != nullptr ? "pair " + pair->name : work.images[role]->path);
  return history::earlier_values(
      database_, ledger_.run(), {.platform = build.platform, .build = build.name, .path = path},
      PlatformLimits(limits, platform), pair != nullptr ? pair->roles[role].name + ": " : "");
}

void TestWork::add_image(size_t build, const BuiltImage& built) {
  if (!built.has_tests() && built.left_out.empty()) return;
  Work work{.build = build, .images = {&built}};
  work.entry = ledger_.add_image(build, built.path, built.plan.size());
  if (!built.left_out.empty()) ledger_.add_provenance(work.entry, {.left_out = built.left_out});
  if (!built.has_tests()) return;
  work.earlier = {earlier_values_of(work, 0)};
  Indexes tests(work.is_whole() ? 1 : 0);
  for (size_t index = 0; index < built.plan.size(); ++index)
    built.plan[index].skip == Job::Skip::no ? tests.push_back(index)
                                            : enter_skip(work.entry, build, built.plan[index]);
  open_[build] += tests.size();
  dispatcher_.add_work({farm_.builds[build].boards}, tests);
  works_.push_back(std::move(work));
}

void TestWork::settle_pairs(size_t ended_build) {
  has_ended_[ended_build] = true;
  for (size_t index = 0; index < farm_.pairs.size(); ++index) {
    const size_t first = farm_.pairs[index].roles[0].build;
    const size_t second = farm_.pairs[index].roles[1].build;
    if ((first == ended_build || second == ended_build) && has_ended_[first] && has_ended_[second])
      add_pair(index);
  }
}

void TestWork::add_pair(size_t index) {
  const FarmPair& pair = farm_.pairs[index];
  Work work{.build = pair.roles[0].build, .pair = index};
  work.entry = ledger_.add_image(work.build, "pair " + pair.name, 1);
  const auto leave_unrun = [&](const std::string& reason) {
    ledger_.add_result(work.entry, {.test = pair.name, .suite = "pair", .reason = reason});
    close(work.build, 1);
  };
  try {
    for (const Role& role : pair.roles) {
      if (!built_[role.build])
        return leave_unrun(fmt::format("it needs the build {}", farm_.builds[role.build].title()));
      work.images.push_back(&image_of_role(farm_, role, *built_[role.build]));
      work.roles.push_back(plan_role(farm_, pair, work.roles.size(), work.images.back()->image));
    }
  } catch (const InputError& error) {
    ledger_.add_problem(error);
    return leave_unrun(cause_of(error));
  }
  for (const Job& job : work.roles) audit_.add_role(job);
  for (const Job& job : work.roles) {
    if (job.skip == Job::Skip::no) continue;
    enter_skip(work.entry, work.build, job);
    return close(work.build, 1);
  }
  work.earlier = {earlier_values_of(work, 0), earlier_values_of(work, 1)};
  dispatcher_.add_work({pair.roles[0].boards, pair.roles[1].boards}, {0});
  works_.push_back(std::move(work));
}

void TestWork::write_order(const Assignment& assignment, Order& order) const {
  const Work& work = works_[assignment.task.work];
  order.subject = work.pair.value_or(work.build);
  order.is_second_try = !assignment.task.shunned.empty();
  for (size_t role = 0; role < work.images.size(); ++role) {
    const BuiltImage& built = *work.images[role];
    const Indexes chosen = work.pair ? Indexes{role} : work.is_whole() ? Indexes() : assignment.task.tests;
    order.parts.push_back({assignment.boards[role], built.image.path(),
                           plan_text(work.pair ? work.roles : built.plan, chosen, built.image),
                           work.earlier[role]});
  }
}

void TestWork::take_provenance(const Shift& shift, const std::vector<ImageInfo>& images) {
  for (const ImageInfo& image : images)
    ledger_.add_provenance(works_[shift.assignment.task.work].entry, image.provenance);
}

// A job gives its results in the order of its plan. A crash outside any test has no suite, and no place in
// that order. An image with a dispatcher is one task, which runs again whole.
void TestWork::take_result(Shift& shift, Result result) {
  Work& work = works_[shift.assignment.task.work];
  Indexes boards = shift.assignment.boards;
  if (!work.is_whole() && result.suite.empty()) {
    // Each share of an image would find the same fault at its exit.
    if (work.known.insert(result.test).second) ledger_.add_result(work.entry, std::move(result), boards);
    return;
  }
  if (work.is_whole() && work.known.contains(result.test)) return;
  const size_t test = work.is_whole() ? 0 : shift.assignment.task.tests.at(shift.answered++);
  if (result.verdict == Verdict::not_run) return shift.report.unreached.push_back(test);
  if (result.verdict == Verdict::error) {
    shift.report.in_error.push_back(test);
    const std::string why(first_line(result.reason));
    if (work.first_errors.try_emplace(result.test, FirstError{boards, result}).second)
      notify(
          fmt::format("{} is to run again: on {}, {}\n", result.test, names_of_boards(farm_, boards), why));
    return shift.errors.push_back(std::move(result));
  }
  shift.report.has_verdicts = true;
  if (work.is_whole()) work.known.insert(result.test);
  // A rare fault of the firmware can freeze a board or take its port away, so a pass does not clear the test.
  if (!blames_test(result.verdict) && work.first_errors.contains(result.test)) {
    const FirstError& first = work.first_errors[result.test];
    const std::string_view why = first_line(first.result.reason);
    mark_error(result, fmt::format("it was run again: on {}, {}", names_of_boards(farm_, first.boards), why));
    boards = first.boards;
    const bool is_second_role = work.pair && why.starts_with(farm_.pairs[*work.pair].roles[1].name + ": ");
    const size_t culprit = first.boards[is_second_role ? 1 : 0];
    if (dispatcher_.state(culprit).trouble.empty())
      dispatcher_.remark(culprit, fmt::format("in {}, {}", result.test, why));
  }
  if (!work.pair) audit_.take_result(work.images[0]->image, result);
  for (size_t role = 0; role < work.roles.size(); ++role)
    audit_.take_result(work.images[role]->image, result_of_role(result, farm_.pairs[*work.pair].roles[role]));
  ledger_.add_result(work.entry, std::move(result), boards);
  if (!work.is_whole()) close(work.build, 1);
}

void TestWork::take_loss(Shift& shift, const std::string& why) {
  const Task& task = shift.assignment.task;
  const Work& work = works_[task.work];
  Result result{.test = "(exit)"};
  if (shift.answered < task.tests.size()) result = work.blank_result(task.tests[shift.answered]);
  mark_error(result, why);
  take_result(shift, std::move(result));
}

const std::string& TestWork::name_of_work(const Work& work) const {
  return work.pair ? farm_.pairs[*work.pair].name : work.images[0]->path;
}

void TestWork::end_shift(Shift& shift, std::vector<Note> troubles) {
  const Task& task = shift.assignment.task;
  Work& work = works_[task.work];
  TaskReport& report = shift.report;
  // An emulator has no power or cable to blame, so a second try must not hide an image that crashed at boot.
  for (const Note& trouble : troubles) {
    if (trouble.kind == NoteKind::silent && shift.errors.empty() &&
        is_emulated(describe_board(farm_.boards[shift.assignment.boards.at(trouble.part)])))
      ledger_.add_problem(Error({name_of_work(work)}, trouble.text, ""));
  }
  if (!work.is_whole()) {
    report.unreached.insert(report.unreached.end(),
                            task.tests.begin() + static_cast<ptrdiff_t>(shift.answered), task.tests.end());
  } else {
    report.unreached.assign(!troubles.empty() || !report.unreached.empty() ? 1 : 0, 0);
    report.in_error.assign(report.unreached.empty() && !shift.errors.empty() ? 1 : 0, 0);
  }
  // With no trouble to count against the board, the task would come back for ever.
  if (troubles.empty() && !report.unreached.empty())
    troubles.push_back({NoteKind::silent, 0, "the job left tests without a verdict"});
  report.troubles = std::move(troubles);
  if (work.is_whole() && report.unreached.empty() && report.in_error.empty()) {
    // An error between the tests of a main has no result in the second try that could carry it.
    for (const auto& [test, first] : work.first_errors) {
      if (!work.known.contains(test)) ledger_.add_result(work.entry, first.result, first.boards);
    }
    close(work.build, 1);
  }
  if (!dispatcher_.finish(shift.assignment, report, Clock::now())) return;
  for (Result& error : shift.errors)
    ledger_.add_result(work.entry, std::move(error), shift.assignment.boards);
  close(work.build, report.in_error.size());
}

void TestWork::abandon(const Dispatcher::Abandoned& abandoned, bool is_problem) {
  Work& work = works_[abandoned.work];
  if (is_problem && !std::exchange(work.has_problem, true))
    ledger_.add_problem(
        Error({name_of_work(work)}, abandoned.reason, "see the boards' consoles; no test is to blame"));
  for (const size_t index : abandoned.tests) {
    Result result = work.blank_result(index);
    result.reason = first_line(abandoned.reason);
    ledger_.add_result(work.entry, std::move(result));
  }
  close(work.build, abandoned.tests.size());
}

void TestWork::audit_limits() {
  // What a lost build would have measured is not known.
  if (!std::ranges::all_of(built_, [](const auto& images) { return images.has_value(); })) return;
  try {
    audit_.refuse_idle();
  } catch (const InputError& error) {
    return ledger_.add_problem(error);
  }
  for (const InputError& error : audit_.unmet()) ledger_.add_problem(error);
}

}  // namespace manx::farm
