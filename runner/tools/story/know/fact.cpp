#include "tools/story/know/fact.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

namespace manx::story {
namespace {

std::string declared(const std::string& name, const ValueSet& values) {
  if (values.is_enumeration()) return fmt::format("{}: {{{}}}", name, fmt::join(values.words, ", "));
  return values.type().empty() ? name : name + ": " + values.type();
}

}  // namespace

void ValueSet::merge(const ValueSet& other) {
  types.insert(other.types.begin(), other.types.end());
  words.insert(other.words.begin(), other.words.end());
  if (types.contains("Real")) types.erase("Integer");
}

std::string ValueSet::type() const { return types.size() == 1 && words.empty() ? *types.begin() : ""; }

std::string Fact::key() const {
  const std::string start = fmt::format("{} {}", fact_kind_names[static_cast<size_t>(kind)], subject);
  if (kind == FactKind::relationship) return fmt::format("{} {} {}", start, name, object);
  return kind == FactKind::noun ? start : start + '.' + name;
}

std::string Fact::declaration() const {
  if (kind == FactKind::relationship) return name + ' ' + object;
  if (kind != FactKind::operation) return declared(name, values);
  std::vector<std::string> parts;
  for (const auto& [parameter, seen] : parameters) parts.push_back(declared(parameter, seen));
  return fmt::format("{}({})", name, fmt::join(parts, ", "));
}

}  // namespace manx::story
