#include "format/failure_formatter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include "crash/backtrace.hpp"
#include "crash/stack_copy.hpp"
#include "format/check_text.hpp"
#include "format/note_text.hpp"
#include "format/values.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

const Test& test_at(const Job& job, size_t step) { return step != 0 ? *job.steps[step - 1].test : *job.test; }

// A failure with no place of its own stands at its test.
Failure finish(FailureData failure, const Job& job, size_t step) {
  if (failure.file.empty()) {
    failure.file = test_at(job, step).file;
    failure.line = test_at(job, step).line;
  }
  if (step != 0) {
    const Step& call = job.steps[step - 1];
    const std::string position =
        call.position.empty() ? fmt::format("{} of {}", step, job.steps.size()) : call.position;
    failure.details.push_back({"step", position + ": " + call.name});
  }
  return to_failure(std::move(failure));
}

void place_at_users_frame(FailureData& failure, std::span<const StackFrame> frames) {
  const auto frame = std::ranges::find_if(frames, is_users_frame);
  if (frame == frames.end()) return;
  failure.file = printable(frame->file);
  failure.line = frame->line;
}

std::string cause_and_place(const Crash& crash) {
  const std::string_view cause = crash.cause;
  const auto frame = std::ranges::find_if(crash.backtrace, is_users_frame);
  return printable(cause.substr(0, cause.find('\n'))) +
         (frame != crash.backtrace.end() ? ", " + manx::describe(*frame) : "");
}

FailureData describe_crash(const Attempt& attempt) {
  std::string cause = attempt.crash.cause;
  if (attempt.ending == Attempt::Ending::timed_out)
    cause = fmt::format("timed out after {}{}{}", format_duration(attempt.limit), cause.empty() ? "" : ": ",
                        cause);
  FailureData failure{as_message(cause)};
  place_at_users_frame(failure, attempt.crash.backtrace);
  if (attempt.expectation) {
    failure.expected = attempt.expectation->check == MANX_IS_RESETS    ? "a reset"
                       : attempt.expectation->check == MANX_IS_ASSERTS ? "an assertion"
                                                                       : "a fault";
  } else if (attempt.crash.kind == Crash::Kind::reset && !attempt.expected_faults.empty() &&
             attempt.expected_faults.back().check.check == MANX_IS_RESETS) {
    failure.details.push_back(
        {"next", "if that was a watchdog, start it inside the statement of CHECK_RESETS"});
  }
  return failure;
}

FailureData with_advice(std::string summary, const char* next) {
  return {std::move(summary), {}, {}, {{"next", next}}};
}

FailureData describe_rerun_trouble(Attempt::RerunTrouble trouble) {
  if (trouble == Attempt::RerunTrouble::too_many)
    return with_advice(fmt::format("the test expects more than {} faults", Attempt::max_expected_faults),
                       "split it, or end its loop");
  if (trouble == Attempt::RerunTrouble::in_child)
    return with_advice("a forked child cannot expect a fault or a reset",
                       "make the check in the test's own process, or check the child's status");
  return with_advice("the test took another course when it was run again to get past this expected fault",
                     "make it independent of earlier tests, the time, and whatever outlasts a restart");
}

// The values are a message, a file and a line.
FailureData describe_reported(const CheckEvent& event) {
  if (event.values.size() != 3) return {.summary = "a failure was reported"};
  FailureData failure{.summary = as_message(trim(event.values[0].bytes)), .check = "reported"};
  failure.line = static_cast<int>(integer_of(event.values[2]));
  if (failure.line > 0) failure.file = printable(event.values[1].bytes);
  return failure;
}

// If the statement did stop the target, the event's value is the index of that fault.
FailureData describe_death_test(const Attempt& attempt, const CheckEvent& event) {
  const std::string heading = "Death test: " + event.annotation[1].bytes + "\n    Result: ";
  if (event.values.empty())
    return {.summary = as_message(heading + "it returned or threw."), .check = "faults"};
  const ExpectedFault& fault = attempt.expected_faults.at(load<uint64_t>(event.values.front().bytes));
  if (fault.has_only_exited())
    return {.summary = as_message(heading + "it exited with status 0."), .check = "faults"};
  return {.summary = as_message(heading + "died but not with expected error."),
          .actual = fault.last_words.empty() ? "no output: " + cause_and_place(fault.crash)
                                             : as_message(trim(fault.last_words)),
          .expected = printable(event.annotation[0].bytes),
          .check = "faults"};
}

}  // namespace

std::string FailureFormatter::message_of(const CheckEvent& event, const CallSite& site) {
  const bool was_sent = !event.values.empty() && !event.values[0].bytes.empty();
  return as_message(was_sent ? show(event.values[0]) : site.literal);
}

std::string FailureFormatter::text_of_question(const CheckEvent& question) {
  return message_of(question, sites_.find(question.site, "", nullptr));
}

