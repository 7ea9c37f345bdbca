#include "frameworks/unity/unity_lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frameworks/unity/suite_name.hpp"
#include "report/result_text.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

// A suite that is named after its file is Unity's, and Unity prints only the function.
std::string_view own_name(const Result& result) {
  const bool is_unitys = !result.suite.empty() && result.suite == suite_for_file(std::string(result.file)) &&
                         result.test.size() > result.suite.size() && result.test[result.suite.size()] == '.';
  return is_unitys ? result.test.substr(result.suite.size() + 1) : result.test;
}

// PlatformIO passes over a line whose name has a space, and would miss the failure.
std::string without_spaces(std::string_view name) {
  std::string text;
  for (const char c : name) {
    const bool is_space = c == ' ' || c == '\t' || c == '\n';
    if (!is_space || !text.ends_with(',')) text += is_space ? '_' : c;
  }
  return text;
}

std::string status_of(const Result& result) {
  if (result.verdict == Verdict::pass) return "PASS";
  if (result.verdict == Verdict::skip)
    return result.reason.empty() ? "IGNORE" : "IGNORE: " + on_one_line(result.reason);
  const Failure* failure = main_failure(result);
  const std::string kind =
      result.verdict == Verdict::fail ? "" : fmt::format("{}: ", name_of(result.verdict));
  return "FAIL: " + kind + on_one_line(failure != nullptr ? failure->message : result.reason, "; ");
}

}  // namespace

void UnityLinesReport::on_start(const RunStart& start) {
  images_ = start.images;
  has_several_boards_ =
      std::ranges::any_of(images_, [&](const ImageInfo& image) { return image.board != images_[0].board; });
  console_.print(properties_text(start));
  if (start.seed) console_.print(fmt::format("random with --seed {}\n", *start.seed));
}

void UnityLinesReport::on_result(const Result& result) {
  const ImageInfo& image = images_[result.image];
  std::string name = without_spaces(own_name(result));
  if (has_several_boards_) name += '@' + without_spaces(image.board);
  const auto start_of_line = [&](std::string_view file, int line) {
    return fmt::format("{}:{}:{}:", shown_path(file.empty() ? image.path : file), line, name);
  };

  console_.print(indent(result.output, ""));
  if (!result.dialogue.empty())
    console_.print(indent(dialogue_text(result), start_of_line(result.file, result.line) + "INFO: "));
  // Scripts count the result lines, so a test's other failures are only messages.
  const Failure* main = main_failure(result);
  for (const Failure& failure : result.failures) {
    if (&failure != main)
      console_.print(start_of_line(failure.file, failure.line) +
                     "INFO: " + on_one_line(failure.message, "; ") + '\n');
  }
  console_.print(
      (main != nullptr ? start_of_line(main->file, main->line) : start_of_line(result.file, result.line)) +
      status_of(result) + '\n');
}

void UnityLinesReport::on_finish(const Summary& summary) {
  console_.print(indent(shortfall(summary), ""));
  console_.print(fmt::format("\n-----------------------\n{} Tests {} Failures {} Ignored \n{}\n",
                             count_results(summary), count_wrong(summary), summary.count(Verdict::skip),
                             summary.exit_code == exit_passed ? "OK" : "FAIL"));
  console_.flush();
}

}  // namespace manx
