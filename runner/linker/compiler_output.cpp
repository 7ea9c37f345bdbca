#include "linker/compiler_output.hpp"

#include <algorithm>
#include <unordered_map>

#include "linker/fake.hpp"
#include "support/text.hpp"

namespace manx::linking {

namespace {

// The symbol whose @ is at `at`. One from an asm label is quoted.
std::string symbol_at(std::string_view line, size_t at) {
  std::string_view rest = line.substr(at + 1);
  for (const std::string_view start : {"\"", "\\01"})
    rest.remove_prefix(rest.starts_with(start) ? start.size() : 0);
  return std::string(rest.substr(0, rest.find_first_of("(\"")));
}

// As in a function with the attribute flatten. Such a call ends with the number of its attributes.
std::set<std::string> inlined_by_callers(const std::vector<std::string_view>& lines) {
  std::set<std::string_view> numbers;
  for (const std::string_view line : lines) {
    if (line.starts_with("attributes #") && contains(line, " alwaysinline"))
      numbers.insert(word_at(line, line.find('#') + 1));
  }
  std::set<std::string> symbols;
  for (const std::string_view line : lines) {
    const size_t at = line.find('@');
    const size_t end = line.rfind(") #");
    if (line.starts_with(' ') && at != npos && end != npos && numbers.contains(word_at(line, end + 3)))
      symbols.insert(symbol_at(line, at));
  }
  return symbols;
}

}  // namespace

UnoptimisedCode read_llvm_functions(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, "\n");
  const std::set<std::string> inlined = inlined_by_callers(lines);
  UnoptimisedCode code;
  std::string_view attributes;
  for (const std::string_view line : lines) {
    const size_t at = line.find('@');
    const bool is_definition = line.starts_with("define ");
    if (at != npos && (is_definition || line.starts_with("declare "))) {
      const std::string symbol = symbol_at(line, at);
      for (const std::string_view purity : {" readnone", " readonly", " memory(none)", " memory(read)"}) {
        if (contains(attributes, purity)) code.pure.insert(symbol);
      }
      if (is_definition) {
        code.definitions.push_back({name_of_symbol(symbol), symbol, line.starts_with("define internal "),
                                    contains(attributes, " alwaysinline") || inlined.contains(symbol)});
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

std::set<std::string> read_undefined_macros(std::string_view text) {
  constexpr std::string_view start = "#undef ";
  std::set<std::string> names;
  for (const std::string_view line : split(text, "\n")) {
    if (line.starts_with(start)) names.emplace(word_at(line, start.size()));
  }
  return names;
}

std::set<std::string, std::less<>> read_repeated_words(std::string_view text) {
  std::unordered_map<std::string_view, size_t> counts;
  std::set<std::string, std::less<>> words;
  for (size_t at = 0; at < text.size();) {
    const std::string_view word = word_at(text, at);
    if (!word.empty() && ++counts[word] == 2) words.emplace(word);
    at += std::max<size_t>(word.size(), 1);
  }
  return words;
}

}  // namespace manx::linking
