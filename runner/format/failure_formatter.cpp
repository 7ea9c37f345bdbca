#include "format/failure_formatter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include "crash/backtrace.hpp"
#include "format/check_text.hpp"
#include "format/note_text.hpp"
#include "format/values.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

const Test& test_at(const Job& job, size_t step) { return step != 0 ? *job.steps[step - 1].test : *job.test; }

std::string step_row(const Job& job, size_t step) {
  return step == 0
             ? ""
             : fmt::format("\n    step      {} of {}: {}", step, job.steps.size(), job.steps[step - 1].name);
}

// The first line of a failure stands alone, so any others are indented.
std::string as_message(std::string_view text) { return std::string(trim(indent(printable(text), "    "))); }

std::string cause_and_place(const Crash& crash) {
  const std::string_view cause = crash.cause;
  const auto frame = std::ranges::find_if(crash.backtrace, is_users_frame);
  return printable(cause.substr(0, cause.find('\n'))) +
         (frame != crash.backtrace.end() ? ", " + describe(*frame) : "");
}

// If the statement stopped the target in another way, the event's value is the index of that fault.
std::string describe_missed_assertion(const Attempt& attempt, const CheckEvent& event) {
  if (event.values.empty()) return "\n    actual    the statement ended without an assertion";
  const Crash& crash = attempt.expected_faults.at(load<uint64_t>(event.values.front().bytes)).crash;
  return fmt::format("\n    actual    {}\n    expected  assert, abort or manx_assert_failed",
                     cause_and_place(crash));
}

Failure crash_failure(const Job& job, const Attempt& attempt) {
  const Test& test = test_at(job, attempt.step);
  Failure failure{std::string(test.file), test.line, attempt.crash.cause};
  if (attempt.ending == Attempt::Ending::timed_out) {
    failure.message = fmt::format("timed out after {}{}{}", format_duration(attempt.limit),
                                  failure.message.empty() ? "" : ": ", failure.message);
  }
  failure.message = as_message(failure.message);
  if (const auto frame = std::ranges::find_if(attempt.crash.backtrace, is_users_frame);
      frame != attempt.crash.backtrace.end()) {
    failure.file = frame->file;
    failure.line = frame->line;
  }
  if (attempt.expectation) {
    failure.message +=
        fmt::format("\n    expected  {}", attempt.expectation->check == MANX_IS_RESETS    ? "a reset"
                                          : attempt.expectation->check == MANX_IS_ASSERTS ? "an assertion"
                                                                                          : "a fault");
  } else if (attempt.crash.kind == Crash::Kind::reset && !attempt.expected_faults.empty() &&
             attempt.expected_faults.back().check.check == MANX_IS_RESETS) {
    failure.message +=
        "\n    next      if that was a watchdog, start it inside the statement of CHECK_RESETS";
  }
  failure.message += step_row(job, attempt.step);
  return failure;
}

std::string describe_rerun_trouble(Attempt::RerunTrouble trouble) {
  if (trouble == Attempt::RerunTrouble::too_many) {
    return fmt::format("the test expects more than {} faults\n    next      split it, or end its loop",
                       Attempt::max_expected_faults);
  }
  if (trouble == Attempt::RerunTrouble::in_child) {
    return "a forked child cannot expect a fault or a reset\n"
           "    next      make the check in the test's own process, or check the child's status";
  }
  return "the test took another course when it was run again to get past this expected fault\n"
         "    next      make it independent of earlier tests, the time, and whatever outlasts a restart";
}

}  // namespace

std::string Judge::message_of(const CheckEvent& event, const CallSite& site) {
  const bool was_sent = !event.values.empty() && !event.values[0].bytes.empty();
  return as_message(was_sent ? show(event.values[0]) : site.literal);
}

// A mock fails inside its own file, but gives the line of the test that set it up.
void Judge::add_unity_message(Failure& failure, std::span<const Value> values, const Test& test) {
  std::vector<std::string> parts;
  for (const Value& value : values.subspan(1)) {
    if (!value.bytes.empty()) parts.push_back(as_message(show(value)));
  }
  const std::string message = fmt::format("{}", fmt::join(parts, ": "));
  const auto line = static_cast<int>(integer_of(values[0]));
  if (line < 0) {
    if (!message.empty()) failure.message += "\n    message   " + message;
    return;
  }
  const size_t details = std::min(failure.message.find('\n'), failure.message.size());
  if (failure.message.starts_with("FAIL: ")) {
    failure.message.insert(6, message.empty() ? "" : message + ": ");
  } else if (!message.empty()) {
    failure.message.replace(0, details, message);
  }
  failure.file = test.file;
  failure.line = line != 0 ? line : test.line;
}

std::string Judge::text_of_question(const CheckEvent& question) {
  return message_of(question, sites_.find(question.site, "", nullptr));
}

