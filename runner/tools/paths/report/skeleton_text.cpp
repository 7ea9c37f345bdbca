// skeleton_text.cpp: the untried paths and the suggestions, as tests for someone to fill in.
//
// Text from the sources goes only into names, types and string literals, so no source can break the file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "support/text.hpp"
#include "tools/clang/real_path.hpp"
#include "tools/paths/graph/feasibility.hpp"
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

// The arguments that `values` does not give by name are 0, or made from nothing.
std::vector<std::string> statements_that_call(const Function& function,
                                              const std::map<std::string, std::string>& values) {
  const CallForm& form = function.call_form;
  std::vector<std::string> statements;
  std::vector<std::string> arguments;
  if (form.needs_object)
    statements.push_back(function.name.substr(0, function.name.rfind("::" + function.short_name)) +
                         " object{};");
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    const Variable& parameter = function.parameters[index];
    const CallForm::Argument argument =
        index < form.arguments.size() ? form.arguments[index] : CallForm::Argument();
    const bool has_own_name =
        !parameter.name.empty() && parameter.name != "value" && parameter.name != "object";
    const std::string& name =
        arguments.emplace_back(has_own_name ? parameter.name : fmt::format("argument{}", index + 1));
    const auto given = values.find(parameter.name);
    const std::string value = given != values.end()                          ? given->second
                              : parameter.type.kind == ValueType::Kind::text ? "\"\""
                                                                             : "0";
    const bool needs_cast = value == "value" || parameter.type.kind == ValueType::Kind::enumeration;
    statements.push_back(argument.type.empty() ? fmt::format("{} {};", parameter.type.spelling, name)
                         : !argument.is_scalar
                             ? fmt::format("{} {} = {};", argument.type, name, form.is_cpp ? "{}" : "{0}")
                         : needs_cast ? fmt::format("{0} {1} = ({0}){2};", argument.type, name, value)
                                      : fmt::format("{} {} = {};", argument.type, name, value));
  }
  statements.push_back(fmt::format("(void){}({});",
                                   form.needs_object ? "object." + function.short_name : function.name,
                                   fmt::join(arguments, ", ")));
  return statements;
}

std::map<std::string, std::string> arguments_for(const PlannedPath& path, const Function& function) {
  const std::map<std::string, Integer> found = Feasibility(function.graph).arguments_for(path.path);
  std::map<std::string, std::string> values;
  for (const Variable& parameter : function.parameters) {
    const auto value = found.find(parameter.name);
    if (value == found.end()) continue;
    using enum ValueType::Kind;
    const ValueType::Kind kind = parameter.type.kind;
    if ((kind != text && kind != pointer) || value->second == 0)
      values[parameter.name] = integer_literal(value->second);
    if (kind == pointer && value->second != 0) values[parameter.name] = "0 /* must not be null */";
  }
  return values;
}

class Skeleton {
 public:
  explicit Skeleton(const std::string& path)
      : folder_(std::filesystem::path(clang::real_path(path)).parent_path()) {}

  void add(const std::string& owner, const Suggestion& suggestion, const std::string& call = "") {
    const std::string stem = fmt::format("{}, {}", identifier_for(owner), identifier_for(suggestion.subject));
    const int use = ++uses_[stem];
    std::string name = use == 1 ? stem : fmt::format("{}_{}", stem, use);
    while (!names_.insert(name).second) name += "_again";
    const std::string body = fmt::format("  SKIP({});\n{}", reason_literal(suggestion.text), call);
    if (suggestion.values.empty()) {
      tests_ += fmt::format("\nTEST({}) {{\n{}}}\n", name, body);
      return;
    }
    tests_ += fmt::format("\nTEST_WITH({}, ({}, value)) {{\n  (void)value;\n{}}}\n", name,
                          suggestion.value_type, body);
    for (const std::string& value : suggestion.values) tests_ += fmt::format("CASE({}, {});\n", name, value);
  }

  // The call is a comment if this file could not compile it.
  std::string call_of(const Function& function, const std::map<std::string, std::string>& values) {
    const CallForm& form = function.call_form;
    std::string declaration = form.prototype;
    if (!form.header.empty()) {
      const std::string header =
          std::filesystem::path(clang::real_path(form.header)).lexically_relative(folder_);
      if (header == printable(header) && !contains(header, "\""))
        declaration = fmt::format("#include \"{}\"", header);
    }
    if (!declaration.empty()) (form.is_cpp ? cpp_declarations_ : c_declarations_).insert(declaration);
    std::string text = declaration.empty() ? "  // This file cannot call it as it stands:\n" : "";
    for (const std::string& statement : statements_that_call(function, values))
      text += fmt::format("  {}{}\n", declaration.empty() ? "// " : "", statement);
    return text;
  }

  [[nodiscard]] std::string text() const {
    std::string head =
        "// Written by `manx paths --skeleton`. In each test, set the arguments, check the result, and "
        "delete the SKIP.\n"
        "#include <manx/test.h>\n#include <math.h>\n";
    if (!cpp_declarations_.empty()) head += fmt::format("\n{}\n", fmt::join(cpp_declarations_, "\n"));
    if (!c_declarations_.empty()) {
      head +=
          fmt::format("\n#ifdef __cplusplus\nextern \"C\" {{\n#endif\n{}\n#ifdef __cplusplus\n}}\n#endif\n",
                      fmt::join(c_declarations_, "\n"));
    }
    return head + tests_;
  }

 private:
  std::filesystem::path folder_;
  std::set<std::string> c_declarations_;
  std::set<std::string> cpp_declarations_;
  std::string tests_;
  std::map<std::string, int> uses_;
  std::set<std::string> names_;
};

}  // namespace

std::string skeleton_text(const TestPlan& plan, const std::string& path) {
  Skeleton skeleton(path);
  for (const PathPlan& function : plan.functions) {
    const Function& source = *function.function;
    const std::string suite = "plan " + source.name;
    for (const PlannedPath& planned : function.paths) {
      if (planned.state != PlannedPath::State::untried || planned.is_contradictory) continue;
      const std::string remark = remark_on(planned, function, plan);
      skeleton.add(suite,
                   {"path", "path",
                    fmt::format("take this path of {}: {}{}", source.signature,
                                told_by_condition(source.graph, planned.told()),
                                remark.empty() ? "" : " (" + remark + ')')},
                   skeleton.call_of(source, arguments_for(planned, source)));
    }
    for (Suggestion& suggestion : suggest_values(source)) {
      std::map<std::string, std::string> values;
      if (!suggestion.values.empty()) values[suggestion.subject] = "value";
      suggestion.subject = suggestion.kind + ' ' + suggestion.subject;
      skeleton.add(suite, suggestion, skeleton.call_of(source, values));
    }
  }
  for (const ClassPlan& type : plan.classes) {
    for (const Suggestion& suggestion : plan.suggestions_for(type))
      skeleton.add("plan " + type.type->name, suggestion);
  }
  return skeleton.text();
}

}  // namespace manx::paths
