#include "tools/story/know/patterns.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "support/text.hpp"
#include "tools/story/know/phrases.hpp"

namespace manx::story {
namespace {

// Who "I" is, and who acts in a sentence with no subject.
constexpr const char* actor = "user";

// One clause: a subject, then a verb and what follows it. Each reading says whether all of that fits.
class Clause {
 public:
  Clause(std::span<const Word> words, size_t verb, Role role)
      : subject_words_(words.first(verb)), reader_(words.subspan(verb)), role_(role) {}

  std::vector<Fact> read() {
    if (!read_subject() || !read_predicate()) return {};
    std::set<std::string> nouns;
    std::erase_if(facts_, [&](const Fact& fact) {
      return fact.kind == FactKind::noun && !nouns.insert(fact.subject).second;
    });
    return std::move(facts_);
  }

 private:
  void add(const Phrase& phrase) { facts_.insert(facts_.end(), phrase.facts.begin(), phrase.facts.end()); }

  void add_member(Fact fact) {
    facts_.push_back({FactKind::noun, fact.subject});
    facts_.push_back(std::move(fact));
  }

  [[nodiscard]] std::string owner() const { return subject_.noun.empty() ? actor : subject_.noun; }

  // The rest only says where or how, so it gives its concepts and no more.
  bool add_tail(PhraseReader& reader) {
    std::optional<std::vector<Phrase>> tail = reader.tail();
    if (!tail) return false;
    for (Phrase& phrase : *tail) {
      phrase.make_value();
      add(phrase);
    }
    return true;
  }

  bool read_subject() {
    PhraseReader words(subject_words_);
    while (words.peek().kind == Word::Kind::adverb) words.take();
    if (words.peek().kind == Word::Kind::pronoun) words.take();
    if (std::ranges::all_of(words.rest(), [](const Word& word) { return word.kind == Word::Kind::adverb; }))
      return true;
    if (words.rest().size() != subject_words_.size()) return false;
    const std::optional<Phrase> subject = words.phrase(true);
    if (!subject) return false;
    // "Alice adds a lamp" is about no concept "alice".
    const bool is_person = subject->is_bare && subject_words_[0].has_capital && role_ == Role::action &&
                           reader_.peek().kind == Word::Kind::plain;
    if (is_person) return words.at_end();
    subject_ = *subject;
    add(subject_);
    return add_tail(words);
  }

  bool read_predicate() {
    bool has_be = false;
    bool has_have = false;
    bool is_event = false;  // "has been", "was" or "is being"
    for (;;) {
      const Word& word = reader_.peek();
      if (reader_.take_if("exist exists")) return read_existence();
      if (reader_.take_if("contain contains")) return read_possession("contains");
      if (reader_.take_if("belong belongs")) return reader_.take_if("to") && read_possession("belongs to");
      if (word.is("able try tries attempt attempts want wants") && reader_.peek(1).is("to")) {
        has_be = false;
        reader_.take();
      } else if (word.kind != Word::Kind::auxiliary && word.kind != Word::Kind::adverb &&
                 !word.is("longer") && !(word.is("no") && reader_.peek(1).is("longer"))) {
        break;
      }
      has_be |= word.is("is are am was were be been being");
      has_have |= word.is("has have had");
      is_event |= word.is("was were been being");
      reader_.take();
    }
    const Word& next = reader_.peek();
    if (has_be || next.is("becomes remains stays gets")) {
      if (!has_be && is_thing(reader_.peek(1))) return read_action();
      if (!has_be) reader_.take();
      return read_state(is_event);
    }
    return has_have && !is_participle(next) ? read_possession("has") : read_action();
  }

  static bool is_thing(const Word& word) {
    return word.kind == Word::Kind::determiner || word.kind == Word::Kind::quoted;
  }

  bool read_existence() {
    if (reader_.take_if("called named") && !reader_.value()) return false;
    return add_tail(reader_);
  }

  void add_value(const ValueSet& values) {
    const bool is_state = values.is_enumeration();
    const std::string name = !subject_.attribute.empty() ? subject_.attribute : is_state ? "state" : "value";
    std::erase_if(facts_,
                  [&](const Fact& fact) { return fact.kind == FactKind::attribute && fact.name == name; });
    add_member({FactKind::attribute, owner(), name, "", false, values});
  }

  void add_link(const std::string& name, const Phrase& other) {
    add(other);
    if (!subject_.noun.empty() || (!subject_.value && name == "has"))
      add_member({FactKind::relationship, owner(), name, other.noun, other.is_many});
  }

  // "on" in "switch on the lamp" and "switch the lamp on", but not in "put the lamp on the desk".
  std::string take_particle(bool is_before_object) {
    const Word& next = reader_.peek(1);
    const bool stands_alone = next.kind == Word::Kind::end || next.kind == Word::Kind::preposition ||
                              next.kind == Word::Kind::adverb;
    return reader_.peek().is("on off up down in out") && (is_before_object || stands_alone)
               ? reader_.take().text
               : "";
  }

