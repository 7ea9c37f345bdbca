// pattern.hpp: selects jobs by name, glob or tag.
//
// Names are looked up in a table, so 100,000 of them cost no more for each job than one does.
#pragma once
#include <deque>
#include <unordered_map>

#include "plan/plan.hpp"

namespace manx {

bool is_glob_or_tag(std::string_view text);
bool matches_glob(const std::string& glob, std::string_view text);

// Letter case does not matter.
bool matches_board(std::string_view glob, std::string_view board);

// "queue.pops" of "queue.pops<int>". Any other name stays as it is.
std::string_view without_type(std::string_view name);

// Whether `tag` is `meant` but for letter case, hyphens, two swapped letters or a doubled one. That hardly
// ever makes another word.
bool is_certain_tag_typo(std::string_view tag, std::string_view meant);

// The same, or one other letter, except in short tags such as @rx and @tx, and numbered ones.
bool is_possible_tag_typo(std::string_view tag, std::string_view meant);

// For a glob or a tag.
bool matches(const std::string& pattern, const Test& test);

class PatternSet {
 public:
  struct Pattern {
    std::string text;
    Place place;
    bool has_matched = false;
  };

  // With `is_name`, a star or a bracket is only itself, as in queue.pops<char*>.
  void add(std::string text, Place place, bool is_name = false);

  [[nodiscard]] bool empty() const { return patterns_.empty(); }
  [[nodiscard]] const std::deque<Pattern>& patterns() const { return patterns_; }

  // Marks each pattern that matches. A test's name also selects all its cases, rows and types.
  bool select(const Job& job);

  // The pattern that is exactly this name, or null.
  [[nodiscard]] const Pattern* find_exact(std::string_view name) const;

 private:
  std::deque<Pattern> patterns_;
  std::unordered_map<std::string_view, Pattern*> by_text_;
  std::vector<Pattern*> globs_and_tags_;
};

}  // namespace manx
