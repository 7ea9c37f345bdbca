#include "judge/judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include "judge/backtrace.hpp"
#include "judge/check_text.hpp"
#include "judge/note_text.hpp"
#include "judge/values.hpp"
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
    failure.message += fmt::format("\n    expected  {}",
                                   attempt.expectation->check == MANX_IS_RESETS ? "a reset" : "a fault");
  }
  failure.message += step_row(job, attempt.step);
  return failure;
}

}  // namespace

std::string Judge::message_of(const CheckEvent& event, const FoundSite& site) {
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

Failure Judge::failed_check(const Job& job, const CheckEvent& event) {
  const Test& test = test_at(job, event.step);
  const bool is_message = event.check == MANX_IS_MESSAGE;
  const FoundSite site = sites_.find(event.site, is_message ? "FAIL" : macro_suffix(event.check), &test);
  Failure failure{site.file, site.line, site.call};
  if (is_message) {
    failure.message = "FAIL: " + message_of(event, site);
  } else if (event.check == MANX_IS_CONFIRM) {
    failure.message = "the answer was no: " + message_of(event, site);
  } else {
    if (site.call.empty()) failure.message = fmt::format("CHECK{} failed", macro_suffix(event.check));
    failure.message += describe_values(event);
  }
  if (event.unity_message.size() == 4) add_unity_message(failure, event.unity_message, test);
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
    const FoundSite site = sites_.find(event->site, "", &test);
    if (!site.file.empty()) failure = {site.file, site.line, failure.message};
    return failure;
  }
  const std::vector<StackFrame>& frames = debug_info_.frames_at(event->site - 2);
  if (const auto frame = std::ranges::find_if(frames, is_users_frame); frame != frames.end())
    failure = {printable(frame->file), frame->line, failure.message};
  return failure;
}

// CHECK_FAULTS and CHECK_RESETS end the test. A check or a step after one must not seem to have passed.
std::optional<Failure> Judge::check_never_reached(const Job& job, const Attempt& attempt) {
  const CheckEvent& expectation = *attempt.expectation;
  const Test& test = test_at(job, attempt.step);
  const FoundSite site = sites_.find(expectation.site, macro_suffix(expectation.check), &test);
  const std::string why = fmt::format("\n    note      CHECK{} on line {} ends the test: put it last",
                                      macro_suffix(expectation.check), site.line);
  if (attempt.step != 0 && attempt.step < job.steps.size()) {
    return Failure{site.file, site.line,
                   fmt::format("step {} never ran{}", job.steps[attempt.step].name, why)};
  }

  std::vector<StackFrame> frames = attempt.crash.backtrace;
  if (frames.empty() && !expectation.values.empty()) {
    // A reset leaves no backtrace, so CHECK_RESETS has sent the distance to its function's caller.
    const auto distance = static_cast<Address>(integer_of(expectation.values.front()));
    for (const Address address : {expectation.site, expectation.site + distance})
      std::ranges::copy(debug_info_.frames_at(address - 2), std::back_inserter(frames));
    frames = tidy_backtrace(frames, "", false);
  }
  const bool is_in_setup = (job.is_scenario() && attempt.step == 0) ||
                           sites_.outer_function(expectation.site).starts_with("manx_0setup_") ||
                           (!frames.empty() && frames.back().function.starts_with("SETUP("));
  if (is_in_setup)
    return Failure{site.file, site.line, "it stands in a fixture, so the test never ran" + why};

  // It may stand in a helper, and then each caller up to the test may have checks left too.
  std::optional<FoundSite> later = sites_.find_check_after({"", site.file, site.line, expectation.site - 2});
  const auto own = std::ranges::find_if(
      frames, [&](const StackFrame& frame) { return frame.file == site.file && frame.line == site.line; });
  for (auto caller = own; !later && caller != frames.end() && ++caller != frames.end();)
    later = sites_.find_check_after(*caller);
  if (!later) return std::nullopt;
  return Failure{
      later->file, later->line,
      fmt::format("this check never ran{}{}{}", later->call.empty() ? "" : ": ", later->call, why)};
}

void Judge::judge(const Job& job, const Attempt& attempt, Result& result) {
  result.verdict = attempt.verdict();
  if (blames_test(result.verdict))
    result.step = attempt.failures.empty() ? attempt.step : attempt.failures[0].step;
  if (!attempt.output.empty()) result.output = attempt.output.text();
  for (const CheckEvent& event : attempt.failures) result.failures.push_back(failed_check(job, event));
  if (attempt.failure_count > attempt.failures.size()) {
    result.failures.back().message += fmt::format("\n    note      {} more failed checks are not shown",
                                                  attempt.failure_count - attempt.failures.size());
  }

  if (result.verdict == Verdict::fault || result.verdict == Verdict::timeout) {
    result.failures.push_back(crash_failure(job, attempt));
    result.backtrace = attempt.crash.backtrace;
  } else if (result.verdict == Verdict::error) {
    result.reason = printable(attempt.trouble);
  } else if (attempt.withdrawal && result.verdict != Verdict::fail) {
    result.reason = attempt.withdrawal->reason;
  } else if (result.verdict == Verdict::skip && attempt.skip->check == MANX_IS_ASSUME) {
    result.reason = fmt::format("the ASSUME on line {} does not hold",
                                sites_.find(attempt.skip->site, "", job.test).line);
  } else if (result.verdict == Verdict::skip) {
    result.reason = message_of(*attempt.skip, sites_.find(attempt.skip->site, "SKIP", job.test));
  } else if (attempt.report_bytes > Attempt::most_report_bytes) {
    result.failures.push_back(
        {std::string(job.test->file), job.test->line,
         fmt::format(
             "the test sent over {} MiB of measurements, golden data and coverage\n    next      split it",
             Attempt::most_report_bytes >> 20)});
  } else if (result.verdict == Verdict::fail && result.failures.empty()) {
    result.failures.push_back(failed_check(job, *attempt.expectation));
  } else if (attempt.crashed_as_expected()) {
    if (std::optional<Failure> failure = check_never_reached(job, attempt)) {
      result.verdict = Verdict::fail;
      result.failures.push_back(std::move(*failure));
    }
  }
}

std::string Judge::format_note(const CheckEvent& note) {
  // The macro adds one value at the end.
  const std::span<const Value> values(note.values.data(), std::max<size_t>(note.values.size(), 1) - 1);
  return manx::format_note(sites_.find(note.site, "NOTE", nullptr).literal, values);
}

}  // namespace manx
