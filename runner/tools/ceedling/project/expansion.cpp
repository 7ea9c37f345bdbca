#include "tools/ceedling/project/expansion.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "support/text.hpp"
#include "system/shell_patterns.hpp"

namespace manx::ceedling {
namespace {

constexpr size_t max_code_bytes = 500;

std::string value_of_code(const std::string& code, const Setting& origin) {
  static const std::regex variable(
      R"(\s*ENV(?:\[|\.fetch\()\s*['"](\w+)['"]\s*(?:[\])]|(?:,|\]\s*\|\|)\s*(?:['"]([^'"]*)['"]|(0|-?[1-9]\d*))\s*\)?)\s*)");
  if (trim(code) == "Dir.pwd") return std::filesystem::current_path();
  std::smatch parts;
  if (code.size() > max_code_bytes || !std::regex_match(code, parts, variable)) {
    origin.refuse(fmt::format("Manx runs no Ruby, so it cannot work out #{{{}}}", abridge(code)),
                  "write the value out, or pass it in as #{ENV['NAME']}");
  }
  const char* value = std::getenv(parts.str(1).c_str());
  return value != nullptr ? value : parts.str(2) + parts.str(3);
}

}  // namespace

std::string expanded(const Setting& setting) {
  std::string text = setting.text();
  for (size_t start = 0; (start = text.find("#{", start)) != npos;) {
    const size_t end = text.find('}', start);
    if (end == npos) break;
    const std::string value = value_of_code(text.substr(start + 2, end - start - 2), setting);
    text.replace(start, end + 1 - start, value);
    start += value.size();
  }
  return text;
}

void add_variables(std::set<std::string>& names, const Setting& settings) {
  static const std::regex use(R"((?:ENV(?:\[|\.fetch\()\s{0,9}['"]|\$\{?)([A-Za-z_]\w{0,200}))");
  const std::string& text = settings.value;
  for (std::sregex_iterator at(text.begin(), text.end(), use), end; at != end; ++at) names.insert(at->str(1));
  for (const Setting& item : settings.items) add_variables(names, item);
}

Words shell_words(const std::string& command, const Setting& origin) {
  if (const std::optional<Words> words = expand_words(command)) return *words;
  if (contains(command, "`") || contains(command, "$("))
    origin.refuse("Manx runs no command from a setting: " + abridge(command),
                  "write its output in its place");
  origin.refuse("a shell could not read " + abridge(command), "check its quotes and backslashes");
}

std::string replaced(std::string pattern, std::string_view mark, std::string_view value) {
  for (size_t at = 0; (at = pattern.find(mark, at)) != npos; at += value.size())
    pattern.replace(at, mark.size(), value);
  return pattern;
}

std::regex ruby_regex(const std::string& pattern, const Setting& origin) {
  try {
    return std::regex(replaced(replaced(replaced(pattern, "\\A", "^"), "\\z", "$"), "\\Z", "$"));
  } catch (const std::regex_error&) {
    origin.refuse("cannot read the regular expression " + abridge(pattern),
                  "write it without look-behind, options and named groups");
  }
}

}  // namespace manx::ceedling
