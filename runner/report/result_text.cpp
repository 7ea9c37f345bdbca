#include "report/result_text.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "support/text.hpp"

namespace manx {

std::string backtrace_text(const std::vector<StackFrame>& frames) {
  std::string text;
  for (size_t index = 0; index < frames.size();) {
    const std::string line = describe(frames[index]);
    size_t count = 1;
    while (index + count < frames.size() && describe(frames[index + count]) == line) ++count;
    text += count == 1 ? fmt::format("    {}\n", line) : fmt::format("    {}, {} times\n", line, count);
    index += count;
  }
  return text;
}

std::string failure_text(const Result& result, std::string_view label, std::string_view error_word) {
  std::string text;
  text.reserve(256);
  const auto add = [&](std::string_view file, int line, std::string_view message) {
    if (!file.empty()) text.append(shown_path(file)).append(":").append(std::to_string(line)).append(": ");
    text.append(error_word).append(" ").append(result.test).append(label).append(": ").append(message) +=
        '\n';
  };
  for (const Failure& failure : result.failures) add(failure.file, failure.line, failure.message);
  text += backtrace_text(result.backtrace);
  if (!result.reason.empty())
    add(result.file, result.line, fmt::format("{}: {}", name_of(result.verdict), result.reason));
  if (!result.physical_board.empty()) text.append("    on the board ").append(result.physical_board) += '\n';
  return text;
}

const Failure* main_failure(const Result& result) {
  if (result.failures.empty()) return nullptr;
  return is_crash(result.verdict) ? &result.failures.back() : &result.failures.front();
}

std::string headline(const Result& result) {
  const Failure* failure = main_failure(result);
  return std::string(first_line(failure != nullptr ? failure->message : result.reason));
}

std::string dialogue_text(const Result& result) {
  std::string text;
  for (const Exchange& exchange : result.dialogue) {
    text += on_one_line(fmt::format("{}{}{} ({}{}{})", exchange.question,
                                    exchange.answer.empty() ? "" : " -> ", exchange.answer, exchange.by,
                                    exchange.by.empty() ? "" : ", ", utc_text(exchange.time)));
    text += '\n';
  }
  return text;
}

std::string expected_faults_text(const Result& result) {
  std::string text;
  for (const Failure& fault : result.expected_faults)
    text += on_one_line(fmt::format("{}:{}: {}", shown_path(fault.file), fault.line, fault.message)) + '\n';
  return text;
}

std::string measurements_text(const Result& result) {
  std::string text;
  for (const Measurement& measurement : result.measurements) {
    const std::string limits = describe_limits(measurement);
    text += on_one_line(fmt::format("{} = {}{}", measurement.name, describe_value(measurement),
                                    limits.empty() ? "" : " (" + limits + ')')) +
            '\n';
  }
  return text;
}

std::string tags_text(const Result& result) {
  std::string text;
  for (const std::string_view tag : result.tags)
    text.append(text.empty() ? "@" : " @").append(printable(tag));
  return text;
}

std::string properties_text(const RunStart& start) {
  std::string text;
  for (const auto& [key, value] : start.properties)
    text += on_one_line(fmt::format("property {}={}", key, value)) + '\n';
  return text;
}

std::string problem_text(const Problem& problem, const std::vector<ImageInfo>& images) {
  return problem.image ? images[*problem.image].path + ": " + problem.message : problem.message;
}

size_t count_results(const Summary& summary) {
  return std::reduce(summary.counts.begin(), summary.counts.end());
}

size_t count_wrong(const Summary& summary) {
  return count_results(summary) - summary.count(Verdict::pass) - summary.count(Verdict::skip);
}

std::string tally(const Summary& summary) {
  constexpr std::pair<Verdict, std::string_view> rarer[] = {
      {Verdict::fault, "faulted"}, {Verdict::timeout, "timed out"}, {Verdict::flaky, "flaky"},
      {Verdict::skip, "skipped"},  {Verdict::error, "in error"},    {Verdict::not_run, "not run"}};
  std::string text =
      fmt::format("{} passed, {} failed", summary.count(Verdict::pass), summary.count(Verdict::fail));
  for (const auto& [verdict, words] : rarer) {
    if (summary.count(verdict) != 0) text += fmt::format(", {} {}", summary.count(verdict), words);
  }
  return text;
}

std::string_view shortfall(const Summary& summary) {
  if (summary.exit_code == exit_interrupted) return "the run was interrupted";
  if (summary.exit_code == exit_usage) return "the command was refused";
  if (summary.exit_code == exit_rig) return "the results are not complete";
  if (summary.exit_code == exit_failed && count_wrong(summary) == 0)
    return "the trace of requirements failed";
  if (summary.exit_code != exit_nothing_ran) return "";
  if (count_results(summary) == 0) return "nothing ran: no test was selected";
  return count_wrong(summary) == 0 ? "nothing ran: every test was skipped" : "nothing ran to its end";
}

std::vector<std::string> image_labels(const std::vector<ImageInfo>& images) {
  std::map<std::string_view, int> boards;
  std::map<std::string_view, int> paths;
  for (const ImageInfo& image : images) {
    ++boards[image.board];
    ++paths[image.path];
  }
  std::vector<std::string> labels;
  labels.reserve(images.size());
  for (const ImageInfo& image : images) {
    const std::string path(shown_path(image.path));
    labels.push_back(boards[image.board] == 1 ? image.board
                     : paths[image.path] == 1 ? path
                                              : path + " on " + image.board);
  }
  return labels;
}

std::string utc_text(std::chrono::system_clock::time_point time) {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(time));
}

std::string on_one_line(std::string_view text, std::string_view separator) {
  if (!contains(text, "\n")) return std::string(text);
  std::string line;
  for (const std::string_view piece : split(text, "\n"))
    line.append(line.empty() ? "" : separator).append(trim(piece));
  return line;
}

}  // namespace manx
