#include "tools/story/steps/enum_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <span>
#include <vector>

#include "support/text.hpp"

namespace manx::story {
namespace {

using NameParts = std::vector<std::string>;

NameParts parts_of_name(std::string name) {
  static const RE2 capital("([a-z])([A-Z])");
  RE2::GlobalReplace(&name, capital, R"(\1_\2)");
  name = lower_case(name);
  const std::vector<std::string_view> parts = split(name, "_- \t");
  return {parts.begin(), parts.end()};
}

// The words that start all the sorted names, or else all but one, such as NUM_MODES.
NameParts shared_prefix(const std::vector<NameParts>& names) {
  const auto between = [](const NameParts& first, const NameParts& last) {
    return NameParts(first.begin(), std::ranges::mismatch(first, last).in1);
  };
  if (names.size() < 2) return {};
  NameParts prefix = between(names.front(), names.back());
  if (prefix.empty() && names.size() > 2) prefix = between(names[1], names.back());
  if (prefix.empty() && names.size() > 2) prefix = between(names.front(), names[names.size() - 2]);
  return prefix;
}

}  // namespace

EnumNames::EnumNames(const Enumerators& enumerators) {
  std::vector<NameParts> names;
  for (const auto& [name, number] : enumerators) names.push_back(parts_of_name(name));
  std::ranges::sort(names);
  const NameParts prefix = shared_prefix(names);
  for (const auto& [name, number] : enumerators) {
    const NameParts parts = parts_of_name(name);
    const auto [rest, unmatched] = std::ranges::mismatch(parts, prefix);
    for (const auto first : {parts.begin(), unmatched == prefix.end() ? rest : parts.begin()}) {
      if (first == parts.end()) continue;
      NameParts quoted;
      for (const std::string& part : std::span(first, parts.end())) quoted.push_back(RE2::QuoteMeta(part));
      patterns_.insert(fmt::format("{}", fmt::join(quoted, "[ _-]?")));
      by_letters_[fmt::format("{}", fmt::join(first, parts.end(), ""))].emplace(number, name);
    }
  }
}

std::string EnumNames::regex() const { return fmt::format("(?i:{})", fmt::join(patterns_, "|")); }

std::string EnumNames::enumerator_for(const std::string& text) const {
  const auto found = by_letters_.find(fmt::format("{}", fmt::join(parts_of_name(text), "")));
  return found != by_letters_.end() && found->second.size() == 1 ? found->second.begin()->second : text;
}

}  // namespace manx::story
