// predicate.hpp: conditions joined by && and ||, and the ways in which they can be evaluated.
//
// MC/DC calls this a decision. Here that word is taken by a node of the flow graph.
#pragma once
#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace manx::paths {

// Each costs a bit of the target's RAM, and the number can double with every other condition.
constexpr size_t max_evaluations = 4096;

struct Condition {
  static constexpr size_t ends_false = -size_t{2};
  static constexpr size_t ends_true = -size_t{1};

  int line = 0;
  int column = 0;
  std::string text;
  std::array<size_t, 2> next{ends_false,
                             ends_true};  // a later condition or an end, after false and after true
};

// One way through a predicate.
struct Evaluation {
  std::string values;  // for each condition T, F, or - if it is not evaluated
  bool outcome = false;
};

struct Predicate {
  int line = 0;
  int column = 0;
  std::string text;
  std::vector<Condition> conditions;  // without the constant ones

  // For each condition, the number of ways from it to an end. It stops counting just past max_evaluations.
  [[nodiscard]] std::vector<size_t> ways_from() const;

  // All of them, or none if there are too many. False comes before true, so an evaluation's number is the
  // sum, over its true conditions, of the ways that false would have led to.
  [[nodiscard]] std::vector<Evaluation> evaluations() const;
};

// Unique-cause MC/DC with short circuits: the outcomes differ, and of the conditions that both evaluate only
// this one does.
bool shows_effect(const Evaluation& first, const Evaluation& second, size_t condition);

}  // namespace manx::paths
