// skeleton_text.cpp: the untried paths and the suggestions, as tests for someone to fill in.
//
// Words from the sources go only into names and string literals, so no source can break the file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/text.hpp"
#include "tools/paths/report/reports.hpp"

namespace manx::paths {
namespace {

constexpr std::pair<std::string_view, const char*> words_for_marks[] = {
    {"=", "equal"}, {"!", "not"},   {"<", "less"}, {">", "greater"}, {"+", "plus"},
    {"-", "minus"}, {"*", "times"}, {"/", "over"}, {"[", "index"},   {"(", "call"}};

// C++ reserves names with two underscores in a row.
std::string identifier_for(std::string_view text) {
  std::string spaced;
  bool is_in_operator = false;
  for (const char c : text) {
    is_in_operator = spaced.ends_with("operator") || (is_in_operator && c != ' ');
    const auto* word =
        std::ranges::find(words_for_marks, std::string_view(&c, 1), [](const auto& it) { return it.first; });
    spaced += std::isalnum(static_cast<unsigned char>(c)) != 0      ? std::string(1, c)
              : is_in_operator && word != std::end(words_for_marks) ? fmt::format(" {} ", word->second)
              : c == '~'                                            ? " destroy "
                                                                    : " ";
  }
  const std::string name =
      fmt::format("{}", fmt::join(split(std::string_view(spaced).substr(0, 60), " "), "_"));
  return name.empty() || std::isdigit(name.front()) != 0 ? 'x' + name : name;
}

// It is short enough for C99, and has no trigraph. It passes through inline assembly, where GCC refuses "%[".
std::string reason_literal(std::string text) {
  if (text.size() > 1000) text = text.substr(0, 1000) + "...";
  std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, ' ');
  for (const char* pair : {"??", "%["}) {
    for (size_t at = 0; (at = text.find(pair, at)) != std::string::npos;) text.insert(++at, " ");
  }
  return quote(text);
}

class Skeleton {
 public:
  void add(const std::string& owner, const Suggestion& suggestion) {
    const std::string stem = fmt::format("{}, {}", identifier_for(owner), identifier_for(suggestion.subject));
    const int use = ++uses_[stem];
    std::string name = use == 1 ? stem : fmt::format("{}_{}", stem, use);
    while (!names_.insert(name).second) name += "_again";
    const std::string skip = fmt::format("  SKIP({});\n", reason_literal(suggestion.text));
    if (suggestion.values.empty()) {
      text += fmt::format("\nTEST({}) {{\n{}}}\n", name, skip);
      return;
    }
    text += fmt::format("\nTEST_WITH({}, ({}, value)) {{\n  (void)value;\n{}}}\n", name,
                        suggestion.value_type, skip);
    for (const std::string& value : suggestion.values) text += fmt::format("CASE({}, {});\n", name, value);
  }

  std::string text =
      "// Written by `manx paths --skeleton`. Include the headers under test, and put checks in place of "
      "each SKIP.\n"
      "#include <manx/test.h>\n#include <math.h>\n";

 private:
  std::map<std::string, int> uses_;
  std::set<std::string> names_;
};

}  // namespace

std::string skeleton_text(const TestPlan& plan) {
  Skeleton skeleton;
  for (const PathPlan& function : plan.functions) {
    const Function& source = *function.function;
    const std::string suite = "plan " + source.name;
    for (const PlannedPath& path : function.paths) {
      if (path.state != PlannedPath::State::untried) continue;
      const std::string remark = remark_on(path, function, plan);
      skeleton.add(suite, {"path", "path",
                           fmt::format("take this path of {}: {}{}", source.signature,
                                       told_by_condition(source.graph, path.told()),
                                       remark.empty() ? "" : " (" + remark + ')')});
    }
    for (Suggestion& suggestion : suggest_values(source)) {
      suggestion.subject = suggestion.kind + ' ' + suggestion.subject;
      skeleton.add(suite, suggestion);
    }
  }
  for (const ClassPlan& type : plan.classes) {
    for (const Suggestion& suggestion : plan.suggestions_for(type))
      skeleton.add("plan " + type.type->name, suggestion);
  }
  return skeleton.text;
}

}  // namespace manx::paths
