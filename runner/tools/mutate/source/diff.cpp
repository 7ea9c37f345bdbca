#include "tools/mutate/source/diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <optional>
#include <set>

#include "support/error.hpp"
#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "tools/clang/real_path.hpp"

namespace manx::mutate {
namespace {

struct HunkSide {
  int line = 0;
  int count = 1;
};

// "-12,3" or "+12".
std::optional<HunkSide> read_side(std::string_view word, char sign) {
  constexpr int max_line = 1 << 28;
  if (!word.starts_with(sign)) return std::nullopt;
  HunkSide side;
  auto read = std::from_chars(word.begin() + 1, word.end(), side.line);
  if (read.ec == std::errc() && read.ptr != word.end() && *read.ptr == ',')
    read = std::from_chars(read.ptr + 1, word.end(), side.count);
  const bool is_whole = read.ec == std::errc() && read.ptr == word.end();
  return is_whole && std::min(side.line, side.count) >= 0 && std::max(side.line, side.count) < max_line
             ? std::optional(side)
             : std::nullopt;
}

// A time may follow it, and Git quotes unusual ones.
std::string read_name(std::string_view text) {
  text = text.substr(0, text.find('\t'));
  return unquote(text).value_or(std::string(text));
}

// Git puts a folder such as b/ before each name, and the diff may have been made in any folder above the
// file.
size_t closeness(const std::string& name, const std::string& path) {
  const std::string rest = name.substr(name.find('/') + 1);
  if (clang::real_path(name) == path || clang::real_path(rest) == path) return npos;
  for (const std::string& end : {name, rest}) {
    if (path.ends_with('/' + std::filesystem::path(end).lexically_normal().string())) return end.size();
  }
  return 0;
}

std::string_view bare_line(std::string_view line) {
  return trim(line.starts_with("\xef\xbb\xbf") ? line.substr(3) : line);
}

}  // namespace

AddedLines parse_diff(std::string_view text, std::string_view name) {
  AddedLines added;
  std::map<int, std::string>* file = nullptr;
  HunkSide before{0, 0};
  HunkSide after{0, 0};
  int number = 0;
  const auto damaged = [&](std::string_view cause) {
    return InputError({name, number}, cause, "give the output of 'git diff --no-color' or 'diff -u'");
  };
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  bool has_header = trim(text).empty();
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    ++number;
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (before.count != 0 || after.count != 0) {
      // An editor may have dropped the blank before an empty line.
      const char sign = line.empty() ? ' ' : line[0];
      if (sign == ' ' || sign == '-') --before.count;
      if (sign == '+') (*file)[after.line] = line.substr(1);
      if (sign == ' ' || sign == '+') after = {after.line + 1, after.count - 1};
      if (!contains(" +-\\", {&sign, 1}) || before.count < 0 || after.count < 0)
        throw damaged("the hunk does not have the lines that its header counts");
    } else if (line.starts_with("+++ ")) {
      file = &added[read_name(line.substr(4))];
    } else if (line.starts_with("@@")) {
      const std::vector<std::string_view> words = split(line, " ");
      const auto old_side = words.size() > 2 ? read_side(words[1], '-') : std::nullopt;
      const auto new_side = words.size() > 2 ? read_side(words[2], '+') : std::nullopt;
      if (file == nullptr || !old_side || !new_side)
        throw damaged("this is not the header of a unified diff's hunk");
      before = *old_side;
      after = *new_side;
    }
    has_header |= file != nullptr || line.starts_with("diff --git ");
  }
  if (before.count != 0 || after.count != 0) throw damaged("the diff ends within a hunk");
  number = 0;
  if (!has_header) throw damaged("this is not a unified diff");
  return added;
}

void keep_changed(const AddedLines& added, std::string_view name, Survey& survey) {
  std::map<std::string, std::set<int>> changed;
  for (const auto& [written_name, lines] : added) {
    const auto fit = [&given = written_name](const auto& file) { return closeness(given, file.first); };
    const auto best = std::ranges::max_element(survey.files, {}, fit);
    if (best == survey.files.end() || fit(*best) == 0) continue;
    const SourceText& text = best->second.text;
    for (const auto& [number, line] : lines) {
      if (number < 1 || number > text.line_count() || bare_line(text.line(number)) != bare_line(line)) {
        throw InputError({shown_path(best->first), number},
                         fmt::format("{} has another text for this line", name),
                         "make the diff against the files as they are now");
      }
      changed[best->first].insert(number);
    }
  }
  std::erase_if(survey.mutants, [&](const Mutant& mutant) {
    const std::set<int>& lines = changed[mutant.file];
    const SourceText& text = survey.files.at(mutant.file).text;
    const auto first = lines.lower_bound(text.line_of(mutant.range.begin));
    return first == lines.end() || *first > text.line_of(mutant.range.end);
  });
}

}  // namespace manx::mutate
