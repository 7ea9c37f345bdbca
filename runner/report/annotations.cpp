#include "report/annotations.hpp"

#include <fmt/format.h>

#include "report/result_text.hpp"
#include "support/ci_log.hpp"
#include "support/text.hpp"
#include "system/output_file.hpp"

namespace manx {
namespace {

// GitHub shows no more for a job.
constexpr size_t max_annotations = 50;
// It shows only 10 for a step, so one test must not use them up.
constexpr size_t max_of_one_test = 3;

std::string encode(std::string_view text, std::string_view special) {
  std::string encoded;
  for (const char c : text) {
    encoded += contains(special, {&c, 1}) ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return encoded;
}

std::string as_workflow_message(std::string_view text) { return encode(trim(text), "%\r\n"); }
std::string as_property(std::string_view text) { return encode(text, "%\r\n:,"); }

}  // namespace

void AnnotationsReport::annotate(std::string_view file, int line, std::string_view title,
                                 std::string_view message) {
  if (++count_ > max_annotations) return;
  std::string command = "error ";
  if (!file.empty()) command += fmt::format("file={},", as_property(repository_path(file)));
  if (line > 0) command += fmt::format("line={},", line);
  command += fmt::format("title={}::{}\n", as_property(title), as_workflow_message(message));
  defuse_commands(command);
  write_all(descriptor_, "::" + command);
}

void AnnotationsReport::on_start(const RunStart& start) {
  images_ = start.images;
  labels_ = image_labels(images_);
}

void AnnotationsReport::on_result(const Result& result) {
  if (count_ >= max_annotations || !(blames_test(result.verdict) || result.verdict == Verdict::error)) return;
  const std::string title =
      fmt::format("{} [{}]: {}", result.test, labels_[result.image], name_of(result.verdict));
  const Failure* main = main_failure(result);
  if (main == nullptr) return annotate(result.file, result.line, title, result.reason);
  annotate(main->file, main->line, title,
           main->message + '\n' + backtrace_text(result.backtrace) + dialogue_text(result) + result.reason);
  size_t count = 1;
  int last_line = main->line;
  for (const Failure& failure : result.failures) {
    // A check in a loop fails on one line many times.
    if (failure.line == main->line || std::exchange(last_line, failure.line) == failure.line) continue;
    if (++count <= max_of_one_test) annotate(failure.file, failure.line, title, failure.message);
  }
}

void AnnotationsReport::on_problem(const Problem& problem) {
  annotate("", 0, "Manx", problem_text(problem, images_));
}

void AnnotationsReport::on_finish(const Summary& summary) {
  if (count_ == 0 && summary.exit_code != exit_passed) annotate("", 0, "Manx", shortfall(summary));
}

}  // namespace manx
