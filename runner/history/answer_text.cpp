// answer_text.cpp: the answers of questions.hpp, in words.
#include <fmt/chrono.h>

#include <algorithm>
#include <cmath>

#include "history/questions.hpp"
#include "support/text.hpp"

namespace manx::history {

std::string Run::time_text() const {
  constexpr int64_t last_second = 253'402'300'799;  // of the year 9999
  return fmt::format("{:%F %R}", fmt::gmtime(std::clamp<int64_t>(started, 0, last_second)));
}

std::string Run::short_revision() const {
  const size_t digits = std::min(revision.find_first_not_of("0123456789abcdef"), revision.size());
  return digits >= 40 ? revision.substr(0, 10) + revision.substr(digits) : revision;
}

std::string Run::description() const {
  if (revision.empty()) return fmt::format("run {} ({})", id, time_text());
  return fmt::format("commit {} (run {}, {})", short_revision(), id, time_text());
}

std::string_view Run::outcome() const {
  if (!exit_code) return "not finished";
  if (exit_code == exit_passed) return "passed";
  if (exit_code == exit_failed) return "failed";
  if (exit_code == exit_usage) return "bad input";
  if (exit_code == exit_interrupted) return "interrupted";
  return exit_code == exit_nothing_ran ? "nothing ran" : "rig trouble";
}

std::string Run::caveat() const {
  // A farm's failed build is itself listed as failing.
  if (exit_code == exit_passed || (exit_code == exit_failed && (has_results || by_farm))) return "";
  return fmt::format("the latest run, {}, {}, so a verdict here may be an earlier run's", id,
                     !exit_code ? "is under way or was killed"
                     : exit_code == exit_failed
                         ? "failed before any test ran"
                         : fmt::format("ended with exit code {} ({})", *exit_code, outcome()));
}

std::string Subject::where() const {
  return fmt::format("{} ({}{}{})", platform, build, build.empty() ? "" : ": ", path);
}

std::string Subject::title() const {
  return is_build() ? fmt::format("the build {} for {}", build, platform) : test + " on " + where();
}

std::string Breakage::description() const {
  const std::string past = last_pass          ? "it last passed at " + last_pass->description()
                           : flaky_count != 0 ? "it has passed some attempts, but never all those of a run"
                                              : "it has never passed";
  return fmt::format("{} since {}, in {}; {}", flaky_count == run_count ? "is flaky" : "fails",
                     since.description(), count_of(run_count, "run"), past);
}

std::string Point::description(std::string_view unit) const {
  std::string text = figure_text(mean, unit);
  if (least != most) text += fmt::format(" (from {} to {})", figure_text(least), figure_text(most));
  if (!low && !high) return text;
  return text + (is_outside() ? ", OUTSIDE its limits: " : ", limits: ") +
         describe_limits({.low = low, .high = high});
}

std::string figure_text(double value, std::string_view unit) {
  return fmt::format("{:.{}g}{}{}", value, std::abs(value) < 1e6 ? 7 : 15, unit.empty() ? "" : " ", unit);
}

}  // namespace manx::history
