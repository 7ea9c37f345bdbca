#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "crash/backtrace.hpp"
#include "frameworks/unity/compiled_file.hpp"
#include "frameworks/unity/main_course.hpp"
#include "frameworks/unity/own_main.hpp"
#include "frameworks/unity/suite_name.hpp"
#include "support/text.hpp"
#include "verdict/verdict.hpp"

namespace manx {
namespace {

// Only then does main go just as it would under Unity.
bool runs_main_whole(const ImageRun& run, const RunSettings& settings) {
  uint32_t place = 0;
  return run.plan.size() == run.image.tests().size() && !settings.isolate &&
         settings.repetition.repeat == 1 && settings.repetition.retries == 0 &&
         std::ranges::all_of(run.plan, [&](const Job& job) { return job.test->listed_place == ++place; });
}

bool is_in_empty_loop(const Image& image, Address address) {
  return std::ranges::any_of(image.processor().family->empty_loops, [&](std::string_view loop) {
    for (size_t before = 0; before != loop.size(); ++before) {
      if (image.elf().bytes_from(address - before).starts_with(loop)) return true;
    }
    return false;
  });
}

std::string_view function_of(const StackFrame& frame) {
  return std::string_view(frame.function).substr(0, frame.function.find('('));
}

// A loop() with anything in it may still run a test, or crash, when its time comes.
bool idles_in_sketch(const Image& image, const std::vector<StackFrame>& frames) {
  return !frames.empty() && !image.elf().section(unity::empty_loop_section).empty() &&
         (function_of(frames.front()) == "loop" || function_of(frames.front()) == "main");
}

// Whether a main that was stopped here had nothing left to do.
bool has_come_to_rest(const Image& image, const std::vector<StackFrame>& frames) {
  return idles_in_sketch(image, frames) ||
         (!frames.empty() && is_in_empty_loop(image, frames.front().address));
}

// Whether it rests at its own end, and not in an error handler or on the way to one of the `unreached` tests.
bool rests_at_its_end(const Image& image, const std::vector<StackFrame>& frames,
                      const std::vector<Result>& unreached) {
  if (idles_in_sketch(image, frames)) return true;
  if (!has_come_to_rest(image, frames)) return false;
  const StackFrame& place = frames.front();
  const std::string_view function = function_of(place);
  return (function == "main" || function == "setup" || function == "app_main") &&
         std::ranges::none_of(unreached, [&](const Result& test) {
           return test.line > place.line &&
                  suite_for_file(std::string(test.file)) == suite_for_file(place.file);
         });
}

// Where there is no backtrace, nothing could show that main has come to rest.
bool gives_backtrace_of_hang(const Board& board) {
  return board.launcher != Board::Launcher::serial && board.launcher != Board::Launcher::emulator;
}

class MainFollower {
 public:
  MainFollower(const Image& image, bool is_whole) : image_(image), namer_(image), is_whole_(is_whole) {}

  void observe(const Attempt& attempt) {
    for (const CheckEvent& announcement : attempt.announcements) {
      reached_.insert(namer_.given_name(announcement));
      const StackFrame test = namer_.identify(announcement);
      reached_places_.emplace(suite_for_file(test.file), test.line);
    }
    announced_ = attempt.announcements.empty()
                     ? std::nullopt
                     : std::optional(namer_.identify(attempt.announcements.front()));
    exit_status_ = attempt.failure_count == 0 ? exit_status_of(attempt) : std::nullopt;
  }

  // Returns whether the result is to be reported.
  bool amend(Result& result) {
    const std::optional<StackFrame> test = std::exchange(announced_, std::nullopt);
    const std::optional<int> status = std::exchange(exit_status_, std::nullopt);
    bool is_news = true;
    if (test) {
      name_truly(result, *test);
    } else if (is_past_list) {
      is_news = amend_rest_of_main(result, status);
    } else if (status) {
      (is_whole_ ? mark_skipped : mark_error)(result, "main ended without running it");
    }
    // Only a whole run comes to what is not listed.
    if (is_whole_ && image_.find(result.test) == nullptr) result.selector = "*";
    has_blamed_ |= blames_test(result.verdict);
    return is_news;
  }

