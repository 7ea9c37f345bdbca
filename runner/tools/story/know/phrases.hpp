// phrases.hpp: reads the names and values of a sentence, and the phrases that prepositions start.
#pragma once
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/story/know/fact.hpp"
#include "tools/story/know/words.hpp"

namespace manx::story {

// A concept such as "the shopping cart", an attribute such as "the level of the lamp", or a value.
struct Phrase {
  std::string preposition;
  std::string noun;  // in the singular. Empty for a value
  std::string attribute;
  bool is_many = false;
  bool is_bare = false;           // one word and no more, which may as well be a value
  std::optional<ValueSet> value;  // a concept's is its name or number: the scene "reading"
  std::string unit;
  std::vector<Fact> facts;  // that the phrase gives by itself

  // Takes a bare word for a value.
  void make_value();
};

class PhraseReader {
 public:
  explicit PhraseReader(std::span<const Word> words) : words_(words) {}

  [[nodiscard]] const Word& peek(size_t ahead = 0) const;
  [[nodiscard]] bool at_end() const { return words_.empty(); }
  [[nodiscard]] std::span<const Word> rest() const { return words_; }
  const Word& take();
  bool take_if(std::string_view choices);

  // Each reads nothing if it gives nothing. With `counts`, "3 lamps" is lamps and not a value with a unit.
  std::optional<Phrase> value();
  std::optional<Phrase> phrase(bool counts);

  // All the rest, as prepositions with their phrases. Nothing if it is anything else.
  std::optional<std::vector<Phrase>> tail();

 private:
  std::optional<Phrase> name(bool counts);
  void read_details(Phrase& thing);

  std::span<const Word> words_;
};

}  // namespace manx::story
