#include "report/tap.hpp"

#include <fmt/format.h>

#include "report/result_text.hpp"
#include "support/ci_log.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

// `prove` reads only part of YAML: short quoted strings on one line are safe. The rest goes into comments.
std::string yaml_block(const Result& result) {
  const Failure* failure = main_failure(result);
  return fmt::format("  ---\n  message: {}\n  severity: {}\n  at:\n    file: {}\n    line: {}\n  ...\n",
                     quote(abridge(headline(result))), name_of(result.verdict),
                     quote(shown_path(failure != nullptr ? failure->file : result.file)),
                     failure != nullptr ? failure->line : result.line);
}

}  // namespace

void TapReport::on_start(const RunStart& start) {
  images_ = start.images;
  labels_ = image_labels(images_);
  unwritten_ = "TAP version 13\n" + indent(properties_text(start), "# ");
  if (start.seed) unwritten_ += fmt::format("# random with --seed {}\n", *start.seed);
}

// A bare "# TODO" in a name would excuse its failure.
void TapReport::add_name(std::string_view name) {
  for (const char c : name) {
    if (c == '#' || c == '\\') unwritten_ += '\\';
    unwritten_ += c == '\n' ? ' ' : c;
  }
}

void TapReport::on_result(const Result& result) {
  const bool is_ok = result.verdict == Verdict::pass || result.verdict == Verdict::skip;
  has_failed_ |= !is_ok;
  unwritten_.append(is_ok ? "ok " : "not ok ").append(std::to_string(++count_)).append(" - ");
  add_name(result.test);
  if (labels_.size() > 1) add_name(" [" + labels_[result.image] + ']');
  if (result.verdict == Verdict::skip) unwritten_ += " # SKIP " + on_one_line(result.reason);
  unwritten_ += '\n';
  if (!is_ok) unwritten_.append(yaml_block(result)).append(indent(failure_text(result), "# "));
  if (!result.expected_faults.empty()) unwritten_ += indent(expected_faults_text(result), "# ");
  if (!result.measurements.empty()) unwritten_ += indent(measurements_text(result), "# ");
  unwritten_.append(indent(dialogue_text(result), "# ? ")).append(indent(result.output, "# | "));
  if (unwritten_.size() >= write_size) flush();
}

void TapReport::on_problem(const Problem& problem) {
  unwritten_ += indent(problem_text(problem, images_), "# ");
}

void TapReport::on_waiting(std::string_view /*test*/) { flush(); }

void TapReport::flush() {
  defuse_commands(unwritten_);
  file_.write(unwritten_);
  unwritten_.clear();
}

// The plan comes last, since a crash outside any test adds a result.
void TapReport::on_finish(const Summary& summary) {
  if (summary.exit_code != exit_passed && !has_failed_)
    unwritten_ += fmt::format("Bail out! {}\n", shortfall(summary));
  unwritten_ += fmt::format("1..{}\n", count_);
  flush();
  file_.commit();
}

}  // namespace manx