  // A result for each RUN_TEST that main never came to, and that has had none.
  std::vector<Result> tests_passed_over(size_t index) {
    std::vector<Result> results;
    std::unordered_set<std::string> known = reached_;
    const auto records_in = [&](std::string_view name) {
      const std::span<char> section = image_.elf().section(name);
      return unity::runs_in({section.data(), section.size()});
    };
    std::vector<unity::RunRecord> runs = records_in(unity::runs_section);
    std::erase_if(runs, [&](const unity::RunRecord& run) { return !known.insert(run.name).second; });
    // Static tests of two files may share a name, and main may give a test any name.
    for (const unity::RunRecord& test : records_in(unity::offered_section)) {
      if (!reached_places_.contains({suite_for_file(test.file), test.line}) &&
          std::ranges::count(runs, test.name, &unity::RunRecord::name) == 0)
        runs.push_back(test);
    }
    for (const unity::RunRecord& run : runs) {
      const std::string file = printable(run.file);
      const std::string name =
          (contains(run.name, ".") ? "" : suite_for_file(file) + '.') + printable(run.name);
      if (image_.find(name) != nullptr) continue;
      Result& result = results.emplace_back(Result{.image = index, .test = intern(name)});
      result.suite = result.test.substr(0, result.test.find('.'));
      result.file = intern(file);
      result.line = run.line;
      mark_skipped(result, "main ended without running it");
    }
    return results;
  }

  // A result for each test of which main ran some rows but not all, as a runner does that is out of date.
  std::vector<Result> tests_short_of_rows(size_t index) {
    const std::span<char> section = image_.elf().section(unity::rows_section);
    std::map<std::string, std::set<std::string>> rows;
    for (const unity::CompiledRow& row : unity::rows_in({section.data(), section.size()}))
      rows[unity::name_of_symbol(row.test_symbol) + '('].insert(row.arguments);
    std::vector<Result> results;
    for (const auto& [start, arguments] : rows) {
      const auto count = static_cast<size_t>(std::ranges::count_if(
          reached_, [&start = start](const std::string& name) { return name.starts_with(start); }));
      if (count == 0 || count >= arguments.size()) continue;
      mark_error(results.emplace_back(result_of_main(index)),
                 fmt::format("main ran {} of the {} rows of {}: generate the runner again", count,
                             arguments.size(), printable(start.substr(0, start.size() - 1))));
    }
    return results;
  }

  [[nodiscard]] Result result_of_main(size_t index) const {
    const Test& entry = *image_.dispatcher();
    Result result{.image = index, .test = entry.name};
    result.suite = result.test.substr(0, result.test.find('.'));
    result.file = entry.file;
    result.line = entry.line;
    return result;
  }

  bool is_past_list = false;
  bool has_ended_group = false;
  bool is_over = false;
  uint32_t unlisted_count = 0;

 private:
  void name_truly(Result& result, const StackFrame& test) {
    if (is_past_list) ++unlisted_count;
    if (result.test.substr(0, result.test.rfind('#')) == test.function) return;
    if (!is_whole_)
      return mark_error(result,
                        fmt::format("main ran {} in its place: run the whole program", test.function));
    result.test = intern(test.function);
    result.suite = result.test.substr(0, result.test.find('.'));
    result.file = intern(test.file);
    result.line = test.line;
  }

  // A main may leave tests out. It must not hang or exit on its way to them.
  bool amend_rest_of_main(Result& result, std::optional<int> status) {
    is_over = result.verdict != Verdict::pass;
    if (!is_over) {
      has_ended_group = true;
      return false;
    }
    const std::vector<Result> unreached = tests_passed_over(result.image);
    const size_t end_count = image_.elf().section(unity::ends_section).size();
    if (has_ended_group && result.verdict == Verdict::timeout)
      return !unreached.empty() && end_count > 1 && !rests_at_its_end(image_, result.backtrace, unreached);
    if (!status) return true;
    const bool is_early = !unreached.empty() && end_count != 0 && !has_ended_group;
    // Most mains return their number of failures, which is no news.
    if (!is_early && (*status == 0 || has_blamed_)) return false;
    mark_not_run(result, "");
    add_failure(result,
                {std::string(result.file), result.line,
                 fmt::format("main ended with status {}{}", *status, is_early ? " before UNITY_END" : "")});
    return true;
  }