  // After "is".
  bool read_state(bool is_event) {
    const Word& word = reader_.peek();
    const bool has_subject = !subject_.noun.empty() || !subject_.value;
    if (is_gerund(word) && reader_.peek(1).kind != Word::Kind::end) return read_action();
    if (const std::optional<Phrase> value = reader_.value()) {
      if (subject_.noun.empty()) return false;
      add_value(*value->value);
      return add_tail(reader_);
    }
    const bool is_particle = word.is("on off up down in out") && !is_thing(reader_.peek(1)) &&
                             reader_.peek(1).kind != Word::Kind::plain;
    if (!is_particle && word.kind != Word::Kind::plain) {
      const std::string link = word.kind == Word::Kind::preposition ? "is " + reader_.take().text : "is a";
      const std::optional<Phrase> other = reader_.phrase(true);
      if (!other || other->noun.empty()) return false;
      // "is in standby"
      other->is_bare&& has_subject ? add_value({{}, {word.text + ' ' + other->noun}})
                                   : add_link(link, *other);
      return add_tail(reader_);
    }
    reader_.take();
    const std::string particle = take_particle(false);
    const std::string state = word.text + (particle.empty() ? "" : " ") + particle;
    const bool is_passive = is_participle(word) && (is_event || role_ != Role::context);
    // "Then the door is closed" may tell of either.
    if (has_subject && (!is_passive || (role_ == Role::outcome && !is_event && reader_.at_end())))
      add_value(word.is("true false") ? ValueSet{{"Boolean"}, {}} : ValueSet{{}, {state}});
    if (!is_passive) return add_tail(reader_);

    return add_operation(base_form(word) + (particle.empty() ? "" : "_") + particle, subject_, true);
  }

  // After "has".
  bool read_possession(const std::string& link) {
    std::optional<Phrase> other = reader_.phrase(true);
    if (!other) return false;
    const bool is_attribute = !other->noun.empty() && link == "has" && reader_.peek().is("of");
    if (is_attribute || other->noun.empty()) {
      if (is_attribute) reader_.take();
      const std::optional<Phrase> value = is_attribute ? reader_.value() : other;
      if (!value || subject_.noun.empty()) return false;
      if (is_attribute) subject_.attribute = other->noun;
      add_value(*value->value);
    } else if (!other->attribute.empty() && link == "has" && !subject_.noun.empty() &&
               other->facts.size() == 2 && !other->is_many && !other->value) {
      // "has a mode of eco"
      subject_.attribute = other->attribute;
      add_value({{}, {other->noun}});
    } else {
      add_link(link, *other);
    }
    return add_tail(reader_);
  }

  bool read_action() {
    if (reader_.peek().kind != Word::Kind::plain) return false;
    std::string verb = base_form(reader_.take());
    const auto join = [&](const std::string& word) { verb += (word.empty() ? "" : "_") + word; };
    const bool only_looks = role_ == Role::outcome && subject_.noun.empty();
    // "I go to the menu" acts on the menu, and "the level rises to 5" on the level.
    if (reader_.peek().is("to at over into for") && reader_.peek(1).kind == Word::Kind::determiner) {
      join(reader_.take().text);
    } else {
      join(take_particle(true));
    }
    Phrase object;
    if (std::optional<Phrase> found = reader_.phrase(true)) {
      object = std::move(*found);
      if (object.is_bare && reader_.at_end()) object.make_value();
      if (verb.find('_') == npos) join(take_particle(false));
    }
    const bool is_seeing = verb == "see" || verb == "notice";
    if (only_looks || is_seeing) {
      add(object);
      return add_tail(reader_);
    }
    if (role_ != Role::outcome || object.noun.empty()) return add_operation(verb, object, false);
    const size_t end = std::min(verb.find('_'), verb.size());
    add_link(third_person(verb.substr(0, end)) + (end == verb.size() ? "" : ' ' + verb.substr(end + 1)),
             object);
    return add_tail(reader_);
  }

  // It belongs to what it is done to, or else to who does it. The rest of the sentence gives its parameters.
  bool add_operation(std::string name, const Phrase& object, bool is_passive) {
    std::optional<std::vector<Phrase>> tail = reader_.tail();
    if (!tail) return false;
    const std::string& attribute = object.noun.empty() ? subject_.attribute : object.attribute;
    if (!attribute.empty()) name += '_' + attribute;
    std::ranges::replace(name, ' ', '_');
    Fact operation{FactKind::operation, object.noun.empty() ? owner() : object.noun, name};
    add(object);
    if (object.noun.empty() && object.value) tail->insert(tail->begin(), object);
    for (Phrase& phrase : *tail) {
      phrase.make_value();
      // In 'with password "x"', the word names the value.
      const bool is_named_value = !phrase.noun.empty() && phrase.value && phrase.preposition == "with";
      if (!is_named_value) add(phrase);
      if (is_passive && phrase.preposition == "by" && !phrase.noun.empty()) continue;
      if (phrase.noun.empty() || is_named_value) {
        const std::string& label = is_named_value ? phrase.noun : phrase.unit;
        operation.parameters[label.empty() ? "value" : label].merge(phrase.value.value_or(ValueSet()));
      } else {
        operation.parameters[phrase.noun] = {{phrase.noun}, {}};
      }
    }
    add_member(std::move(operation));
    return true;
  }

