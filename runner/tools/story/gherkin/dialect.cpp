#include "tools/story/gherkin/dialect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/json_depth.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"

namespace manx::story {
namespace {

constexpr size_t max_keyword_bytes = size_t{256} << 10;

struct KeywordGroup {
  const char* key;  // in the keyword file
  const char* english;
  LineKind kind = LineKind::step;
  Role role = Role::unknown;
  bool continues = false;
};

constexpr KeywordGroup keyword_groups[] = {
    {"feature", "Feature|Business Need|Ability", LineKind::feature},
    {"rule", "Rule", LineKind::rule},
    {"background", "Background", LineKind::background},
    {"scenario", "Example|Scenario", LineKind::scenario},
    {"scenarioOutline", "Scenario Outline|Scenario Template", LineKind::scenario},
    {"examples", "Examples|Scenarios", LineKind::examples},
    {"given", "* |Given ", LineKind::step, Role::context},
    {"when", "* |When ", LineKind::step, Role::action},
    {"then", "* |Then ", LineKind::step, Role::outcome},
    {"and", "* |And ", LineKind::step, Role::unknown, true},
    {"but", "* |But ", LineKind::step, Role::unknown, true}};

void add_keyword(Dialect& dialect, const KeywordGroup& group, std::string_view word) {
  Keyword keyword{std::string(word) + (group.kind == LineKind::step ? "" : ":"), group.kind, group.role,
                  group.continues};
  const auto twin = std::ranges::find_if(dialect, [&](const Keyword& other) {
    return other.text == keyword.text && other.kind == keyword.kind;
  });
  if (twin == dialect.end()) {
    const auto is_shorter = [&](const Keyword& other) { return other.text.size() < keyword.text.size(); };
    dialect.insert(std::ranges::find_if(dialect, is_shorter), keyword);
  } else if (twin->role != keyword.role || twin->continues != keyword.continues) {
    // A keyword that serves several roles, like *, tells none.
    twin->role = Role::unknown;
    twin->continues = false;
  }
}

}  // namespace

Dialects english_only() {
  Dialect english;
  for (const KeywordGroup& group : keyword_groups) {
    for (const std::string_view word : split(group.english, "|")) add_keyword(english, group, word);
  }
  return {{"en", english}};
}

Dialects read_dialects(const std::string& path) {
  constexpr std::string_view advice = "give a file in the form of Cucumber's gherkin-languages.json";
  Dialects dialects = english_only();
  const std::string text = read_text_file(path);
  if (text.size() > max_keyword_bytes)
    throw InputError({path}, fmt::format("the file is over the limit of {} KiB", max_keyword_bytes >> 10),
                     advice);
  refuse_deep_json(text, {path});
  nlohmann::json languages;
  try {
    languages = nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    // What it says starts with a code in brackets, and gives the line.
    const std::string_view said = error.what();
    throw InputError({path}, "the keyword file is not JSON:" + abridge(said.substr(said.find(' '))), advice);
  }
  if (!languages.is_object()) throw InputError({path}, "the keyword file is not a JSON object", advice);
  for (const auto& language : languages.items()) {
    Dialect& dialect = dialects[language.key()] = {};
    for (const KeywordGroup& group : keyword_groups) {
      const auto words = language.value().find(group.key);
      const bool is_missing = words == language.value().end();
      // Older files know no rules.
      if (is_missing && group.kind == LineKind::rule) continue;
      const auto is_word = [](const nlohmann::json& word) {
        return word.is_string() && !word.get_ref<const std::string&>().empty();
      };
      if (is_missing || !words->is_array() || !std::all_of(words->begin(), words->end(), is_word)) {
        throw InputError(
            {path}, fmt::format("language '{}' has no list of \"{}\" keywords", language.key(), group.key),
            advice);
      }
      for (const nlohmann::json& word : *words) add_keyword(dialect, group, word.get<std::string>());
    }
  }
  return dialects;
}

}  // namespace manx::story
