// story.hpp: a user story, and the unit cases that its acceptance criteria give.
#pragma once
#include <array>
#include <cstdint>
#include <forward_list>
#include <functional>
#include <optional>
#include <string_view>

#include "support/error.hpp"
#include "system/notices.hpp"
#include "tools/story/gherkin/feature.hpp"

namespace manx::story {

// Told of valid Gherkin in which a step, a value or a case is lost.
using OnLoss = void (*)(Place place, std::string_view cause, std::string_view next);

enum class Priority : uint8_t { low, medium, high };

constexpr std::array<std::string_view, 3> priority_names = {"low", "medium", "high"};
constexpr std::string_view name_of(Priority priority) {
  return priority_names[static_cast<size_t>(priority)];
}

// Reads high, medium, low, must, should or could, in any letter case.
std::optional<Priority> priority_named(std::string_view word);

// A story or an epic.
struct Source {
  std::string file;  // printable, as is the key
  std::string key;   // the file's name without its ending, which starts the ids of its cases
  std::string name;
};

struct Story;

using Steps = std::vector<std::reference_wrapper<const Sentence>>;

// One scenario with one row of its examples, ready to run: what Cucumber calls a pickle. It points into its
// story.
struct Unit {
  const Story* story = nullptr;
  const Scenario* scenario = nullptr;
  int line = 0;  // of its row, if it has one
  std::string name;
  std::vector<std::string_view> tags;
  Steps steps;  // those of the backgrounds first
  std::vector<std::pair<std::string_view, std::string_view>> values;
  Priority priority = Priority::medium;
  uint64_t logical_hash = 0;  // shared by the rows of one scenario
  uint64_t hash = 0;
  size_t size = 0;  // about the bytes that it takes when it is written out

  [[nodiscard]] bool has_tag(std::string_view tag) const;
  [[nodiscard]] bool is_manual() const { return has_tag("@manual") || steps.empty(); }

  // "half brightness (percent=50)"
  [[nodiscard]] std::string label() const;
};

struct Story : Source {
  Feature feature;
  Priority priority = Priority::medium;
  std::vector<Unit> units;
  std::forward_list<Sentence> filled;  // the steps of outlines, with the values of each row
};

// The limit on the stories as they are read and expanded, and again on the cases that are made of them.
constexpr size_t max_story_bytes = size_t{512} << 20;

struct Allowance {
  size_t bytes_left = max_story_bytes;

  void spend(size_t bytes, Place place);  // throws InputError
};

// Fills in the story's priority and units. Throws InputError.
void make_units(Story& story, Allowance& allowance, OnLoss on_loss = warn);

// The step's doc string and table, as lines of text. Empty if it has neither.
std::string attachments_text(const Sentence& sentence);

// "1 story", "2 stories".
std::string count_of_stories(size_t count);

// The same on every machine and in every release, since ids are made of it.
uint64_t stable_hash(uint64_t earlier, std::string_view text);

}  // namespace manx::story