Failure FailureFormatter::failed_check(const Job& job, const Attempt& attempt, const CheckEvent& event) {
  if (event.check == MANX_IS_REPORTED) return finish(describe_reported(event), job, event.step);
  const Test& test = test_at(job, event.step);
  const bool is_message = event.check == MANX_IS_MESSAGE;
  const bool is_mock = is_mock_failure(event);
  const CallSite site = sites_.find(event.site,
                                    is_mock      ? ""
                                    : is_message ? "FAIL"
                                                 : macro_suffix(event.check),
                                    &test);
  FailureData failure;
  if (is_mock) {
    failure = mocks_.describe(event, site, test);
  } else if (event.check == MANX_IS_FAULTS && event.annotation.size() >= 2) {
    failure = describe_death_test(attempt, event);
  } else if (is_message) {
    failure = {.summary = message_of(event, site), .check = "fail"};
  } else if (event.check == MANX_IS_MEASURE || event.check == MANX_IS_BENCH ||
             event.check == MANX_IS_GOLDEN) {
    failure = {.summary = "this was sent after its test had ended, too late to be checked", .check = "fail"};
    failure.details.push_back({"next", "let the test wait for its thread or child"});
  } else if (event.check == MANX_IS_CONFIRM) {
    failure = {.summary = "the answer was no: " + message_of(event, site), .check = "confirm"};
  } else {
    failure = describe_values(event, sites_.enumerators_at(site, event.site));
    failure.summary =
        !site.call.empty() ? site.call : fmt::format("CHECK{} failed", macro_suffix(event.check));
  }
  // If the statement stopped the target in another way, the event's value is the index of that fault.
  if (event.check == MANX_IS_ASSERTS && !event.values.empty()) {
    failure.actual =
        cause_and_place(attempt.expected_faults.at(load<uint64_t>(event.values.front().bytes)).crash);
    failure.expected = "assert, abort or manx_assert_failed";
  }
  failure.file = site.file;
  failure.line = site.line;
  // The test's last statement, such as a second free, was a tail call, and so returns to Manx.
  const auto is_in_core = [&](const std::string& file) {
    const std::filesystem::path serve = debug_info_.frames_at(image_.anchor()).back().file;
    return file == serve || file == serve.parent_path() / "state.hpp";
  };
  if (is_message && !site.file.empty() && is_in_core(debug_info_.frames_of_call(event.site).front().file)) {
    failure.file = test.file;
    failure.line = test.line;
  }
  if (!event.annotation.empty() && test.framework != nullptr)
    test.framework->annotate(failure, event.annotation, test);
  if (failure.file.empty())
    failure.details.push_back({"note", "the check's own line is unknown: build with -g"});
  if (!site.rivals.empty())
    failure.details.push_back(
        {"note", fmt::format("the linker merged this check with {}", fmt::join(site.rivals, ", "))});
  return finish(std::move(failure), job, event.step);
}

Failure FailureFormatter::place(const Job& job, const CheckEvent* event, FailureData failure) {
  if (event == nullptr) return finish(std::move(failure), job, 0);
  if (event->check == MANX_IS_MEASURE || event->check == MANX_IS_GOLDEN) {
    const CallSite site = sites_.find(event->site, "", &test_at(job, event->step));
    failure.file = site.file;
    failure.line = site.line;
  } else {
    place_at_users_frame(failure, debug_info_.frames_of_call(event->site));
  }
  return finish(std::move(failure), job, event->step);
}

// Equal ones, as from a loop, are told once.
std::vector<Failure> FailureFormatter::accepted_faults(const Job& job, const Attempt& attempt) {
  std::vector<Failure> accepted;
  std::vector<size_t> counts;
  for (const ExpectedFault& fault : attempt.expected_faults) {
    if (!fault.satisfies_check()) continue;
    const std::string_view suffix = macro_suffix(fault.check.check);
    const Test& test = test_at(job, fault.check.step);
    CallSite site = sites_.find(fault.check.site, suffix, &test);
    if (site.file.empty()) site = {std::string(test.file), test.line};
    if (!fault.check.annotation.empty())
      site.call = "the death test of " + printable(fault.check.annotation[1].bytes);
    Failure told{
        site.file, site.line,
        fmt::format("{} accepted: {}", site.call.empty() ? fmt::format("CHECK{}", suffix) : site.call,
                    cause_and_place(fault.crash))};
    const auto same = std::ranges::find_if(accepted, [&](const Failure& other) {
      return other.line == told.line && other.message == told.message && other.file == told.file;
    });
    if (same != accepted.end()) {
      ++counts[static_cast<size_t>(same - accepted.begin())];
    } else {
      accepted.push_back(std::move(told));
      counts.push_back(1);
    }
  }
  for (size_t index = 0; index < counts.size(); ++index) {
    if (counts[index] > 1) accepted[index].message += fmt::format(", {} times", counts[index]);
  }
  return accepted;
}

