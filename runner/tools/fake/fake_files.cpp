#include "tools/fake/fake_files.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace manx::fake {
namespace {

std::string fake_lines(const std::vector<Function>& functions, std::string_view macro) {
  std::string text;
  for (const Function& function : functions) {
    if (!function.obstacle.empty()) continue;
    const std::vector<std::string_view> scopes = split(function.scope, ":");
    for (const std::string_view scope : scopes) text += fmt::format("namespace {} {{ ", scope);
    text += fmt::format("{}({}, {}, {}", macro, function.form, function.result, function.name);
    for (const Parameter& parameter : function.parameters)
      text += fmt::format(", ({}, {})", parameter.type, parameter.name);
    text += ");";
    for (size_t count = scopes.size(); count != 0; --count) text += " }";
    text += '\n';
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
  text += "\n#include <manx/fake.h>\n\n" + fake_lines(functions, "MANX_FAKE_DECLARE") + '\n';
  for (const Function& function : functions) {
    if (!function.obstacle.empty())
      text += fmt::format("// No fake of {}: {}.\n", function.name, function.obstacle);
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
