#include "frameworks/unity/row_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <unordered_map>

#include "frameworks/unity/rows.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::unity {
namespace {

constexpr std::string_view row_mark = "manx_0mark";

// The row macro that this line defines as nothing, if it does.
std::string_view emptily_defined(std::string_view line) {
  if (!trim(line).starts_with('#')) return "";
  const std::vector<std::string_view> words = split(line, " \t#(");
  const std::string_view body = trim(line.substr(line.find(')') + 1));
  const bool is_empty = body.empty() || body.starts_with("//") || body.starts_with("/*");
  const bool is_row_macro =
      words.size() > 2 && words[0] == "define" &&
      (words[1] == "TEST_CASE" || words[1] == "TEST_RANGE" || words[1] == "TEST_MATRIX");
  return is_empty && is_row_macro ? words[1] : "";
}

// Each field of a mark is a string literal.
std::string take_field(std::string_view& text) {
  const size_t open = text.find('"');
  const size_t close = open != npos ? closing_quote(text, open) : npos;
  if (close == npos) return "";
  std::string field = unquote(text.substr(open, close + 1 - open)).value_or("");
  text.remove_prefix(close + 1);
  return field;
}

// Only attributes and a return type stand between the rows and the function's name.
std::string test_name_before_body(std::string_view text) {
  text = text.substr(0, text.find_first_of("{;", text.find_first_not_of("; \t\r\n")));
  for (const std::string_view word : split(text, " \t\r\n();")) {
    if (CompiledFunction{.name = std::string(word)}.has_test_name()) return std::string(word);
  }
  return "";
}

std::vector<std::string> rows_or_refusal(const MarkedRows& mark) {
  try {
    return rows_of(mark.macro, mark.expanded);
  } catch (const std::invalid_argument& cause) {
    throw InputError({mark.file, mark.line}, fmt::format("cannot read this {}: {}", mark.macro, cause.what()),
                     "correct it, or split it");
  }
}

// Rows are named as they were written, unless a macro stands for several of them.
std::vector<std::string> names_of_rows(const MarkedRows& mark, const std::vector<std::string>& rows) {
  try {
    std::vector<std::string> written = rows_of(mark.macro, mark.written);
    return written.size() == rows.size() ? written : rows;
  } catch (const std::invalid_argument&) {
    return rows;
  }
}

const CompiledFunction& test_of(const MarkedRows& mark, const CompiledFile& file) {
  const CompiledFunction* test = nullptr;
  for (const CompiledFunction& function : file.functions) {
    if (function.is_static || function.returns_value || !function.has_test_name() ||
        (function.name != mark.next_function && !function.name.ends_with("::" + mark.next_function)))
      continue;
    // Of two with one name, the rows belong to the nearest that follows.
    const auto distance = [&](const CompiledFunction& any) {
      return static_cast<unsigned>(any.line - mark.line);
    };
    if (test == nullptr || distance(function) < distance(*test)) test = &function;
  }
  if (test != nullptr) return *test;
  throw InputError({mark.file, mark.line},
                   fmt::format("this {} would not run: no test follows it", mark.macro),
                   "put it before a function that returns void, is not static, and is named test...");
}

}  // namespace

std::string with_marking_macros(std::string_view gathered) {
  std::string text;
  while (!gathered.empty()) {
    const std::string_view line = gathered.substr(0, gathered.find('\n'));
    gathered.remove_prefix(std::min(line.size() + 1, gathered.size()));
    if (const std::string_view macro = emptily_defined(line); macro.empty()) {
      text += line;
    } else {
      text += fmt::format(
          "#define {0}(...) {1} \"{0}\" #__VA_ARGS__ MANX_EXPAND_QUOTE(__VA_ARGS__) __FILE__ "
          "MANX_EXPAND_QUOTE(__LINE__){2}",
          macro, row_mark, line.substr(line.find(')') + 1));
    }
    text += '\n';
  }
  return text;
}

std::vector<MarkedRows> read_marks(std::string_view preprocessed) {
  std::vector<MarkedRows> marks;
  size_t first_without_function = 0;
  for (size_t at = 0; (at = preprocessed.find(row_mark)) != npos;) {
    preprocessed.remove_prefix(at + row_mark.size());
    MarkedRows& mark = marks.emplace_back(MarkedRows{take_field(preprocessed), take_field(preprocessed),
                                                     take_field(preprocessed), take_field(preprocessed)});
    const std::string line = take_field(preprocessed);
    std::from_chars(line.data(), line.data() + line.size(), mark.line);
    const std::string_view between = preprocessed.substr(0, preprocessed.find(row_mark));
    if (between.find_first_not_of("; \t\r\n") == npos) continue;
    const std::string name = test_name_before_body(between);
    while (first_without_function != marks.size()) marks[first_without_function++].next_function = name;
  }
  return marks;
}

std::string write_row_functions(const std::vector<MarkedRows>& marks, const CompiledFile& file) {
  std::string text;
  std::unordered_map<std::string, size_t> counts;
  for (const MarkedRows& mark : marks) {
    const CompiledFunction& test = test_of(mark, file);
    const std::vector<std::string> rows = rows_or_refusal(mark);
    const std::vector<std::string> names = names_of_rows(mark, rows);
    for (size_t index = 0; index < rows.size(); ++index) {
      const std::string symbol = fmt::format("manx_0row_{}_{}", test.symbol, ++counts[test.symbol]);
      const std::string record = fmt::format(".pushsection {}\n.asciz {},{},{}\n.popsection", rows_section,
                                             quote(symbol), quote(test.symbol), quote(names[index]));
      text += fmt::format("#line {} {}\nMANX_C_LINKAGE void {}(void) {{ {}({}); }} __asm__({});\n", mark.line,
                          quote(mark.file), symbol, test.name, rows[index], quote(record));
    }
  }
  return text;
}

}  // namespace manx::unity
