#include "tools/story/know/functional_model.hpp"

#include <utility>

#include "support/text.hpp"
#include "tools/story/know/patterns.hpp"

namespace manx::story {

FunctionalModel::FunctionalModel(const Backlog& backlog) {
  for (const Story& story : backlog.stories()) {
    std::map<int, bool> lines;  // whether it is listed as unused
    for (const Unit& unit : story.units) {
      for (const Sentence& sentence : unit.steps) {
        bool& is_listed = lines[sentence.line];
        if (!learn(sentence) && !std::exchange(is_listed, true)) unused_.push_back({&unit, &sentence});
      }
    }
    sentence_count_ += lines.size();
  }
  for (const auto& [key, fact] : facts_) {
    std::vector<const Fact*>& members = members_[fact.subject];
    if (fact.kind != FactKind::noun) members.push_back(&fact);
  }
}

bool FunctionalModel::learn(const Sentence& sentence) {
  const auto [known, is_new] = keys_.try_emplace({sentence.role, sentence.text});
  std::vector<std::string_view>& keys = known->second;
  if (!is_new) return !keys.empty();
  for (const Fact& fact : facts_in(sentence)) {
    const auto entry = facts_.try_emplace(fact.key(), fact).first;
    entry->second.has_many |= fact.has_many;
    entry->second.values.merge(fact.values);
    for (const auto& [name, values] : fact.parameters) entry->second.parameters[name].merge(values);
    keys.emplace_back(entry->first);
  }
  return !keys.empty();
}

std::vector<const Fact*> FunctionalModel::facts_of_kind(FactKind kind) const {
  std::vector<const Fact*> found;
  for (const auto& [key, fact] : facts_) {
    if (fact.kind == kind) found.push_back(&fact);
  }
  return found;
}

const std::vector<const Fact*>& FunctionalModel::members_of(const std::string& noun) const {
  return members_.at(noun);
}

std::span<const std::string_view> FunctionalModel::keys_in(const Sentence& step) const {
  return keys_.at({step.role, step.text});
}

std::set<std::string_view> FunctionalModel::keys_in(const std::vector<const Unit*>& units) const {
  std::set<std::string_view> keys;
  for (const Unit* unit : units) {
    for (const Sentence& step : unit->steps) {
      const std::span<const std::string_view> own = keys_in(step);
      keys.insert(own.begin(), own.end());
    }
  }
  return keys;
}

std::string FunctionalModel::tally() const {
  std::string text;
  for (size_t kind = 0; kind < fact_kind_names.size(); ++kind) {
    text += (kind == 0 ? "" : ", ") +
            count_of(facts_of_kind(static_cast<FactKind>(kind)).size(), fact_kind_names[kind]);
  }
  return text;
}

}  // namespace manx::story
