#include "tools/mutate/source/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "support/shown_path.hpp"
#include "support/text.hpp"

namespace manx::mutate {
namespace {

std::string without_blanks(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept, [](char c) { return c == ' ' || c == '\t'; });
  return kept;
}

bool take_word(std::string_view& text, std::string_view word) {
  if (lower_case(text.substr(0, word.size())) != word) return false;
  text = trim(text.substr(word.size()));
  return true;
}

// The places of the first and the end.
std::pair<size_t, size_t> mutants_on_line(const Survey& survey, const Mark& mark) {
  const SourceText& text = survey.files.at(mark.file).text;
  const auto [first, end] = std::ranges::equal_range(
      survey.mutants, std::pair(std::string_view(mark.file), mark.code_line), {}, [&](const Mutant& mutant) {
        return std::pair(std::string_view(mutant.file),
                         mutant.file == mark.file ? text.line_of(mutant.range.begin) : 0);
      });
  return {first - survey.mutants.begin(), end - survey.mutants.begin()};
}

int line_of_code(const SourceFile& file, size_t index) {
  const Range comment = file.comments[index];
  if (!trim(file.text.start_of_line(comment.begin)).empty()) return file.text.line_of(comment.begin);
  for (;; ++index) {
    const size_t next = file.text.bytes().find_first_not_of(" \t\r\n\\", file.comments[index].end);
    if (index + 1 == file.comments.size() || file.comments[index + 1].begin != next)
      return file.text.line_of(next);
  }
}

void refuse_unfitting(const Mark& mark, const Survey& survey) {
  const auto [first, end] = mutants_on_line(survey, mark);
  std::string offered;
  for (const Mutant& mutant : std::span(survey.mutants).subspan(first, end - first)) {
    if (without_blanks(mutant.replacement) == mark.text.change) return;
    offered += fmt::format("{}`{}`", offered.empty() ? "name one of " : ", ", trim(mutant.replacement));
  }
  throw InputError(
      {shown_path(mark.file), mark.line}, fmt::format("line {} has no such mutant", mark.code_line),
      offered.empty() ? "put the mark on the line where the mutant begins, or above it" : offered);
}

}  // namespace

std::optional<MarkText> parse_mark(std::string_view comment, Place place) {
  if (comment.starts_with("/*") && comment.size() >= 4 && comment.ends_with("*/")) comment.remove_suffix(2);
  std::string_view text = trim(comment.substr(std::min(comment.find_first_not_of("/*!"), comment.size())));
  if (!take_word(text, "manx:") || !take_word(text, "equivalent")) return std::nullopt;
  const size_t close = text.starts_with('`') ? text.find('`', 1) : npos;
  std::string_view reason = close != npos ? trim(text.substr(close + 1)) : "";
  if (!take_word(reason, "because") || reason.empty()) {
    throw InputError(place, "the mark must give the mutant's new text and a reason",
                     "write it like: manx: equivalent `i != n` because i never passes n");
  }
  return MarkText{without_blanks(text.substr(1, close - 1)), printable(reason)};
}

std::vector<Mark> read_marks(const Survey& survey) {
  std::vector<Mark> marks;
  for (const auto& [path, file] : survey.files) {
    for (size_t index = 0; index < file.comments.size() && !file.holds_tests && file.is_in_image; ++index) {
      const int line = file.text.line_of(file.comments[index].begin);
      std::optional<MarkText> text =
          parse_mark(file.comments[index].in(file.text.bytes()), {shown_path(path), line});
      if (!text) continue;
      Mark mark{path, line, line_of_code(file, index), std::move(*text)};
      const auto [first, end] = mutants_on_line(survey, mark);
      // It is for another configuration.
      if (first == end && !file.unused_lines.empty()) continue;
      refuse_unfitting(mark, survey);
      marks.push_back(std::move(mark));
    }
  }
  return marks;
}

std::string apply_marks(const std::vector<Mark>& marks, Survey& survey) {
  std::string errors;
  for (const Mark& mark : marks) {
    const auto [first, end] = mutants_on_line(survey, mark);
    const Mutant* detected = nullptr;
    bool has_use = false;
    for (Mutant& mutant : std::span(survey.mutants).subspan(first, end - first)) {
      if (without_blanks(mutant.replacement) != mark.text.change || mutant.mutator == Mutator::unread)
        continue;
      is_detected(mutant.fate) ? void(detected = &mutant) : void(has_use = true);
      if (mutant.fate != Fate::survived && mutant.fate != Fate::not_reached) continue;
      mutant.fate = Fate::equivalent;
      mutant.reason = mark.text.reason;
      // Another with the same new text needs a mark of its own.
      break;
    }
    if (detected == nullptr || has_use) continue;
    errors += diagnostic({shown_path(mark.file), mark.line}, "error",
                         "the mutant is marked equivalent, but " + detected->reason, "remove the mark") +
              '\n';
  }
  return errors;
}

}  // namespace manx::mutate
