#include "tools/fake/fake_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/text.hpp"

namespace manx::fake {
namespace {

std::string in_scope(const std::string& scope, const std::string& code) {
  std::string text;
  const std::vector<std::string_view> scopes = split(scope, ":");
  for (const std::string_view name : scopes) text += fmt::format("namespace {} {{ ", name);
  text += code;
  for (size_t count = scopes.size(); count != 0; --count) text += " }";
  return text + '\n';
}

std::string signature_text(const Function& function) {
  std::string text = function.result + ", " + function.name;
  for (const Parameter& parameter : function.parameters)
    text += fmt::format(", ({}, {})", parameter.type, parameter.name);
  return function.qualifiers.empty() ? text : text + ", " + function.qualifiers;
}

std::string fake_lines(const std::vector<Function>& functions, std::string_view macro) {
  std::string text;
  for (const Function& function : functions) {
    if (function.obstacle.empty() && function.owner.empty())
      text += in_scope(function.scope,
                       fmt::format("{}({}, {});", macro, function.form, signature_text(function)));
  }
  return text;
}

// The methods of one class stand together.
std::string fake_classes(const std::vector<Function>& functions) {
  std::string text;
  for (auto first = functions.begin(); first != functions.end();) {
    const Function& head = *first;
    std::string methods;
    for (; first != functions.end() && first->owner == head.owner && first->scope == head.scope; ++first) {
      if (!first->obstacle.empty() || head.owner.empty()) continue;
      methods += first->alias == first->name
                     ? fmt::format("  MANX_FAKE_METHOD({});\n", signature_text(*first))
                     : fmt::format("  MANX_FAKE_METHOD_AS({}, {});\n", first->alias, signature_text(*first));
    }
    if (methods.empty()) continue;
    const std::vector<std::string_view> names = split(head.owner, ":");
    text += '\n' + in_scope(head.scope, fmt::format("struct Fake{0} : {1} {{\n  using {1}::{2};\n{3}}};",
                                                    fmt::join(names, ""), head.owner, names.back(), methods));
  }
  return text;
}

std::string guard_of(std::string_view stem) {
  std::string guard = "MANX_";
  for (const char c : stem)
    guard += is_word_byte(c) ? static_cast<char>(std::toupper(static_cast<unsigned char>(c))) : '_';
  return guard + "_WRITTEN_H";
}

}  // namespace

std::string FakeFiles::header() const {
  std::string text = fmt::format("{0}, which will replace any edit.\n#ifndef {1}\n#define {1}\n\n",
                                 written_mark, guard_of(stem));
  if (needs_c_linkage) text += "#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
  text += include_lines;
  if (needs_c_linkage) text += "#ifdef __cplusplus\n}\n#endif\n";
  const std::string classes = fake_classes(functions);
  text += fmt::format("\n#include <manx/{}.h>\n\n{}{}\n", classes.empty() ? "fake" : "mock",
                      fake_lines(functions, "MANX_FAKE_DECLARE"), classes);
  for (const Function& function : functions) {
    if (!function.obstacle.empty())
      text += fmt::format("// No fake of {}: {}.\n", function.full_name(), function.obstacle);
  }
  return text + "#endif\n";
}

std::string FakeFiles::source() const {
  return fmt::format(
      "{}, which will replace any edit.\n#ifndef MANX_NO_SHORT_NAMES\n#define MANX_NO_SHORT_NAMES\n#endif\n"
      "#include \"{}.h\"\n\n#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"\n\n{}{}",
      written_mark, stem,
      header_stem.empty() ? "" : fmt::format("MANX_FAKES_OF_HEADER(\"{}\");\n\n", header_stem),
      fake_lines(functions, "MANX_FAKE_DEFINE"));
}

}  // namespace manx::fake
