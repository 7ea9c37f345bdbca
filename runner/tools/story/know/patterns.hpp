// patterns.hpp: the sentence patterns from which facts are taken. docs/story-knowledge.md lists them.
#pragma once
#include <vector>

#include "tools/story/gherkin/feature.hpp"
#include "tools/story/know/fact.hpp"

namespace manx::story {

// Empty unless all of the sentence fits a pattern.
std::vector<Fact> facts_in(const Sentence& sentence);

}  // namespace manx::story
