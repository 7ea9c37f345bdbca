// words.hpp: the English that the sentence patterns need: classes of small words, plurals and verb forms.
//
// There is no dictionary. Endings decide, with short lists of exceptions, so any field's terms can be read.
#pragma once
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace manx::story {

struct Word {
  enum class Kind : uint8_t {
    plain,  // a noun, an adjective or a verb
    number,
    quoted,
    possessive,  // 's
    determiner,
    pronoun,
    auxiliary,
    adverb,  // which changes no fact, as "not" does not
    preposition,
    other,  // it joins clauses, or is a sign
    end,
  };

  Kind kind = Kind::end;
  std::string text;  // in lower case. A number has any unit that is written against it
  bool has_capital = false;

  // `choices` has spaces between its words.
  [[nodiscard]] bool is(std::string_view choices) const;
};

// Empty if there are more than the patterns read.
std::vector<Word> words_of(std::string_view sentence);

// Whether it may be a plural, or a verb in the third person.
bool has_s_ending(const Word& word);
bool is_participle(const Word& word);  // "added", "sent"
bool is_gerund(const Word& word);      // "running"

std::string singular(const std::string& noun);
std::string base_form(const Word& verb);  // "presses", "pressed" and "pressing" give "press"
std::string third_person(const std::string& base);

}  // namespace manx::story
