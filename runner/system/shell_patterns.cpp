#include "system/shell_patterns.hpp"

#include <glob.h>
#include <wordexp.h>

#include "support/text.hpp"

namespace manx {

std::vector<std::string> matching_paths(const std::string& folder, const std::string& pattern) {
  std::string whole;
  for (const char c : folder) whole += contains("*?[]{}\\", {&c, 1}) ? std::string{'\\', c} : std::string{c};
  glob_t found{};
  glob((whole + '/' + pattern).c_str(), GLOB_BRACE, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

std::optional<std::vector<std::string>> expand_words(const std::string& line) {
  wordexp_t found{};
  if (wordexp(line.c_str(), &found, WRDE_NOCMD) != 0) return std::nullopt;
  std::vector<std::string> words(found.we_wordv, found.we_wordv + found.we_wordc);
  wordfree(&found);
  return words;
}

}  // namespace manx
