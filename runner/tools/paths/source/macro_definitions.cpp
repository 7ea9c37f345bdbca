#include "tools/paths/source/macro_definitions.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "support/text.hpp"

namespace manx::paths {
namespace {

std::set<std::string> without_blanks(const MacroDefinitions& macros, const std::string& name) {
  std::set<std::string> texts;
  const auto found = macros.find(name);
  if (found == macros.end()) return texts;
  for (std::string text : found->second) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\\'; });
    texts.insert(std::move(text));
  }
  return texts;
}

}  // namespace

bool is_own_header(std::string_view path) { return contains(path, "include/manx/"); }

// A line such as `# 1 "stdio.h" 1 3` says where the next ones are from. A 1 enters the file, and a 3 makes it
// the system's.
MacroDefinitions read_definitions(std::string_view output) {
  constexpr std::string_view define = "#define ";
  MacroDefinitions macros;
  std::set<std::string_view> system_headers;
  bool is_wanted = true;
  for (const std::string_view line : split(output, "\n")) {
    const size_t open = line.starts_with("# ") ? line.find('"') : npos;
    if (open != npos) {
      const size_t close = line.rfind('"');
      const std::string_view file = line.substr(open, close - open);
      if (line.substr(close).starts_with("\" 1 3")) system_headers.insert(file);
      is_wanted = !system_headers.contains(file) && !is_own_header(file);
    } else if (is_wanted && line.starts_with(define)) {
      const std::string_view name = word_at(line, define.size());
      macros[std::string(name)].emplace(line.substr(define.size() + name.size()));
    }
  }
  return macros;
}

std::set<std::string, std::less<>> differing_macros(const MacroDefinitions& of_compiler,
                                                    const MacroDefinitions& of_libclang) {
  std::vector<std::string_view> waiting;
  std::multimap<std::string_view, std::string_view> users;
  for (const auto& [name, texts] : of_libclang) {
    if (!of_compiler.contains(name)) waiting.push_back(name);
  }
  for (const auto& [name, texts] : of_compiler) {
    if (without_blanks(of_compiler, name) != without_blanks(of_libclang, name)) waiting.push_back(name);
    for (const std::string& text : texts) {
      for (size_t at = 0; at < text.size(); ++at) {
        const std::string_view word = word_at(text, at);
        if (!word.empty()) users.emplace(word, name);
        at += word.size();
      }
    }
  }
  std::set<std::string, std::less<>> differing;
  while (!waiting.empty()) {
    const std::string_view name = waiting.back();
    waiting.pop_back();
    if (!differing.emplace(name).second) continue;
    for (auto [user, end] = users.equal_range(name); user != end; ++user) waiting.push_back(user->second);
  }
  return differing;
}

}  // namespace manx::paths
