#include "report/terminal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/result_text.hpp"
#include "support/ci_log.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

bool environment_wants_colour(bool is_terminal) {
  const std::string_view force = environment_value("CLICOLOR_FORCE");
  return environment_value("NO_COLOR").empty() && (is_terminal || (!force.empty() && force != "0"));
}

std::string figures_of_attempts(const Result& result) {
  FigureRanges ranges;
  ranges.add(result);
  return ranges.text(false);
}

bool went_wrong(const Result& result) {
  return blames_test(result.verdict) || result.verdict == Verdict::error;
}

// With HEAP nearly every test has that figure, whether or not anyone asked for it.
bool has_figures(const Result& result) {
  return std::ranges::any_of(result.measurements,
                             [](const Measurement& figure) { return figure.name != "heap"; });
}

}  // namespace

TerminalReport::TerminalReport(Console console, Style style, Rerun rerun)
    : console_(std::move(console)),
      style_(style),
      has_colour_(style.colour.value_or(environment_wants_colour(console_.is_terminal()))),
      rerun_(std::move(rerun)) {}

std::string TerminalReport::paint(std::string_view text, Colour colour) const {
  return has_colour_ ? fmt::format("\x1b[1;{}m{}\x1b[0m", static_cast<int>(colour), text) : std::string(text);
}

std::string TerminalReport::label(const Result& result) const {
  return labels_.size() > 1 ? fmt::format(" [{}]", labels_[result.image]) : "";
}

std::string TerminalReport::verdict_line(const Result& result) const {
  const Colour colour = result.verdict == Verdict::pass ? Colour::green
                        : blames_test(result.verdict)   ? Colour::red
                                                        : Colour::yellow;
  return fmt::format("{} {}{}{}{}\n", paint(fmt::format("{:<7}", name_of(result.verdict)), colour),
                     result.test, label(result), result.reason.empty() ? "" : ": ",
                     first_line(result.reason));
}

std::string TerminalReport::details(const Result& result) const {
  std::string text;
  if (went_wrong(result)) {
    text = failure_text(result, label(result), paint("error:", Colour::red));
  } else if (style_.verbose || !result.dialogue.empty() || has_figures(result) ||
             !result.expected_faults.empty()) {
    text = verdict_line(result);
  }
  text += indent(expected_faults_text(result), "    ") + indent(dialogue_text(result), "    ? ");
  if (style_.verbose || has_figures(result)) {
    const bool sums_up = result.attempts > 1 && !style_.verbose;
    text += indent(sums_up ? figures_of_attempts(result) : measurements_text(result), "    ");
  }
  return went_wrong(result) || style_.verbose ? text + indent(result.output, "    | ") : text;
}

void TerminalReport::on_start(const RunStart& start) {
  start_ = start;
  labels_ = image_labels(start.images);
  by_image_.resize(start.images.size());
  for (const ImageInfo& image : start.images) planned_ += image.planned;
  console_.print(properties_text(start));
  if (start.seed) console_.print(fmt::format("random with --seed {}\n", *start.seed));
}

void TerminalReport::on_result(const Result& result) {
  ++finished_;
  ++by_image_[result.image].counts[static_cast<size_t>(result.verdict)];
  rerun_.add(result);
  if (labels_.size() > 1) disagreements_.add(result);
  if (went_wrong(result)) ++failed_;

  // What a person answered is never left out.
  const bool stands_alone = style_.verbose || !result.dialogue.empty();
  if (stands_alone) console_.print(details(result));
  const auto texts = [&] {
    return Repeats::Texts{[&] { return stands_alone ? "" : details(result); },
                          [&] { return verdict_line(result); }};
  };
  if (result.verdict != Verdict::pass) {
    console_.print(repeats_.add_verdict(result, texts()));
  } else if (!stands_alone && (has_figures(result) || !result.expected_faults.empty())) {
    console_.print(repeats_.add_figures(result, texts()));
  }
}

void TerminalReport::on_problem(const Problem& problem) {
  console_.complain(problem_text(problem, start_.images));
}

void TerminalReport::on_waiting(std::string_view test) {
  console_.flush();
  if (!style_.wants_progress || !console_.is_progress_due()) return;
  console_.show_progress(finished_, planned_,
                         fmt::format("{}{}", failed_ != 0 ? fmt::format("{} failed  ", failed_) : "", test));
}

void TerminalReport::print_disagreements() {
  const std::vector<Disagreements::Test> tests = disagreements_.find();
  if (!tests.empty()) console_.print(paint("verdicts differ between platforms:", Colour::yellow) + '\n');
  for (const Disagreements::Test& test : tests) {
    std::vector<std::string> parts;
    for (const auto& [image, verdict] : test.verdicts)
      parts.push_back(fmt::format("{} on {}", name_of(verdict), labels_[image]));
    console_.print(fmt::format("  {}: {}\n", test.name, fmt::join(parts, ", ")));
  }
}

void TerminalReport::on_finish(const Summary& summary) {
  console_.print(repeats_.rest());
  if (failed_ != 0) console_.print("\n");
  console_.print(repeats_.summary());
  print_disagreements();
  const auto [repeats, only_failed] = rerun_.commands();
  if (!repeats.empty()) console_.print(fmt::format("to repeat what failed: {}\n", repeats));
  if (!only_failed.empty()) console_.print(fmt::format("to run only those tests: {}\n", only_failed));
  for (size_t index = 0; by_image_.size() > 1 && index < by_image_.size(); ++index) {
    console_.print(fmt::format("{} on {}: {}\n", shown_path(start_.images[index].path),
                               start_.images[index].board, tally(by_image_[index])));
  }
  console_.print(indent(shortfall(summary), ""));
  const std::string where = by_image_.size() == 1 ? " on " + start_.images[0].board : "";
  console_.print(
      fmt::format("{}{} in {:.2f} s\n",
                  paint(tally(summary), summary.exit_code == exit_passed ? Colour::green : Colour::red),
                  where, summary.seconds));
  console_.flush();
}

}  // namespace manx