Failure FailureFormatter::rerun_failure(const Job& job, const Attempt& attempt) {
  FailureData failure = describe_rerun_trouble(attempt.rerun_trouble);
  if (!attempt.expected_faults.empty()) {
    const CheckEvent& last = attempt.expected_faults.back().check;
    const CallSite site = sites_.find(last.site, macro_suffix(last.check), &test_at(job, last.step));
    failure.file = site.file;
    failure.line = site.line;
  }
  return finish(std::move(failure), job, 0);
}

std::string FailureFormatter::callers_of_allocation(const CheckEvent& allocation) {
  constexpr size_t max_callers = 4;
  const std::string_view copy =
      allocation.values.size() > 1 ? std::string_view(allocation.values[1].bytes) : "";
  std::vector<StackFrame> frames = unwind_stack_copy(copy, allocation.site, image_.elf(), debug_info_);
  if (frames.empty()) frames = debug_info_.frames_of_call(allocation.site);
  frames =
      tidy_backtrace(frames, debug_info_.frames_at(image_.anchor()).back().file, image_.frameworks(), true);
  // The failure itself is placed at the first, unless a library made the call.
  bool is_placed = std::ranges::any_of(debug_info_.frames_of_call(allocation.site), is_users_frame);
  std::vector<std::string> callers;
  for (const StackFrame& frame : frames) {
    if (is_users_frame(frame) && !std::exchange(is_placed, false) && callers.size() < max_callers)
      callers.push_back(fmt::format("{} ({}:{})", frame.function, shown_path(frame.file), frame.line));
  }
  return fmt::to_string(fmt::join(callers, ", from "));
}

// newlib-nano calls malloc for what others keep in a variable, when such a function is first used.
bool FailureFormatter::is_library_state(const CheckEvent& allocation) {
  constexpr std::string_view keepers[] = {"asctime",      "gmtime",  "localtime",  "rand",
                                          "srand",        "random",  "srandom",    "_lcong48_r",
                                          "_seed48_r",    "strtok",  "strsignal",  "btowc",
                                          "wctob",        "setvbuf", "_dtoa_r",    "_ldtoa_r",
                                          "_Balloc",      "_Bfree",  "__pow5mult", "__register_exitproc",
                                          "at_quick_exit"};
  const StackFrame& caller = debug_info_.frames_of_call(allocation.site).back();
  return !is_users_frame(caller) &&
         (std::ranges::count(keepers, caller.function) != 0 || contains(caller.function, "rand48"));
}

void FailureFormatter::describe(const Job& job, const Attempt& attempt, Result& result) {
  if (!attempt.output.empty()) result.output = attempt.output.text();
  for (const CheckEvent& event : attempt.failures)
    result.failures.push_back(failed_check(job, attempt, event));
  if (attempt.failure_count > attempt.failures.size()) {
    result.failures.back().message += fmt::format("\n    note      {} more failed checks are not shown",
                                                  attempt.failure_count - attempt.failures.size());
  }
  result.expected_faults = accepted_faults(job, attempt);
  if (attempt.rerun_trouble != Attempt::RerunTrouble::none)
    result.failures.push_back(rerun_failure(job, attempt));

  if (is_crash(result.verdict)) {
    result.failures.push_back(finish(describe_crash(attempt), job, attempt.step));
    result.backtrace = attempt.crash.backtrace;
  } else if (result.verdict == Verdict::error) {
    result.reason = printable(attempt.trouble);
  } else if (attempt.operator_abort && result.verdict != Verdict::fail) {
    result.reason = attempt.operator_abort->reason;
  } else if (result.verdict == Verdict::skip && attempt.skip->check == MANX_IS_ASSUME) {
    result.reason = fmt::format("the ASSUME on line {} does not hold",
                                sites_.find(attempt.skip->site, "", job.test).line);
  } else if (result.verdict == Verdict::skip) {
    result.reason = message_of(*attempt.skip, sites_.find(attempt.skip->site, "SKIP", job.test));
  } else if (attempt.report_bytes > Attempt::max_report_bytes) {
    result.failures.push_back(
        finish(with_advice(fmt::format("the test sent over {} MiB of measurements, golden data and coverage",
                                       Attempt::max_report_bytes >> 20),
                           "split it"),
               job, 0));
  }
}

void FailureFormatter::add_source_checksums(Result& result) {
  for (Failure& failure : result.failures) failure.source_checksum = sites_.checksum_of(failure.file);
}

std::string FailureFormatter::format_note(const CheckEvent& note) {
  // The macro adds one value at the end.
  const std::span<const Value> values(note.values.data(), std::max<size_t>(note.values.size(), 1) - 1);
  return manx::format_note(sites_.find(note.site, "NOTE", nullptr).literal, values);
}

}  // namespace manx