Failure Judge::failed_check(const Job& job, const Attempt& attempt, const CheckEvent& event) {
  const Test& test = test_at(job, event.step);
  const bool is_message = event.check == MANX_IS_MESSAGE;
  const CallSite site = sites_.find(event.site, is_message ? "FAIL" : macro_suffix(event.check), &test);
  Failure failure{site.file, site.line, site.call};
  if (is_message) {
    failure.message = "FAIL: " + message_of(event, site);
  } else if (event.check == MANX_IS_CONFIRM) {
    failure.message = "the answer was no: " + message_of(event, site);
  } else {
    if (site.call.empty()) failure.message = fmt::format("CHECK{} failed", macro_suffix(event.check));
    failure.message +=
        event.check == MANX_IS_ASSERTS ? describe_missed_assertion(attempt, event) : describe_values(event);
  }
  if (event.annotation.size() == 4) add_unity_message(failure, event.annotation, test);
  if (site.file.empty()) {
    failure = {std::string(test.file), test.line,
               failure.message + "\n    note      the check's own line is unknown: build with -g"};
  }
  if (!site.rivals.empty()) {
    failure.message +=
        fmt::format("\n    note      the linker merged this check with {}", fmt::join(site.rivals, ", "));
  }
  failure.message += step_row(job, event.step);
  return failure;
}

Failure Judge::failure_at(const Job& job, const CheckEvent* event, std::string message) {
  const size_t step = event != nullptr ? event->step : 0;
  const Test& test = test_at(job, step);
  Failure failure{std::string(test.file), test.line, std::move(message) + step_row(job, step)};
  if (event == nullptr) return failure;
  if (event->check == MANX_IS_MEASURE || event->check == MANX_IS_GOLDEN) {
    const CallSite site = sites_.find(event->site, "", &test);
    if (!site.file.empty()) failure = {site.file, site.line, failure.message};
    return failure;
  }
  const std::vector<StackFrame>& frames = debug_info_.frames_at(event->site - 2);
  if (const auto frame = std::ranges::find_if(frames, is_users_frame); frame != frames.end())
    failure = {printable(frame->file), frame->line, failure.message};
  return failure;
}

// Equal ones, as from a loop, are told once.
std::vector<Failure> Judge::accepted_faults(const Job& job, const Attempt& attempt) {
  std::vector<Failure> accepted;
  std::vector<size_t> counts;
  for (const ExpectedFault& fault : attempt.expected_faults) {
    if (!fault.satisfies_check()) continue;
    const std::string_view suffix = macro_suffix(fault.check.check);
    const Test& test = test_at(job, fault.check.step);
    CallSite site = sites_.find(fault.check.site, suffix, &test);
    if (site.file.empty()) site = {std::string(test.file), test.line};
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

Failure Judge::rerun_failure(const Job& job, const Attempt& attempt) {
  Failure failure{std::string(job.test->file), job.test->line};
  if (!attempt.expected_faults.empty()) {
    const CheckEvent& last = attempt.expected_faults.back().check;
    const CallSite site = sites_.find(last.site, macro_suffix(last.check), &test_at(job, last.step));
    if (!site.file.empty()) failure = {site.file, site.line};
  }
  failure.message = describe_rerun_trouble(attempt.rerun_trouble);
  return failure;
}

// newlib-nano calls malloc for what others keep in a variable, when such a function is first used.
bool Judge::is_library_state(const CheckEvent& allocation) {
  constexpr std::string_view keepers[] = {"asctime",      "gmtime",  "localtime",  "rand",
                                          "srand",        "random",  "srandom",    "_lcong48_r",
                                          "_seed48_r",    "strtok",  "strsignal",  "btowc",
                                          "wctob",        "setvbuf", "_dtoa_r",    "_ldtoa_r",
                                          "_Balloc",      "_Bfree",  "__pow5mult", "__register_exitproc",
                                          "at_quick_exit"};
  const StackFrame& caller = debug_info_.frames_at(allocation.site - 2).back();
  return !is_users_frame(caller) &&
         (std::ranges::count(keepers, caller.function) != 0 || contains(caller.function, "rand48"));
}

void Judge::judge(const Job& job, const Attempt& attempt, Result& result) {
  result.verdict = attempt.verdict();
  if (blames_test(result.verdict))
    result.step = attempt.failures.empty() ? attempt.step : attempt.failures[0].step;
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

  if (result.verdict == Verdict::fault || result.verdict == Verdict::timeout) {
    result.failures.push_back(crash_failure(job, attempt));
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
        {std::string(job.test->file), job.test->line,
         fmt::format(
             "the test sent over {} MiB of measurements, golden data and coverage\n    next      split it",
             Attempt::max_report_bytes >> 20)});
  }
}

void Judge::add_source_checksums(Result& result) {
  for (Failure& failure : result.failures) failure.source_checksum = sites_.checksum_of(failure.file);
}

std::string Judge::format_note(const CheckEvent& note) {
  // The macro adds one value at the end.
  const std::span<const Value> values(note.values.data(), std::max<size_t>(note.values.size(), 1) - 1);
  return manx::format_note(sites_.find(note.site, "NOTE", nullptr).literal, values);
}

}  // namespace manx
