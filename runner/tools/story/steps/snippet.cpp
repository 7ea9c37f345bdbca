#include "tools/story/steps/snippet.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "support/text.hpp"

namespace manx::story {
namespace {

// The most that the macros of <manx/story.h> take.
constexpr size_t max_parameters = 15;

struct ValueType {
  const char* placeholder;
  const char* in_c;
  const char* name;
};

ValueType type_of_value(const std::string& text) {
  int small = 0;
  long long large = 0;
  if (RE2::FullMatch(text, R"((-?\d+))", &small)) return {"{int}", "int", "number"};
  if (RE2::FullMatch(text, R"((-?\d+))", &large)) return {"{long}", "long long", "number"};
  if (RE2::FullMatch(text, R"(-?\d+(\.\d+)?)")) return {"{float}", "double", "number"};
  if (RE2::FullMatch(text, "0[xX][[:xdigit:]]{1,8}")) return {"{hex}", "unsigned", "number"};
  if (RE2::FullMatch(text, "0[xX][[:xdigit:]]{9,16}")) return {"{hex}", "unsigned long long", "number"};
  if (RE2::FullMatch(text, "0[xX][[:xdigit:]]+")) return {"{hex}", "const char*", "text"};
  if (RE2::FullMatch(text, "hex:(?:[[:xdigit:]]{2})+")) return {"{word}", "manx_bytes", "bytes"};
  return {"{string}", "const char*", "text"};
}

std::string_view type_for_both(std::string_view one, std::string_view other) {
  const auto either_is = [&](std::string_view type) { return one == type || other == type; };
  if (either_is("const char*") || either_is("manx_bytes")) return "const char*";
  if (either_is("double")) return "double";
  return either_is("unsigned long long") ? "unsigned long long" : "long long";
}

std::string escaped_for_expression(std::string_view text) {
  std::string escaped;
  for (const char c : text) escaped.append(contains("({/\\", {&c, 1}) ? 1 : 0, '\\') += c;
  return escaped;
}

class SnippetWriter {
 public:
  std::string write(const Sentence& sentence) {
    std::string source = quote(expression_for(sentence.text));
    // Two question marks would start a trigraph.
    RE2::GlobalReplace(&source, R"(\?\?)", R"(?\\?)");
    if (sentence.doc_string) add("const char*", "doc_string");
    if (!sentence.table.empty()) add_table(sentence.table);
    const char* macro = sentence.role == Role::action    ? "WHEN"
                        : sentence.role == Role::outcome ? "THEN"
                                                         : "GIVEN";
    std::string text = fmt::format("{}({}{}) {{\n", macro, source, parameters_);
    for (const std::string& name : names_) text += fmt::format("  (void){};\n", name);
    return text + "  FAIL(\"this step is not written yet\");\n}\n";
  }

 private:
  void add(std::string_view type, const std::string& stem) {
    std::string name = stem;
    for (int twin = 2; std::ranges::count(names_, name) != 0; ++twin) name = stem + std::to_string(twin);
    parameters_ += fmt::format(", ({}, {})", type, names_.emplace_back(name));
  }

  std::string expression_for(const std::string& text) {
    if (text.starts_with('^')) return '^' + RE2::QuoteMeta(text);
    // A value stands apart from the word before it, so "don't" and "led2" hold none.
    static const RE2 value(R"re((?s)(.*?(?:^|[^\w.'-]))("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'\B|)re"
                           R"re(0[xX][[:xdigit:]]+|hex:(?:[[:xdigit:]]{2})+\b|-?\d+(?:\.\d+)?))re");
    std::string expression;
    re2::StringPiece rest = text;
    std::string before;
    std::string found;
    while (names_.size() + 2 < max_parameters && RE2::Consume(&rest, value, &before, &found)) {
      const ValueType type = type_of_value(found);
      expression += escaped_for_expression(before) + type.placeholder;
      add(type.in_c, type.name);
    }
    return expression + escaped_for_expression({rest.data(), rest.size()});
  }

  // A parameter for each column, if the first row can name them.
  void add_table(const std::vector<Row>& table) {
    static const RE2 keyword(
        "auto|bool|break|case|char|class|const|continue|default|delete|do|double|else|enum|extern|false|"
        "float|"
        "for|goto|if|inline|int|long|new|operator|private|public|register|return|short|signed|sizeof|static|"
        "struct|switch|template|this|true|typedef|union|unsigned|void|volatile|while");
    std::vector<std::string> taken = names_;
    for (const std::string& heading : table[0]) {
      const std::string name = parameter_name_for(heading);
      const bool is_usable = RE2::FullMatch(name, R"([a-z]\w*)") && !RE2::FullMatch(name, keyword) &&
                             std::ranges::count(taken, name) == 0 && taken.size() < max_parameters;
      if (!is_usable || table.size() == 1) return add("const char*", "table");
      taken.push_back(name);
    }
    for (size_t column = 0; column < table[0].size(); ++column) {
      std::string_view type = type_of_value(table[1][column]).in_c;
      for (size_t row = 2; row < table.size(); ++row) {
        const std::string_view own = type_of_value(table[row][column]).in_c;
        if (own != type) type = type_for_both(own, type);
      }
      add(type, parameter_name_for(table[0][column]));
    }
  }

  std::string parameters_;
  std::vector<std::string> names_;
};

}  // namespace

std::string parameter_name_for(std::string_view column) {
  std::string name = lower_case(column);
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-'; }, '_');
  return name;
}

std::string snippet_for(const Sentence& sentence) { return SnippetWriter().write(sentence); }

}  // namespace manx::story
