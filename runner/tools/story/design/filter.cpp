#include "tools/story/design/filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <set>

#include "plan/pattern.hpp"
#include "support/error.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "tools/story/gherkin/tag_expression.hpp"

namespace manx::story {
namespace {

void add_with_members(const Member& member, std::set<const Source*>& sources) {
  if (!sources.insert(member.source()).second || member.epic == nullptr) return;
  for (const Member& part : member.epic->members) add_with_members(part, sources);
}

bool fits_pattern(const std::string& pattern, const Case& test) {
  if (pattern == test.title || pattern == test.id || pattern == test.test_name()) return true;
  if (!is_glob_or_tag(pattern)) return !test.is_end_to_end && pattern == test.parts[0]->name;
  if (pattern.starts_with('@'))
    return std::ranges::any_of(test.tags(),
                               [&](std::string_view tag) { return matches_glob(pattern, std::string(tag)); });
  // Reports give the key as the suite, and name a whole suite as SUITE.*.
  return matches_glob(pattern, test.title) || matches_glob(pattern, test.id) ||
         pattern == test.source->key + ".*";
}

// For each case, whether the patterns keep it.
std::vector<bool> kept_by_patterns(const std::vector<Case>& cases, const std::vector<std::string>& patterns) {
  const auto leaves_out = [](const std::string& pattern) { return pattern.starts_with('!'); };
  std::vector<bool> kept(cases.size(), std::ranges::all_of(patterns, leaves_out));
  std::vector<std::string> ordered = patterns;
  std::stable_partition(ordered.begin(), ordered.end(), std::not_fn(leaves_out));
  for (const std::string& written : ordered) {
    const std::string pattern = written.substr(leaves_out(written) ? 1 : 0);
    bool has_matched = false;
    for (size_t index = 0; index < cases.size(); ++index) {
      if (!fits_pattern(pattern, cases[index])) continue;
      kept[index] = !leaves_out(written);
      has_matched = true;
    }
    if (has_matched) continue;
    Nearest nearest(pattern);
    for (const Case& test : cases) nearest.consider(test.test_name());
    throw InputError({}, fmt::format("no case matches '{}'", abridge(pattern)),
                     nearest.advice("see them all with 'manx story cases'"));
  }
  return kept;
}

InputError misspelt_tag(const Case& test, std::string_view tag, std::string_view meant,
                        std::string_view way_out) {
  return {{test.source->file},
          fmt::format("'{}' has the tag {}, which is not {}", abridge(test.title), abridge(tag), meant),
          fmt::format("did you mean '{}'? If not, {}", meant, way_out)};
}

// A case with @hihg has the default priority.
void check_priority_tags(const std::vector<Case>& cases) {
  for (const Case& test : cases) {
    for (const std::string_view tag : test.tags()) {
      for (const std::string_view meant : {"@high", "@must", "@low", "@could"}) {
        if (is_certain_tag_typo(lower_case(tag), meant)) throw misspelt_tag(test, tag, meant, "rename it");
      }
    }
  }
}

// A misspelt tag, in a filter or on a scenario, would leave cases out of every such run.
void check_tags(const std::vector<Case>& cases, const std::vector<TagExpression>& expressions,
                const std::vector<std::string>& patterns) {
  std::map<std::string, bool> is_wanted;
  for (const TagExpression& expression : expressions) {
    for (const auto& [tag, is_negated] : expression.tags())
      is_wanted[tag.starts_with('@') ? tag : '@' + tag] |= !is_negated;
  }
  for (const std::string& written : patterns) {
    const std::string pattern = written.substr(written.starts_with('!') ? 1 : 0);
    if (pattern.starts_with('@') && !is_glob_or_tag(pattern.substr(1)))
      is_wanted[pattern] |= pattern == written;
  }
  if (is_wanted.empty()) return;
  std::map<std::string_view, const Case*> first_with_tag;
  for (const Case& test : cases) {
    for (const std::string_view tag : test.tags()) first_with_tag.emplace(tag, &test);
  }
  for (const auto& [named, wanted] : is_wanted) {
    Nearest nearest(named);
    for (const auto& [tag, test] : first_with_tag) {
      nearest.consider(tag);
      if (wanted && first_with_tag.contains(named) && !is_wanted.contains(std::string(tag)) &&
          is_certain_tag_typo(tag, named))
        throw misspelt_tag(*test, tag, named, fmt::format("also give -t '!{}'", tag));
    }
    // Cucumber's users keep 'not @wip' while no scenario has that tag.
    if (first_with_tag.contains(named) || (!wanted && !is_possible_tag_typo(nearest.best(), named))) continue;
    throw InputError({}, fmt::format("no case has the tag '{}'", abridge(named)),
                     nearest.advice("see the cases with 'manx story cases'"));
  }
}

}  // namespace

Cases choose_cases(const Backlog& backlog, const std::vector<Case>& cases, const Filter& filter) {
  std::set<const Source*> sources;
  for (const std::string& name : filter.stories) {
    const Member member = backlog.find(name);
    // An epic inside another has no cases of its own, so it stands for its stories.
    if (backlog.is_in_flow(*member.source())) add_with_members(member, sources);
    sources.insert(member.source());
  }
  const std::vector<TagExpression> expressions(filter.tag_expressions.begin(), filter.tag_expressions.end());
  if (!filter.priorities.empty()) check_priority_tags(cases);
  check_tags(cases, expressions, filter.patterns);
  const std::vector<bool> kept = kept_by_patterns(cases, filter.patterns);

  Cases chosen;
  Cases of_other_priorities;
  for (size_t index = 0; index < cases.size(); ++index) {
    const Case& test = cases[index];
    const auto is_named = [&](const Unit* part) { return sources.contains(part->story); };
    const auto holds = [&](const TagExpression& expression) { return test.fits(expression); };
    const bool has_priority =
        filter.priorities.empty() || std::ranges::count(filter.priorities, test.priority) != 0;
    if (kept[index] &&
        (sources.empty() || sources.contains(test.source) || std::ranges::any_of(test.parts, is_named)) &&
        std::ranges::all_of(expressions, holds)) {
      (has_priority ? chosen : of_other_priorities).push_back(&test);
    }
  }
  if (of_other_priorities.empty()) return chosen;
  std::ranges::copy(paths_for_untested(filter.priorities, chosen, of_other_priorities),
                    std::back_inserter(chosen));
  std::ranges::sort(chosen);
  return chosen;
}

bool asks_for(const Filter& filter, const Unit& unit) {
  const Case alone{.source = unit.story, .parts = {&unit}};
  const auto spares_it = [&](const std::string& pattern) {
    return pattern.starts_with("!@") && !fits_pattern(pattern.substr(1), alone);
  };
  const auto holds = [&](const std::string& expression) { return alone.fits(TagExpression(expression)); };
  return filter.stories.empty() &&
         (filter.priorities.empty() || std::ranges::count(filter.priorities, unit.priority) != 0) &&
         std::ranges::all_of(filter.patterns, spares_it) &&
         std::ranges::all_of(filter.tag_expressions, holds);
}

}  // namespace manx::story