  std::span<const Word> subject_words_;
  PhraseReader reader_;
  Role role_;
  Phrase subject_;  // with no noun for a pronoun, a name, or no subject
  std::vector<Fact> facts_;
};

// "there is a lamp", "a lamp with level 5" or "3 lamps".
std::vector<Fact> facts_of_presence(std::span<const Word> words) {
  PhraseReader reader(words);
  if (reader.take_if("there")) {
    while (reader.peek().kind == Word::Kind::auxiliary || reader.peek().kind == Word::Kind::adverb)
      reader.take();
  } else if (reader.peek().kind != Word::Kind::determiner && reader.peek().kind != Word::Kind::number) {
    return {};
  }
  std::vector<Word> sentence(reader.rest().begin(), reader.rest().end());
  sentence.push_back({Word::Kind::auxiliary, "exists"});
  return Clause(sentence, sentence.size() - 1, Role::context).read();
}

// "presses on a product" and "open the door" do. "users open the door" and "button 3 sticks" do not.
bool starts_with_verb(std::span<const Word> words) {
  const PhraseReader reader(words);
  const Word& third = reader.peek(2);
  if (words[0].kind != Word::Kind::plain) return false;
  if (words[1].kind == Word::Kind::plain)
    return has_s_ending(words[0]) && third.kind != Word::Kind::determiner;
  return has_s_ending(words[0]) || words[1].kind == Word::Kind::determiner ||
         words[1].kind == Word::Kind::preposition || !(has_s_ending(third) || is_participle(third));
}

// The places at which the verb may start, the likeliest first.
std::vector<size_t> verb_places(std::span<const Word> words, Role role) {
  if (words[0].kind == Word::Kind::pronoun) return {1};
  const auto auxiliary = std::ranges::find(words, Word::Kind::auxiliary, &Word::kind);
  if (auxiliary != words.end()) return {static_cast<size_t>(auxiliary - words.begin())};
  std::vector<size_t> places;
  if (words.size() < 2) return places;

  if (role == Role::action && starts_with_verb(words)) places.push_back(0);
  for (size_t at = 1; at < words.size(); ++at) {
    const Word& before = words[at - 1];
    if (before.kind == Word::Kind::determiner || before.kind == Word::Kind::preposition ||
        before.kind == Word::Kind::possessive || (before.kind == Word::Kind::number && at == 1))
      continue;
    const bool follows_plural = has_s_ending(before) && words[at].kind == Word::Kind::plain;
    const bool is_label = at + 1 < words.size() && words[at].is("called named titled labelled labeled");
    if (has_s_ending(words[at]) || follows_plural || (is_participle(words[at]) && !is_label))
      places.push_back(at);
  }
  return places;
}

std::vector<Fact> facts_of_clause(std::span<const Word> words, Role role) {
  if (!words.empty() && words[0].is("that")) words = words.subspan(1);
  if (words.empty()) return {};
  // In a Given, "a lamp with ..." and "2 light bulbs" have no verb.
  const bool is_list = role == Role::context && !words[0].is("the") &&
                       std::ranges::count(words, Word::Kind::auxiliary, &Word::kind) == 0;
  if (words[0].is("there")) return facts_of_presence(words);
  if (std::vector<Fact> facts = is_list ? facts_of_presence(words) : std::vector<Fact>(); !facts.empty())
    return facts;
  for (const size_t verb : verb_places(words, role)) {
    if (std::vector<Fact> facts = Clause(words, verb, role).read(); !facts.empty()) return facts;
  }
  // "I see that the lamp is on"
  const auto see = std::ranges::find_if(words, [](const Word& word) { return word.is("see sees"); });
  if (see != words.end()) {
    const std::span<const Word> seen(see + 1, words.end());
    if (std::ranges::count(seen, Word::Kind::auxiliary, &Word::kind) != 0)
      return facts_of_clause(seen, Role::outcome);
  }
  const bool may_be_name = role == Role::context || words[0].is("a an");
  return may_be_name && role != Role::action ? facts_of_presence(words) : std::vector<Fact>();
}

}  // namespace

std::vector<Fact> facts_in(const Sentence& sentence) {
  // In another language any word would pass for a noun or a verb.
  if (!contains("Given When Then And But * ", sentence.keyword)) return {};
  return facts_of_clause(words_of(sentence.text),
                         sentence.role == Role::unknown ? Role::context : sentence.role);
}

}  // namespace manx::story
