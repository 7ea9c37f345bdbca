#include "tools/story/know/words.hpp"

#include <re2/re2.h>

#include <map>
#include <unordered_map>
#include <utility>

#include "support/text.hpp"
#include "support/typed_text.hpp"

namespace manx::story {
namespace {

constexpr size_t max_words = 40;

Word::Kind kind_of_word(const std::string& text) {
  static const auto kinds = [] {
    using enum Word::Kind;
    std::unordered_map<std::string_view, Word::Kind> all;
    for (const auto& [kind, words] : {
             std::pair{
                 determiner,
                 "the a an my your his her its our their this these those no some any another each every "
                 "all both following first last next previous same other new"},
             {number, "one two three four five six seven eight nine ten"},
             {pronoun, "i we you he she they someone"},
             {auxiliary,
              "is are am was were be been being has have had should must shall will would can cannot could "
              "may "
              "do does did exist exists contains belongs"},
             {adverb, "not never still just also now only again then already"},
             {preposition,
              "to by with for at as from in into on onto of off up down out over under within inside via "
              "through "
              "about without"},
             {other,
              "and or but that which who whose when while if until unless after before because so than where "
              "how "
              "what there it them me him us myself itself nothing nobody anything something everything"},
         }) {
      for (const std::string_view word : split(words, " ")) all.emplace(word, kind);
    }
    return all;
  }();
  const auto found = kinds.find(text);
  if (found != kinds.end()) return found->second;
  // Not "supply", "assembly", "family" or "anomaly".
  static const RE2 adverb(R"(...(?:[^abip]|[^m][ai]|[ai]b)ly$)");
  return text.ends_with("ly") && RE2::PartialMatch(text, adverb) ? Word::Kind::adverb : Word::Kind::plain;
}

// "a:b c:d" as a map.
std::map<std::string, std::string> pairs_in(std::string_view text) {
  std::map<std::string, std::string> pairs;
  for (const std::string_view pair : split(text, " "))
    pairs.emplace(pair.substr(0, pair.find(':')), pair.substr(pair.find(':') + 1));
  return pairs;
}

const std::map<std::string, std::string>& irregular_verbs() {
  static const auto verbs = pairs_in(
      "sent:send set:set reset:reset read:read put:put shut:shut built:build made:make paid:pay held:hold "
      "kept:keep lost:lose found:find sold:sell bought:buy got:get lit:light shown:show written:write "
      "wrote:write "
      "given:give taken:take chosen:choose hidden:hide broken:break frozen:freeze drawn:draw thrown:throw "
      "woken:wake driven:drive seen:see gone:go went:go freed:free cancelled:cancel controlled:control");
  return verbs;
}

// What is left of a verb without -ed or -ing has lost an e, or doubled its last letter, as its ending shows.
std::string mend_stem(const std::string& stem) {
  static const RE2 doubled("..+(?:bb|dd|gg|mm|nn|pp|rr|tt)");
  static const RE2 lost_e(
      R"((?:[cvu]|[^z]z|[^s]s|[^n]g|(?:ra|ha|le)ng|[bcdfgkptz]l|[^aeo]at|creat|[^aeiou](?:ut|ot|id|ud|od|ad|ib|in|am|um|ok|ak|ik|ul|il|ar|ir|ur)|)"
      R"(uir|uid|let|vit|writ|[nlt]or|typ|past|rout|^[^aeiou]*[aeiou][^aeiouwxy])$)");
  if (RE2::FullMatch(stem, doubled)) return stem.substr(0, stem.size() - 1);
  const bool keeps_its_end = stem.ends_with("itor") || stem == "focus" || stem == "sync";
  return !keeps_its_end && RE2::PartialMatch(stem, lost_e) ? stem + 'e' : stem;
}

}  // namespace

bool Word::is(std::string_view choices) const {
  if (kind == Kind::quoted || text.empty()) return false;
  for (size_t at = 0; (at = choices.find(text, at)) != npos; ++at) {
    const size_t after = at + text.size();
    if ((at == 0 || choices[at - 1] == ' ') && (after == choices.size() || choices[after] == ' '))
      return true;
  }
  return false;
}

std::vector<Word> words_of(std::string_view sentence) {
  static const RE2 token(
      R"((?s)("[^"]*"| '[^']*'\B)|('s\b)| ?([-+]?\.?\d(?:[\pL\d%°]|[.:]\d)*)| ?(\pL(?:[\pL\d_]|[-.][\pL\d])*)('t\b|'m\b|'ve\b|'re\b)?| ?([^ "'])|[ "'])");
  std::string text = ' ' + with_plain_signs(sentence);
  text.erase(text.find_last_not_of(" .:") + 1);
  std::vector<Word> words;
  re2::StringPiece rest = text;
  for (std::string quoted, owner, number, word, contraction, sign;
       RE2::Consume(&rest, token, &quoted, &owner, &number, &word, &contraction, &sign);) {
    if (words.size() > max_words) return {};
    if (!quoted.empty()) words.push_back({Word::Kind::quoted, "\""});
    if (!owner.empty()) words.push_back({Word::Kind::possessive, owner});
    if (!number.empty()) words.push_back({Word::Kind::number, lower_case(number)});
    if (!sign.empty()) words.push_back({sign == "%" ? Word::Kind::plain : Word::Kind::other, sign});
    if (word.empty()) continue;
    // "isn't" is "is", and "won't" is "will".
    if (contraction == "'t") word = word == "can" || word == "won" ? "will" : word.substr(0, word.size() - 1);
    std::string lower = lower_case(word);
    words.push_back({kind_of_word(lower), lower, lower != word});
    if (!contraction.empty() && contraction != "'t")
      words.push_back({Word::Kind::auxiliary, contraction == "'ve" ? "have" : "are"});
  }
  return words;
}

bool has_s_ending(const Word& word) {
  return word.kind == Word::Kind::plain && word.text.ends_with('s') && singular(word.text) != word.text;
}

bool is_participle(const Word& word) {
  if (word.kind != Word::Kind::plain) return false;
  return irregular_verbs().contains(word.text) ||
         (word.text.size() > 3 && word.text.ends_with("ed") && !word.text.ends_with("eed") &&
          !word.is("oled infrared embed"));
}

bool is_gerund(const Word& word) {
  return word.kind == Word::Kind::plain && word.text.size() > 4 && word.text.ends_with("ing") &&
         !word.is("string thing bring spring swing");
}

std::string singular(const std::string& noun) {
  static const auto irregular = pairs_in(
      "people:person children:child mice:mouse men:man women:woman indices:index caches:cache cookies:cookie "
      "movies:movie menus:menu cpus:cpu mcus:mcu apis:api news:news series:series lens:lens bias:bias "
      "alias:alias "
      "canvas:canvas rtos:rtos https:https goes:go");
  static const RE2 adds_es("(?:ss|sh|ch|x|zz|^bus|status|focus|ias)es$");
  if (const auto found = irregular.find(noun); found != irregular.end()) return found->second;
  if (noun.size() < 4 || !noun.ends_with('s') || noun.ends_with("ss") || noun.ends_with("us") ||
      noun.ends_with("is"))
    return noun;
  if (noun.size() > 4 && noun.ends_with("ies")) return noun.substr(0, noun.size() - 3) + 'y';
  return noun.substr(0, noun.size() - (RE2::PartialMatch(noun, adds_es) ? 2 : 1));
}

std::string base_form(const Word& verb) {
  const std::string& text = verb.text;
  if (const auto found = irregular_verbs().find(text); found != irregular_verbs().end()) return found->second;
  if (is_gerund(verb)) return mend_stem(text.substr(0, text.size() - 3));
  if (!is_participle(verb)) return singular(text);
  return text.ends_with("ied") ? text.substr(0, text.size() - 3) + 'y'
                               : mend_stem(text.substr(0, text.size() - 2));
}

std::string third_person(const std::string& base) {
  static const RE2 hisses("(?:[sxzo]|[sc]h)$");
  static const RE2 ends_in_y("[^aeiou]y$");
  if (RE2::PartialMatch(base, ends_in_y)) return base.substr(0, base.size() - 1) + "ies";
  return base + (RE2::PartialMatch(base, hisses) ? "es" : "s");
}

}  // namespace manx::story
