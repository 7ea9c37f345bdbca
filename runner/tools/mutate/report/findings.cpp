#include "tools/mutate/report/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace manx::mutate {

Score::Score(std::span<const Mutant> mutants) {
  for (const Mutant& mutant : mutants) {
    ++counts_[static_cast<size_t>(mutant.fate)];
    if (is_in_score(mutant.fate)) ++counted_;
    if (is_detected(mutant.fate)) ++detected_;
  }
}

bool Score::is_below(double percent) const {
  return 100.0 * static_cast<double>(detected_) < percent * static_cast<double>(counted_);
}

std::string Score::percent() const {
  if (counted_ == 0) return "none";
  const size_t tenths = 1000 * detected_ / counted_;
  return tenths % 10 == 0 ? fmt::format("{}%", tenths / 10) : fmt::format("{}.{}%", tenths / 10, tenths % 10);
}

std::string Score::tally() const {
  std::string text;
  for (const Fate fate : {Fate::killed, Fate::timed_out, Fate::survived, Fate::not_reached, Fate::undecided,
                          Fate::not_run, Fate::equivalent, Fate::invalid}) {
    if (const size_t count = counts_[static_cast<size_t>(fate)]; count != 0)
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name_of(fate));
  }
  return text;
}

std::string_view name_of(Fate fate) {
  constexpr std::array names{"not run",     "killed",    "timed out",  "survived",
                             "not reached", "undecided", "equivalent", "invalid"};
  return names[static_cast<size_t>(fate)];
}

std::span<const Mutant> mutants_of_file(const Survey& survey, const std::string& path) {
  return std::ranges::equal_range(survey.mutants, path, {}, &Mutant::file);
}

int column_of(const SourceText& text, size_t offset) {
  const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80; };
  return 1 + static_cast<int>(std::ranges::count_if(text.start_of_line(offset), starts_character));
}

std::string change_text(const Mutant& mutant, const SourceFile& file) {
  std::string code;
  size_t copied = mutant.range.begin;
  for (auto comment = std::ranges::lower_bound(file.comments, Range{copied, copied});
       comment != file.comments.end() && mutant.range.holds(*comment); ++comment)
    code += Range{std::exchange(copied, comment->end), comment->begin}.in(file.text.bytes());
  code = printable(code.append(Range{copied, mutant.range.end}.in(file.text.bytes())));
  const std::string original = abridge(fmt::format("{}", fmt::join(split(code, " \t\n"), " ")));
  if (mutant.mutator == Mutator::unread) return "this code is not mutated";
  if (mutant.replacement == "(void)0" || mutant.replacement == "{}")
    return fmt::format("`{}` is removed", original);
  return fmt::format("`{}` becomes `{}`", original, printable(trim(mutant.replacement)));
}

std::string omission_text(const SourceFile& file) {
  if (file.holds_tests) return "it holds tests, checks or fakes, so it is not mutated";
  if (file.unused_lines.empty()) return "";
  return fmt::format("an #if leaves out {}, from line {}, which the score does not cover",
                     count_of(file.unused_lines.size(), "line") + " of code", file.unused_lines.front());
}

}  // namespace manx::mutate
