#include "tools/story/know/phrases.hpp"

#include <re2/re2.h>

#include <utility>

#include "support/text.hpp"

namespace manx::story {
namespace {

constexpr size_t max_name_words = 4;

// These are never counted things.
bool is_unit(const Word& word) {
  return Word{word.kind, singular(word.text)}.is(
      "% percent degree time ms s millisecond microsecond second minute hour day week month year bit byte "
      "volt v mv ma amp hz khz mhz rpm metre meter");
}

Fact attribute_fact(const std::string& noun, const std::string& name, const std::optional<ValueSet>& value) {
  return {FactKind::attribute, noun, name, "", false, value.value_or(ValueSet())};
}

}  // namespace

void Phrase::make_value() {
  if (!is_bare) return;
  value = noun == "true" || noun == "false" ? ValueSet{{"Boolean"}, {}} : ValueSet{{}, {noun}};
  noun.clear();
  facts.clear();
  is_bare = false;
}

const Word& PhraseReader::peek(size_t ahead) const {
  static const Word none;
  return ahead < words_.size() ? words_[ahead] : none;
}

const Word& PhraseReader::take() {
  const Word& word = peek();
  words_ = words_.subspan(at_end() ? 0 : 1);
  return word;
}

bool PhraseReader::take_if(std::string_view choices) {
  if (!peek().is(choices)) return false;
  take();
  return true;
}

std::optional<Phrase> PhraseReader::value() {
  static const RE2 number(R"([-+]?(?:0x[\da-f]+|\d*(\.\d+)?)([\pL%°]*))");
  if (peek().kind != Word::Kind::quoted && peek().kind != Word::Kind::number) return std::nullopt;
  const Word& word = take();
  Phrase found;
  std::string fraction;
  if (word.kind == Word::Kind::quoted || !RE2::FullMatch(word.text, number, &fraction, &found.unit)) {
    found.value = {{"String"}, {}};
    return found;
  }
  found.value = {{fraction.empty() ? "Integer" : "Real"}, {}};
  if (found.unit == word.text) found.unit.clear();
  if (found.unit.empty() && peek().kind == Word::Kind::plain) found.unit = take().text;
  // "1 second" and "2 seconds" are one parameter.
  if (word.is("1 one") && found.unit.size() > 3 && found.unit != "percent" && !found.unit.ends_with('s'))
    found.unit = third_person(found.unit);
  if (found.unit == "%") found.unit = "percent";
  return found;
}

std::optional<Phrase> PhraseReader::name(bool counts) {
  const std::span<const Word> start = words_;
  Phrase found;
  while (peek().kind == Word::Kind::determiner || peek().kind == Word::Kind::adverb) take();
  if (counts && peek().kind == Word::Kind::number && peek(1).kind == Word::Kind::plain && !is_unit(peek(1))) {
    found.is_many = !take().is("0 one");
  } else if (peek().kind == Word::Kind::quoted &&
             (start.size() != words_.size() || peek(1).kind == Word::Kind::possessive)) {
    // The "Save" button, or "alice"'s page.
    found.value = value()->value;
    take_if("'s");
  }
  for (size_t count = 0; count < max_name_words && peek().kind == Word::Kind::plain; ++count) {
    // A participle may start a name, as in "the attached file". Later it starts a clause.
    const bool has_more = peek(1).kind == Word::Kind::plain || peek(1).kind == Word::Kind::auxiliary;
    if (count != 0 && !has_more &&
        ((is_participle(peek()) && !peek().is("set reset")) ||
         (is_gerund(peek()) && peek(1).kind == Word::Kind::quoted)))
      break;
    const Word& word = take();
    found.noun += (count == 0 ? "" : " ") + word.text;
  }
  const size_t last = found.noun.rfind(' ') + 1;
  const std::string one = singular(found.noun.substr(last));
  if (found.noun.empty() || found.noun == "moment" || found.noun == "second") {
    words_ = start;
    return std::nullopt;
  }
  const bool is_plural = one != found.noun.substr(last);
  found.is_many |= is_plural && !start[0].is("no 0");
  found.is_bare = !is_plural && start.size() == words_.size() + 1;
  found.noun.replace(last, npos, one);
  return found;
}

// What may follow a concept: its name or number, and attributes after "with".
void PhraseReader::read_details(Phrase& thing) {
  const bool is_label = (is_participle(peek()) || is_gerund(peek())) && peek(1).kind == Word::Kind::quoted;
  if (is_label) take();
  if (const std::optional<Phrase> label = value()) {
    thing.value = label->value;
    thing.is_bare = false;
  }
  for (PhraseReader ahead = *this; ahead.take_if("with and"); *this = ahead) {
    const std::optional<Phrase> attribute = ahead.name(false);
    ahead.take_if("of");
    const std::optional<Phrase> given = ahead.value();
    if (!attribute || !given) break;
    thing.facts.push_back(attribute_fact(thing.noun, attribute->noun, given->value));
    thing.is_bare = false;
  }
}

std::optional<Phrase> PhraseReader::phrase(bool counts) {
  std::optional<Phrase> found = name(counts);
  if (!found) {
    // The "Save", or the 3.
    if (peek().kind == Word::Kind::determiner && peek(1).kind == Word::Kind::quoted) take();
    return value();
  }
  read_details(*found);
  PhraseReader ahead = *this;
  const bool is_owner = ahead.take_if("'s");
  if (is_owner || ahead.take_if("of")) {
    if (std::optional<Phrase> other = ahead.name(false)) {
      ahead.read_details(*other);
      *this = ahead;
      if (!is_owner) std::swap(found, other);
      found->attribute = other->noun;
      found->is_bare = false;
      found->facts.push_back(attribute_fact(found->noun, found->attribute,
                                            is_owner || other->value ? other->value : std::nullopt));
    }
  }
  found->facts.insert(found->facts.begin(), {FactKind::noun, found->noun});
  return found;
}

std::optional<std::vector<Phrase>> PhraseReader::tail() {
  std::vector<Phrase> phrases;
  while (!at_end()) {
    const Word& first = take();
    if (first.kind == Word::Kind::adverb) continue;
    const bool goes_on = first.is("and") && !phrases.empty();
    if (first.kind != Word::Kind::preposition && !goes_on) return std::nullopt;
    std::optional<Phrase> next = phrase(false);
    // "And" may join a further value, but no further clause.
    if (!next || (goes_on && !next->value)) return std::nullopt;
    next->preposition = goes_on ? phrases.back().preposition : first.text;
    phrases.push_back(std::move(*next));
  }
  return phrases;
}

}  // namespace manx::story
