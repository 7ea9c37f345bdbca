// functional_model.hpp: the concepts, attributes, relationships and operations that the stories speak of.
#pragma once
#include <map>
#include <set>
#include <span>

#include "tools/story/design/case.hpp"
#include "tools/story/know/fact.hpp"

namespace manx::story {

class FunctionalModel {
 public:
  explicit FunctionalModel(const Backlog& backlog);

  [[nodiscard]] std::vector<const Fact*> facts_of_kind(FactKind kind) const;

  // A concept's attributes, relationships and operations.
  [[nodiscard]] const std::vector<const Fact*>& members_of(const std::string& noun) const;

  // The keys of the facts that a step of the backlog, or these unit cases, speak of.
  [[nodiscard]] std::span<const std::string_view> keys_in(const Sentence& step) const;
  [[nodiscard]] std::set<std::string_view> keys_in(const std::vector<const Unit*>& units) const;

  // The steps that fit no pattern, each line once.
  [[nodiscard]] const std::vector<Case::Step>& unused() const { return unused_; }
  [[nodiscard]] size_t sentence_count() const { return sentence_count_; }

  // "3 concepts, 2 attributes, 1 relationship, 4 operations"
  [[nodiscard]] std::string tally() const;

 private:
  // Returns whether the sentence fits a pattern.
  bool learn(const Sentence& sentence);

  std::map<std::string, Fact> facts_;  // by key
  std::map<std::string, std::vector<const Fact*>> members_;
  // Of each sentence, by its role and text. Stories repeat theirs, and matching is slow.
  std::map<std::pair<Role, std::string_view>, std::vector<std::string_view>> keys_;
  std::vector<Case::Step> unused_;
  size_t sentence_count_ = 0;
};

}  // namespace manx::story