  const Image& image_;
  TestNamer namer_;
  bool is_whole_;
  bool has_blamed_ = false;
  std::optional<StackFrame> announced_;
  std::optional<int> exit_status_;
  std::unordered_set<std::string> reached_;  // as the target names them
  std::set<std::pair<std::string, int>> reached_places_;
};

// Returns false if nothing more can run.
// If main was still at work when the short wait ran out, it is followed again with the whole time limit, and
// the results that were `reported_before` are left out.
bool follow_main(const ImageRun& run, const RunSettings& usual, EventStream& events,
                 std::optional<size_t> reported_before = std::nullopt) {
  RunSettings settings = usual;
  size_t result_count = 0;
  bool is_at_work = false;
  Duration time_past_list{};
  size_t idle_ends = 0;
  const Image& image = run.image;
  const bool is_whole = runs_main_whole(run, settings);
  MainFollower follower(image, is_whole);
  settings.plan_may_grow = is_whole;
  settings.observe = [&, callers = settings.observe](const Attempt& attempt) {
    follower.observe(attempt);
    is_at_work =
        attempt.ending == Attempt::Ending::timed_out && !has_come_to_rest(image, attempt.crash.backtrace);
    if (follower.has_ended_group) time_past_list += attempt.time;
    idle_ends = attempt.announcements.empty() ? idle_ends + 1 : 0;
    if (callers) callers(attempt);
  };
  settings.amend = [&, callers = settings.amend](Result& result) {
    const bool is_news = follower.amend(result);
    if (is_news && result_count++ < reported_before.value_or(0)) return false;
    return (!callers || callers(result)) && is_news;
  };

  Test entry = *image.dispatcher();
  TestOptions options;
  entry.options = &options;
  Plan plan = run.plan;
  plan.reserve(plan.size() + max_calls_into_main);
  ImageRunner runner({run.index, image, run.board, plan}, settings, events);
  bool can_go_on = runner.run_rest();
  if (!is_whole) return can_go_on;
  follower.is_past_list = true;
  while (can_go_on && !follower.is_over && idle_ends < max_idle_ends) {
    if (time_past_list > settings.timeout && follower.tests_passed_over(run.index).empty()) {
      Result result = follower.result_of_main(run.index);
      mark_skipped(result, "it was still repeating its tests when the time limit ran out");
      events.result(result);
      break;
    }
    if (plan.size() == run.plan.size() + max_calls_into_main) {
      events.problem({run.index, RigError("main never stops running tests", "run each test once").what()});
      return false;
    }
    // While a RUN_TEST is still to come, main may only be slow.
    if (!reported_before && follower.has_ended_group && !options.timeout &&
        gives_backtrace_of_hang(run.board) && follower.tests_passed_over(run.index).empty())
      options.timeout = wait_after_last_end;
    const auto place = static_cast<uint32_t>(run.plan.size()) + follower.unlisted_count + 1;
    plan.push_back(call_into_main(entry, place | MANX_UNITY_PAUSE_AT_END));
    can_go_on = runner.run_rest();
  }
  if (!can_go_on) return false;
  if (options.timeout && is_at_work) {
    settings = usual;
    settings.hooks.erase("coverage");
    return follow_main(run, settings, events, result_count);
  }
  for (const Result& result : follower.tests_passed_over(run.index)) events.result(result);
  for (const Result& result : follower.tests_short_of_rows(run.index)) events.result(result);
  return true;
}

// What main does besides its listed tests may need them to have run, so they run again, unreported.
void run_rest_of_main(const ImageRun& run, const RunSettings& usual, EventStream& events) {
  const Image& image = run.image;
  Plan plan;
  for (const Test& test : image.tests()) plan.push_back(call_into_main(test, test.listed_place));
  std::unordered_map<std::string, int> times_seen;
  RunSettings settings;
  settings.timeout = usual.timeout;
  settings.hooks = usual.hooks;
  settings.host_checks = usual.host_checks;
  settings.hooks.erase("coverage");
  settings.amend = [&](Result& result) {
    const std::string name(result.test.substr(0, result.test.rfind('#')));
    const int time = ++times_seen[name];
    const bool is_listed = image.find(time > 1 ? fmt::format("{}#{}", name, time) : name) != nullptr;
    return !is_listed && (!usual.amend || usual.amend(result));
  };
  follow_main({run.index, image, run.board, plan}, settings, events);
}

}  // namespace

void run_tests_of_main(const ImageRun& run, const RunSettings& settings, EventStream& events) {
  const bool has_last_test = std::ranges::any_of(
      run.plan, [&](const Job& job) { return job.test->listed_place == run.image.tests().size(); });
  if (follow_main(run, settings, events) && run.is_all_wanted && has_last_test &&
      !runs_main_whole(run, settings))
    run_rest_of_main(run, settings, events);
}

}  // namespace manx
