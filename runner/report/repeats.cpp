#include "report/repeats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "report/result_text.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

constexpr size_t max_shown_failures = 3;
constexpr size_t max_shown_figures = 10;
constexpr size_t max_listed = 50;

// Failures have one cause if the same checks failed, whatever their values were. Figures belong together if
// they come from the cases of one test.
std::string cause_of(const Result& result) {
  std::string cause = fmt::format("{} {} {}", result.image, name_of(result.verdict), result.reason);
  if (result.verdict == Verdict::pass) return fmt::format("{}\n{}:{}", cause, result.file, result.line);
  std::string last;
  for (const Failure& failure : result.failures) {
    std::string check = fmt::format("\n{}:{} {}", failure.file, failure.line, first_line(failure.message));
    if (check != last) cause += last = std::move(check);
  }
  return cause;
}

}  // namespace

void FigureRanges::add(const Result& result) {
  for (const Measurement& figure : result.measurements) {
    const auto [place, is_new] = places_.try_emplace(figure.name, ranges_.size());
    Range& range = is_new ? ranges_.emplace_back() : ranges_[place->second];
    ++range.count;
    if (is_new || figure.value < range.least.value) range.least = figure;
    if (is_new || figure.value >= range.most.value) {
      range.most = figure;
      range.highest_test = result.test;
    }
  }
}

std::string FigureRanges::text(bool names_highest) const {
  std::string text;
  for (const auto& [least, most, highest_test, count] : ranges_) {
    const bool varies = least.value != most.value;
    const std::string limits = describe_limits(most);
    text += on_one_line(fmt::format("{} = {}{}{}, measured {}{}", most.name,
                                    varies ? describe_value(least) + " to " : "", describe_value(most),
                                    limits.empty() ? "" : " (" + limits + ')', count_of(count, "time"),
                                    varies && names_highest ? ", highest in " + highest_test : "")) +
            '\n';
  }
  return text;
}

bool Repeats::Group::is_large() const {
  return count > (verdict == Verdict::pass ? max_shown_figures : max_shown_failures);
}

Repeats::Group& Repeats::group_of(const Result& result) {
  Group*& group = by_cause_[cause_of(result)];
  if (group != nullptr) return *group;
  group = &groups_.emplace_back(Group{.verdict = result.verdict});
  if (const Failure* failure = main_failure(result); failure != nullptr && !failure->file.empty())
    group->place = fmt::format("{}:{}: ", shown_path(failure->file), failure->line);
  return *group;
}

std::string Repeats::take(Group& group, const Result& result, const Texts& texts) {
  ++group.count;
  if (group.is_large()) return "";
  group.names.emplace_back(result.test);
  group.verdicts.push_back(texts.verdict());
  if (group.count == 1) return texts.details();
  group.held += texts.details();
  return "";
}

std::string Repeats::add_verdict(const Result& result, const Texts& texts) {
  return take(group_of(result), result, texts);
}

std::string Repeats::add_figures(const Result& result, const Texts& texts) {
  Group& group = group_of(result);
  group.figures.add(result);
  // The cases of a test come in a row, so a few of them can be shown before the next test is.
  Group* last = std::exchange(last_figures_[result.image], &group);
  const bool has_ended = last != nullptr && last != &group && !last->is_large();
  const std::string earlier = has_ended ? std::exchange(last->held, "") : "";
  return earlier + take(group, result, texts);
}

std::string Repeats::rest() const {
  std::string text;
  for (const Group& group : groups_) {
    if (!group.is_large()) {
      text += group.held;
    } else if (group.verdict == Verdict::pass) {
      text += fmt::format("{} and {} more, {} in all; -v shows each\n{}", trim(group.verdicts.front()),
                          group.count - 1, group.count, indent(group.figures.text(true), "    "));
    } else if (!group.held.empty()) {
      text +=
          fmt::format("{}note: {} tests went wrong in this way: {} and {} more; -v shows each\n", group.place,
                      group.count, fmt::join(group.names, ", "), group.count - group.names.size());
    }
  }
  return text;
}

std::string Repeats::summary() const {
  std::string text;
  size_t listed = 0;
  size_t unlisted = 0;
  for (const Group& group : groups_) {
    if (group.verdict == Verdict::pass) continue;
    // Skips and tests not reached leave room for the failures.
    const bool went_wrong = blames_test(group.verdict) || group.verdict == Verdict::error;
    if (listed >= (went_wrong ? max_listed : max_listed / 5)) {
      unlisted += group.count;
    } else if (group.is_large()) {
      text += fmt::format("{} (and {} more like it)\n", trim(group.verdicts.front()), group.count - 1);
      ++listed;
    } else {
      for (const std::string& line : group.verdicts) text += line;
      listed += group.count;
    }
  }
  return unlisted == 0 ? text : fmt::format("{}... and {} more that did not pass\n", text, unlisted);
}

}  // namespace manx
