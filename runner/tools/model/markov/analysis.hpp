// analysis.hpp: what a usage model says of its cases, before any has run.
#pragma once
#include <cstdint>

#include "tools/model/markov/solver.hpp"
#include "tools/model/usage/model.hpp"

namespace manx::model {

// For one state or one arc.
struct Occurrence {
  double mean = 0;      // times in a case
  double chance = 0;    // of at least once
  double variance = 0;  // of the times
};

struct Analysis {
  double expected_length = 0;  // in steps
  double length_variance = 0;
  double entropy = 0;  // bits for each state that a case passes
  std::vector<Occurrence> states;
  std::vector<Occurrence> arcs;
  std::vector<double> probabilities;  // by arc: its share of the exits from its state
  std::vector<double> stimuli;        // the share of all steps that each has
  size_t estimating_cases = 0;        // the random ones behind each Occurrence, unless it is exact

  [[nodiscard]] double occupancy(const Occurrence& state) const { return state.mean / (expected_length + 1); }
  [[nodiscard]] double case_entropy() const { return entropy * (expected_length + 1); }
};

// In a well-mixed model, or one with variables, the chances and their variances take a solution for each
// node. So in a large one they can be estimated from random walks.
enum class Chances : uint8_t { none, exact_if_quick, exact };

Analysis analyze(const Model& model, Chances chances);

// Fills in the chances and variances, given the means and the visits to each node.
void find_chances(const Model& model, Solver& solver, std::span<const double> visits, Chances chances,
                  Analysis& analysis);

}  // namespace manx::model
