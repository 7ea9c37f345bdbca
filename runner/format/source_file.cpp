#include "format/source_file.hpp"

#include <algorithm>
#include <utility>

#include <cctype>
#include "support/text.hpp"

namespace manx {
namespace {

constexpr size_t max_call_bytes = 8192;

bool is_check(std::string_view name) {
  constexpr std::string_view suffixes[] = {"",      "_FALSE",  "_EQ",     "_NE",     "_LT",     "_LE",
                                           "_GT",   "_GE",     "_NEAR",   "_STR",    "_MEM",    "_ARRAY",
                                           "_BITS", "_THROWS", "_FAULTS", "_RESETS", "_ASSERTS"};
  if (contains(name, "_Expect")) return true;  // of a mock with CMock's interface
  for (const std::string_view prefix : {"CHECK", "REQUIRE"}) {
    if (name.starts_with(prefix)) return std::ranges::count(suffixes, name.substr(prefix.size())) != 0;
  }
  if (name.starts_with("TEST_ASSERT") || name.starts_with("TEST_FAIL") || name == "CONFIRM") return true;
  if (name == "FAKE_EXPECT" || name == "FAKE_ALLOW") return true;
  return name == "FAIL" || name == "SKIP" || name == "NOTE";
}

// Just past the literal that opens at `at`, or npos if the quote opens none.
size_t end_of_literal(std::string_view text, size_t at) {
  if (text[at] == '"' && at > 0 && text[at - 1] == 'R') {
    const std::string closing =
        ')' + std::string(text.substr(at + 1, std::min<size_t>(text.find('(', at) - at - 1, 16))) + '"';
    const size_t close = text.find(closing, at);
    return close == npos ? npos : close + closing.size();
  }
  const bool parts_digits =
      text[at] == '\'' && at > 0 && std::isxdigit(static_cast<unsigned char>(text[at - 1])) != 0;
  const size_t close = parts_digits ? npos : closing_quote(text.substr(0, text.find('\n', at)), at);
  return close == npos ? npos : close + 1;
}

}  // namespace

SourceFile::SourceFile(std::string text) : text_(std::move(text)), code_(text_), line_starts_{0} {
  for (size_t at = 0; (at = text_.find('\n', at)) != npos;) line_starts_.push_back(++at);
  blank_comments_and_literals();
  find_calls();
}

void SourceFile::blank_comments_and_literals() {
  for (size_t at = 0; (at = text_.find_first_of("/\"'", at)) != npos;) {
    size_t end = at + 1;
    if (text_[at] != '/') {
      if (const size_t literal_end = end_of_literal(text_, at); literal_end != npos) end = literal_end;
      code_.replace(at, end - at, end - at, '"');
    } else if (text_[at + 1] == '/' || text_[at + 1] == '*') {
      end =
          text_[at + 1] == '/' ? text_.find('\n', at) : std::min(text_.find("*/", at + 2), text_.size()) + 2;
      end = std::min(end, text_.size());
      text_.replace(at, end - at, end - at, ' ');
      code_.replace(at, end - at, end - at, ' ');
    }
    at = end;
  }
}

void SourceFile::find_calls() {
  for (size_t at = 0; at < code_.size();) {
    const std::string_view word = word_at(code_, at);
    const std::string_view macro = word.substr(word.starts_with("MANX_") ? 5 : 0);
    const size_t begin = std::exchange(at, at + std::max<size_t>(word.size(), 1));
    const bool is_ours = is_check(macro);
    const bool looks_alike = macro.starts_with("CHECK_") || macro.starts_with("REQUIRE_");
    const size_t open = is_ours || looks_alike ? code_.find_first_not_of(" \t\r\n", at) : npos;
    if (open == npos || code_[open] != '(') continue;
    int depth = 0;
    for (size_t end = open; end < std::min(code_.size(), open + max_call_bytes); ++end) {
      if (code_[end] == '(') ++depth;
      if (code_[end] != ')' || --depth != 0) continue;
      const Call call{line_at(begin), line_at(end), begin, end + 1, macro};
      (is_ours ? calls_ : lookalikes_).push_back(call);
      max_further_lines_ = std::max(max_further_lines_, call.last_line - call.first_line);
      break;
    }
  }
}

int SourceFile::line_at(size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

size_t SourceFile::start_of(int line) const {
  return line >= 1 && static_cast<size_t>(line) <= line_starts_.size()
             ? line_starts_[static_cast<size_t>(line) - 1]
             : text_.size();
}

std::vector<SourceFile::Call> SourceFile::calls_at(int line) const {
  std::vector<Call> calls;
  auto call = std::ranges::lower_bound(calls_, line - max_further_lines_, {}, &Call::first_line);
  for (; call != calls_.end() && call->first_line <= line; ++call) {
    if (call->last_line >= line) calls.push_back(*call);
  }
  return calls;
}

std::string SourceFile::squeeze(size_t begin, size_t end) const {
  std::string text;
  text.reserve(end - std::min(begin, end));
  for (size_t at = begin; at < end; ++at) {
    const bool is_blank = std::isspace(static_cast<unsigned char>(code_[at])) != 0 || text_[at] == '\n';
    if (!is_blank) {
      text += text_[at];
    } else if (!text.empty() && text.back() != ' ' && text.back() != '(') {
      text += ' ';
    }
  }
  return printable(trim(text));
}

std::string SourceFile::text_of(const Call& call) const { return squeeze(call.begin, call.end); }

std::vector<std::string_view> SourceFile::names_of_arguments(const Call& call) const {
  std::vector<std::string_view> names;
  std::string_view name;
  bool has_operator = false;
  int depth = 0;
  for (size_t at = code_.find('(', call.begin) + 1; at < call.end; ++at) {
    const char next = code_[at];
    if (depth == 0 && (next == ',' || next == ')')) {
      if (!std::exchange(has_operator, false) && !name.empty()) names.push_back(name);
      name = {};
    } else if (contains("([{}])", {&next, 1})) {
      depth += contains("([{", {&next, 1}) ? 1 : -1;
    } else if (depth == 0 && is_word_byte(next)) {
      const std::string_view word = word_at(code_, at);
      const size_t scope_bytes =
          !name.empty() && name.data() + name.size() + 2 == word.data() && code_.compare(at - 2, 2, "::") == 0
              ? name.size() + 2
              : 0;
      name = {word.data() - scope_bytes, scope_bytes + word.size()};
      at += word.size() - 1;
    } else if (depth == 0) {
      at += code_.compare(at, 2, "->") == 0 ? 1 : 0;
      has_operator |=
          !contains(" \t\r\n.:", {&next, 1}) && code_[at] == next && (next != '*' || !name.empty());
    }
  }
  return names;
}

std::string SourceFile::text_of_line(int line) const {
  const auto first = std::ranges::lower_bound(lookalikes_, line, {}, &Call::first_line);
  const bool has_one = std::ranges::upper_bound(lookalikes_, line, {}, &Call::first_line) - first == 1;
  return has_one && calls_at(line).empty() ? text_of(*first) : squeeze(start_of(line), start_of(line + 1));
}

}  // namespace manx
