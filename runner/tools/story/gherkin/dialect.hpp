// dialect.hpp: Gherkin's keywords, in English or from Cucumber's keyword file.
#pragma once
#include <cstdint>
#include <map>

#include "tools/story/gherkin/feature.hpp"

namespace manx::story {

enum class LineKind : uint8_t { feature, rule, background, scenario, examples, step };

struct Keyword {
  std::string text;  // a heading's ends with its colon
  LineKind kind = LineKind::step;
  Role role = Role::unknown;
  bool continues = false;  // And or But
};

// The longest keyword comes first, since one may begin another.
using Dialect = std::vector<Keyword>;

// By language code.
using Dialects = std::map<std::string, Dialect, std::less<>>;

Dialects english_only();

// English, and the languages of a file like Cucumber's gherkin-languages.json. Throws InputError.
Dialects read_dialects(const std::string& path);

}  // namespace manx::story
