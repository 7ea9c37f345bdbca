// samples.hpp: models that several tests use, and ways to make more.
#pragma once
#include <fmt/format.h>
#include <manx/test.h>

#include <functional>
#include <random>

#include "tests/support/command.hpp"
#include "tests/support/errors.hpp"
#include "tools/model/tml/flatten.hpp"

using namespace manx::model;
using tests::error_of;
using tests::has;

// From Prowell's Computations for Markov Chains.
constexpr const char* five_states = R"(model five
[Enter] "a" [A]
[A] "b" [B] "c" [C]
[B] ($ 1/2 $) "b" [B] "c" [C] "e" [Exit]
[C] "a" [A] ($ 0.5 $) "e" [Exit] "f" [Exit]
end)";

constexpr const char* alarm_spec = R"(specification: alarm
requirement R1: The key turns it on and off.
derived D1: Nothing else works while it is off.
stimulus P
stimulus A
stimulus T
response ready
response off
response beep
response alarm
P     | ready   | new   | R1
A     | illegal |       | D1
T     | illegal |       | D1
P P   | off     | empty | R1
P A   | beep    | new   | R1
P T   | null    | P     | R1
P A P | off     | empty | R1
P A A | null    | P A   | R1
P A T | alarm   | P A   | R1
)";

inline Model tml(std::string_view text, const ModelOptions& options = {}) {
  return read_tml(text, "m.tml", options);
}

inline std::string spelt(const Model& model, const Case& arcs) {
  std::string text;
  for (const Index arc : arcs) text += model.stimuli[model.arcs[arc].stimulus].name;
  return text;
}

inline std::string edited(std::string text, std::string_view part, std::string_view replacement) {
  REQUIRE_NE(text.find(part), std::string::npos);
  return text.replace(text.find(part), part.size(), replacement);
}

// Each state has an arc to the next, and `extra` to any.
inline std::string random_tml(size_t states, size_t extra, std::mt19937& random) {
  const auto name = [&](size_t state) {
    return state == 0 ? "Enter" : state == states ? "Exit" : std::to_string(state);
  };
  std::string text = "($ normalize(1) $) model m\n";
  for (size_t state = 0; state < states; ++state) {
    text += fmt::format("[{}]", name(state));
    for (size_t arc = 0; arc <= extra; ++arc) {
      const size_t weight = 1 + random() % 5;
      text += fmt::format(" (${}$) \"s{}_{}.\" [{}]", weight, state, arc,
                          name(arc == 0 ? state + 1 : random() % (states + 1)));
    }
  }
  return text + " end";
}

// Whatever is done to `text`, reading it succeeds or gives an error that names the file.
inline void check_damaged_copies(const std::string& text,
                                 const std::function<void(const std::string&)>& read) {
  std::mt19937 random(1);
  size_t refused = 0;
  for (int round = 0; round < 1500; ++round) {
    std::string copy = text;
    for (size_t edits = 1 + random() % 3; edits-- > 0 && !copy.empty();) {
      const size_t at = random() % copy.size();
      const size_t removed = random() % 4;
      const size_t source = random() % text.size();
      copy.replace(at, removed, text.substr(source, random() % 8));
    }
    const std::string error = error_of([&] { read(copy); });
    if (error != "nothing was thrown" && ++refused != 0) REQUIRE(error.starts_with("m."));
  }
  CHECK_GT(refused, 100);
  CHECK_LT(refused, 1500);
}
