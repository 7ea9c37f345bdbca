#include "report/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "report/result_text.hpp"
#include "support/output_file.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

using namespace std::chrono_literals;

constexpr size_t most_listed = 50;
constexpr std::string_view erase_line = "\r\x1b[K";

constexpr std::array<std::string_view, verdict_names.size()> past_tense = {
    "passed", "skipped", "failed", "faulted", "timed out", "flaky", "in error", "not run"};

bool is_set(const char* variable) {
  const char* value = getenv(variable);
  return value != nullptr && *value != 0;
}

bool is_capable_terminal() {
  return isatty(STDOUT_FILENO) != 0 && !(is_set("TERM") && getenv("TERM") == std::string_view("dumb"));
}

size_t terminal_width() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

}  // namespace

TerminalReport::TerminalReport(bool verbose, bool wants_progress, Rerun rerun)
    : verbose_(verbose),
      wants_progress_(wants_progress),
      is_terminal_(is_capable_terminal()),
      has_colour_(!is_set("NO_COLOR") && (is_terminal_ || is_set("CLICOLOR_FORCE"))),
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
                     result.reason.substr(0, result.reason.find('\n')));
}

// A closed pipe must not stop the run: the other reports and the exit code still count.
void TerminalReport::flush() {
  if (unwritten_.empty()) return;
  if (std::exchange(shows_progress_, false)) unwritten_.insert(0, erase_line);
  write_all(STDOUT_FILENO, unwritten_);
  unwritten_.clear();
}

void TerminalReport::on_start(const RunStart& start) {
  start_ = start;
  labels_ = image_labels(start.images);
  by_image_.resize(start.images.size());
  for (const ImageInfo& image : start.images) planned_ += image.planned;
  last_progress_ = Clock::now();
  if (start.seed) unwritten_ += fmt::format("shuffled with --seed {}\n", *start.seed);
}

void TerminalReport::on_result(const Result& result) {
  ++finished_;
  ++by_image_[result.image].counts[static_cast<size_t>(result.verdict)];
  rerun_.add(result);
  if (labels_.size() > 1) disagreements_.add(result);

  const bool went_wrong = blames_test(result.verdict) || result.verdict == Verdict::error;
  if (went_wrong) {
    ++failed_;
    unwritten_ += failure_text(result, label(result), paint("error:", Colour::red));
  } else if (verbose_) {
    unwritten_ += verdict_line(result);
  }
  if (went_wrong || verbose_) unwritten_ += indent(result.output, "    | ");

  if (result.verdict == Verdict::pass) return;
  // Skips and tests not reached leave room for the failures.
  if (listed_.size() < (went_wrong ? most_listed : most_listed / 5)) {
    listed_.push_back(verdict_line(result));
  } else {
    ++unlisted_;
  }
}

void TerminalReport::on_problem(const Problem& problem) {
  unwritten_ += is_terminal_ ? erase_line : "";
  flush();
  const std::string prefix = problem.image ? start_.images[*problem.image].path + ": " : "";
  write_all(STDERR_FILENO, fmt::format("{}{}\n", prefix, problem.message));
}

void TerminalReport::on_waiting(std::string_view test) {
  flush();
  const Instant now = Clock::now();
  if (!wants_progress_ || now - last_progress_ < (is_terminal_ ? 50ms : 10s)) return;
  last_progress_ = now;
  std::string line = fmt::format("[{}/{}] {}{}", finished_, planned_,
                                 failed_ != 0 ? fmt::format("{} failed  ", failed_) : "", test);
  if (is_terminal_) {
    // Cut before any character that is not one column wide.
    line.erase(std::ranges::find_if(line, [](char c) { return c < ' ' || c > '~'; }), line.end());
    write_all(STDOUT_FILENO, std::string(erase_line) + line.substr(0, terminal_width() - 1));
    shows_progress_ = true;
  } else {
    write_all(STDOUT_FILENO, line + '\n');
  }
}

std::string TerminalReport::tally(const Summary& summary) const {
  std::string text =
      fmt::format("{} passed, {} failed", summary.count(Verdict::pass), summary.count(Verdict::fail));
  for (const Verdict verdict :
       {Verdict::fault, Verdict::timeout, Verdict::flaky, Verdict::skip, Verdict::error, Verdict::not_run}) {
    if (summary.count(verdict) != 0)
      text += fmt::format(", {} {}", summary.count(verdict), past_tense[static_cast<size_t>(verdict)]);
  }
  return text;
}

void TerminalReport::print_disagreements() {
  const std::vector<Disagreements::Test> tests = disagreements_.find();
  if (!tests.empty()) unwritten_ += paint("verdicts differ between platforms:", Colour::yellow) + '\n';
  for (const Disagreements::Test& test : tests) {
    std::vector<std::string> parts;
    for (const auto& [image, verdict] : test.verdicts)
      parts.push_back(fmt::format("{} on {}", name_of(verdict), labels_[image]));
    unwritten_ += fmt::format("  {}: {}\n", test.name, fmt::join(parts, ", "));
  }
}

void TerminalReport::on_finish(const Summary& summary) {
  if (failed_ != 0) unwritten_ += '\n';
  for (const std::string& line : listed_) unwritten_ += line;
  if (unlisted_ != 0) unwritten_ += fmt::format("... and {} more that did not pass\n", unlisted_);
  print_disagreements();
  if (const std::string command = rerun_.command(start_.images); !command.empty())
    unwritten_ += fmt::format("to repeat what failed: {}\n", command);
  for (size_t index = 0; by_image_.size() > 1 && index < by_image_.size(); ++index) {
    unwritten_ += fmt::format("{} on {}: {}\n", shown_path(start_.images[index].path),
                              start_.images[index].board, tally(by_image_[index]));
  }
  if (summary.exit_code == exit_interrupted) unwritten_ += "the run was interrupted\n";
  if (summary.exit_code == exit_nothing_ran)
    unwritten_ +=
        finished_ == 0 ? "nothing ran: no test was selected\n" : "nothing ran: every test was skipped\n";
  const std::string where = by_image_.size() == 1 ? " on " + start_.images[0].board : "";
  unwritten_ +=
      fmt::format("{}{} in {:.2f} s\n",
                  paint(tally(summary), summary.exit_code == exit_passed ? Colour::green : Colour::red),
                  where, summary.seconds);
  flush();
}

}  // namespace manx
