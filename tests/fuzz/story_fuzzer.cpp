// Any text must be read as a feature file, a sentence, a step's expression or a tag expression, or be
// refused.
#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "read_or_refuse.hpp"
#include "support/text.hpp"
#include "tools/story/gherkin/parser.hpp"
#include "tools/story/gherkin/tag_expression.hpp"
#include "tools/story/know/patterns.hpp"
#include "tools/story/steps/expression.hpp"
#include "tools/story/steps/snippet.hpp"

using namespace manx::story;

namespace {

// Random bytes seldom spell a sentence, so each byte also picks a word.
std::string sentence_from(std::string_view bytes) {
  static const std::vector<std::string_view> words = manx::split(
      "I it they the a an there is are was be been has have had contains belongs exists see that not should "
      "can "
      "of to in into on off up with by and lamp lamps lamp's lamps' level room dim dims dimmed dimming stops "
      "sent quickly percent true 1 2 -3.5 5% 0x1F \"name\" \" 's s ed ies , .",
      " ");
  std::string text;
  for (const char byte : bytes.substr(0, 12))
    text.append(text.empty() ? "" : " ").append(words[static_cast<unsigned char>(byte) % words.size()]);
  return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const Dialects dialects = english_only();
  // The parsers are never given anything but UTF-8.
  const std::string text = manx::printable(std::string_view(data, size).substr(0, 256));
  for (const char* start : {"", "Feature: f\nScenario: s\n* x\n"}) parse_gherkin(start + text, dialects);
  read_or_refuse([&] { static_cast<void>(TagExpression(text).tags()); });
  // These two compile regular expressions, which takes far longer than all the rest.
  if (size < 40 && size % 8 == 7) {
    read_or_refuse([&] { static_cast<void>(Expression(text, {}).match(text)); });
    snippet_for({.keyword = "* ", .text = text});
  }
  const auto role = static_cast<Role>(size % 4);
  for (const std::string& words : {text, sentence_from({data, size})}) {
    const Sentence sentence{.keyword = "* ", .role = role, .text = words};
    for (const Fact& fact : facts_in(sentence)) {
      // A history keeps facts one to a line.
      if (fact.subject.empty() || manx::contains(fact.key(), "\n")) std::abort();
    }
  }
  return 0;
}
