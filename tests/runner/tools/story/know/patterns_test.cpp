#include "tools/story/know/patterns.hpp"

#include <manx/test.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "support/text.hpp"
#include "tools/story/know/words.hpp"

namespace manx::story {
namespace {

// The concepts, and then the other facts.
std::string facts_text(Role role, const std::string& text) {
  std::string nouns;
  std::string members;
  for (const Fact& fact : facts_in({.role = role, .text = text})) {
    if (fact.kind == FactKind::noun) {
      nouns += (nouns.empty() ? "" : ", ") + fact.subject;
    } else {
      members += "; " + fact.subject + '.' + fact.declaration() + (fact.has_many ? "*" : "");
    }
  }
  return nouns + members;
}

std::string given(const char* text) { return facts_text(Role::context, text); }
std::string when(const char* text) { return facts_text(Role::action, text); }
std::string then(const char* text) { return facts_text(Role::outcome, text); }

TEST(story_patterns, find_concepts_attributes_and_relationships) {
  CHECK_EQ(given("there is a lamp \"desk\""), "lamp");
  CHECK_EQ(given("a Night-Light"), "night-light");
  CHECK_EQ(given("2 light bulbs"), "light bulb");
  CHECK_EQ(given("the following batteries exist:"), "battery");
  CHECK_EQ(given("the scene 3 does not exist"), "scene");
  CHECK_EQ(given("the level of the lamp is 40 percent"), "lamp; lamp.level: Integer");
  CHECK_EQ(given("the lamp's name is not \"a b\""), "lamp; lamp.name: String");
  CHECK_EQ(given("the lamp has a voltage of 3.3V"), "lamp; lamp.voltage: Real");
  CHECK_EQ(given("the lamp has a mode of eco"), "lamp; lamp.mode: {eco}");
  CHECK_EQ(given("a lamp with level 5 and name 'x'"), "lamp; lamp.level: Integer; lamp.name: String");
  CHECK_EQ(given("the lamp is off"), "lamp; lamp.state: {off}");
  CHECK_EQ(given("the power supply isn't in standby"), "power supply; power supply.state: {in standby}");
  CHECK_EQ(then("the status register should be 0x1F"), "status register; status register.value: Integer");
  CHECK_EQ(given("the lamp belongs to the room \"hall\""), "lamp, room; lamp.belongs to room");
  CHECK_EQ(given("the lamp has 2 batteries"), "lamp, battery; lamp.has battery*");
  CHECK_EQ(given("the lamp contains no scenes"), "lamp, scene; lamp.contains scene");
  CHECK_EQ(then("the controller sends a frame"), "controller, frame; controller.sends frame");
  CHECK_EQ(then("I should see that the lamp is on"), "lamp; lamp.state: {on}");
  CHECK_EQ(then("I see the menu"), "menu");
}

TEST(story_patterns, find_operations) {
  CHECK_EQ(when("I dim the lamp to 40 percent"), "lamp; lamp.dim(percent: Integer)");
  CHECK_EQ(when("I switch on the lamp"), "lamp; lamp.switch_on()");
  CHECK_EQ(when("I switch the lamp on"), "lamp; lamp.switch_on()");
  CHECK_EQ(when("I rename the lamp to \"x\""), "lamp; lamp.rename(value: String)");
  CHECK_EQ(when("I set the fan to eco"), "fan; fan.set(value: {eco})");
  CHECK_EQ(when("I set the speed of the fan to 3"), "fan; fan.speed; fan.set_speed(value: Integer)");
  CHECK_EQ(when("the temperature rises to 30 degrees"), "temperature; temperature.rise(degrees: Integer)");
  CHECK_EQ(when("I wait 1 second"), "user; user.wait(seconds: Integer)");
}

TEST(story_patterns, read_one_operation_in_any_person_voice_and_number) {
  for (const char* text :
       {"I add a gift card to the shopping cart", "add the gift card to the shopping cart",
        "Adds 2 gift cards to my shopping cart", "Alice added a gift card to her shopping cart",
        "we have added gift cards to the shopping carts", "a gift card is added to the shopping cart"}) {
    CHECK_EQ(when(text), "gift card, shopping cart; gift card.add(shopping cart: shopping cart)");
  }
  CHECK_EQ(when("the night porter opens the door"), "night porter, door; door.open()");
  CHECK_EQ(when("users open the door"), "user, door; door.open()");
  CHECK_EQ(when("the door is opened by the porter"), "door, porter; door.open()");
}

TEST(story_patterns, read_a_shops_acceptance_criteria) {
  CHECK_EQ(given("that a user is authenticated"), "user; user.state: {authenticated}");
  CHECK_EQ(when("Presses on a product"), "product; product.press_on()");
  CHECK_EQ(when("Presses on 'add product'"), "user; user.press_on(value: String)");
  CHECK_EQ(then("The product is added to the shopping cart"),
           "product, shopping cart; product.add(shopping cart: shopping cart)");
  CHECK_EQ(then("The total amount is incremented"),
           "total amount; total amount.state: {incremented}; total amount.increment()");
}

TEST(story_patterns, find_a_verbs_base_form) {
  for (
      const std::string_view pair : split(
          "presses:press dimmed:dim added:add saved:save closed:close opened:open deleted:delete edited:edit "
          "copies:copy applied:apply enabled:enable called:call updated:update heated:heat stored:store "
          "monitored:monitor sent:send running:run charged:charge switches:switch triggered:trigger used:use",
          " ")) {
    const size_t colon = pair.find(':');
    CHECK_EQ(base_form(words_of(pair.substr(0, colon)).at(0)), pair.substr(colon + 1));
  }
}

TEST(story_patterns, guess_nothing) {
  CHECK_EQ(when("I wait a while"), "");
  CHECK_EQ(then("I should see \"done\""), "");
  CHECK_EQ(then("it is dark"), "");
  CHECK_EQ(then("the lamp is off and the fan is on"), "");
  CHECK(facts_in({.keyword = "Quand ", .role = Role::action, .text = "allume a lampe"}).empty());
  ValueSet mixed{{"Integer"}, {}};
  mixed.merge({{"Real"}, {}});
  CHECK_EQ(mixed.type(), "Real");
  mixed.merge({{}, {"high"}});
  CHECK_EQ(mixed.type(), "");
}

// The diagrams and the XMI rely on it.
TEST(story_patterns, name_every_concept_that_a_fact_refers_to) {
  const std::vector<std::string_view> words = split(
      "I the a no lamp lamps 's of with and to on by in is has been not added adds running \"x\" 'y' 3 0x1f "
      "% there "
      "that see exists contains belongs able longer called Bob n't \" ' \xff",
      " ");
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): it is meant to repeat
  size_t used = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    for (size_t count = random() % 7; count != 0; --count) text.append(words[random() % words.size()]) += ' ';
    const std::vector<Fact> facts = facts_in({.role = static_cast<Role>(random() % 4), .text = text});
    const auto check_named = [&](const std::string& noun) {
      const auto names_it = [&](const Fact& fact) {
        return fact.kind == FactKind::noun && fact.subject == noun;
      };
      if (noun.empty() || std::ranges::none_of(facts, names_it)) FAIL(text.c_str());
    };
    for (const Fact& fact : facts) {
      check_named(fact.subject);
      if (fact.kind == FactKind::relationship) check_named(fact.object);
      for (const auto& [name, values] : fact.parameters) {
        if (values.types.contains(name)) check_named(name);
      }
    }
    used += facts.empty() ? 0U : 1U;
  }
  CHECK_GT(used, 100);
}

}  // namespace
}  // namespace manx::story
