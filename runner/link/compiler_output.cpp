#include "link/compiler_output.hpp"

#include "link/fake.hpp"
#include "support/text.hpp"

namespace manx::linking {

UnoptimisedCode read_llvm_functions(std::string_view text) {
  UnoptimisedCode code;
  std::string_view attributes;
  for (const std::string_view line : split(text, "\n")) {
    const size_t at = line.find('@');
    const bool is_definition = line.starts_with("define ");
    if (at != npos && (is_definition || line.starts_with("declare "))) {
      std::string_view rest = line.substr(at + 1);
      // A name from an asm label is quoted.
      for (const std::string_view start : {"\"", "\\01"})
        rest.remove_prefix(rest.starts_with(start) ? start.size() : 0);
      const std::string symbol(rest.substr(0, rest.find_first_of("(\"")));
      for (const std::string_view purity : {" readnone", " readonly", " memory(none)", " memory(read)"}) {
        if (contains(attributes, purity)) code.pure.insert(symbol);
      }
      if (is_definition) {
        code.bodies.push_back({name_of_symbol(symbol), symbol, line.starts_with("define internal "),
                               contains(attributes, " alwaysinline")});
      } else {
        code.declared.insert(symbol);
      }
    }
    attributes = line.starts_with("; Function Attrs:") ? line : "";
  }
  return code;
}

std::set<std::string, std::less<>> read_replacing_macros(std::string_view text) {
  constexpr std::string_view start = "#define ";
  std::set<std::string, std::less<>> names;
  for (std::string_view line : split(text, "\n")) {
    if (!line.starts_with(start)) continue;
    const std::string_view name = word_at(line, start.size());
    line.remove_prefix(start.size() + name.size());
    bool names_itself = false;
    for (size_t at = 0; !name.empty() && (at = line.find(name, at + 1)) != npos;)
      names_itself |= !is_word_byte(line[at - 1]) && word_at(line, at) == name;
    if (!names_itself) names.emplace(name);
  }
  return names;
}

}  // namespace manx::linking
