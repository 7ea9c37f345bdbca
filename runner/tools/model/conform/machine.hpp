// machine.hpp: a specification's Mealy machine as a table, with what tells each two of its states apart.
//
// It is partial: a test never applies an illegal stimulus. So two states may differ, and yet give the same
// responses to every sequence that is legal after both.
#pragma once
#include "tools/model/usage/model.hpp"

namespace manx::model {

// The tables below have an entry for each pair of states.
constexpr size_t max_conform_states = 1000;

class Machine {
 public:
  static constexpr Index null_response = 0;

  struct Transition {
    Index next = the_end;  // the_end if the stimulus is illegal
    Index response = null_response;
    Index arc = 0;
  };

  // Each arc has a response. Throws InputError past the limit of states.
  explicit Machine(const Model& model);

  [[nodiscard]] Index state_count() const { return static_cast<Index>(legal_.size()); }
  [[nodiscard]] size_t stimulus_count() const { return stimulus_count_; }
  [[nodiscard]] const std::vector<Index>& legal_stimuli(Index state) const { return legal_[state]; }
  [[nodiscard]] const Transition& at(Index state, Index stimulus) const {
    return table_[state * stimulus_count_ + stimulus];
  }

  // The length of the shortest sequence that is legal after both, and gets different responses. 0 for none.
  [[nodiscard]] Index distance(Index one, Index other) const { return distances_[pair(one, other)]; }

  // Whether `other` gives the same responses to all that is legal after `state`, so no test can fault it.
  [[nodiscard]] bool can_stand_in(Index other, Index state) const {
    return distance(state, other) == 0 && refusals_[pair(state, other)] == 0;
  }

  // Whether the stimulus has a visible response in `state`, and is illegal in `other`.
  [[nodiscard]] bool is_refused(Index stimulus, Index state, Index other) const {
    return at(state, stimulus).response != null_response && at(other, stimulus).next == the_end;
  }

  // The first such stimulus.
  [[nodiscard]] std::optional<Index> refused_stimulus(Index state, Index other) const;

 private:
  [[nodiscard]] size_t pair(Index one, Index other) const { return size_t{one} * state_count() + other; }

  // For each pair, the length of the shortest sequence whose last stimulus `differs`, or 0.
  [[nodiscard]] std::vector<Index> lengths_to(bool (*differs)(const Transition&, const Transition&)) const;

  size_t stimulus_count_;
  std::vector<Transition> table_;
  std::vector<std::vector<Index>> legal_;
  std::vector<Index> distances_;
  std::vector<Index> refusals_;  // to a stimulus that is legal for the first state only
};

}  // namespace manx::model
