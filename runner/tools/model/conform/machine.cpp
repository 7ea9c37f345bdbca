#include "tools/model/conform/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

namespace manx::model {

Machine::Machine(const Model& model)
    : stimulus_count_(model.stimuli.size()),
      table_(model.states.size() * stimulus_count_),
      legal_(model.states.size()) {
  if (model.states.size() > max_conform_states) {
    throw InputError({model.states[0].place.file},
                     fmt::format("a conformance suite is limited to {} states, and there are {}",
                                 max_conform_states, model.states.size()),
                     "split the specification");
  }
  std::unordered_map<std::string, Index> responses{{"null", null_response}};
  for (Index number = 0; number < model.arcs.size(); ++number) {
    const Arc& arc = model.arcs[number];
    const Index response =
        responses.try_emplace(arc.response.value_or("null"), static_cast<Index>(responses.size()))
            .first->second;
    table_[arc.from * stimulus_count_ + arc.stimulus] = {arc.to, response, number};
    legal_[arc.from].push_back(arc.stimulus);
  }
  distances_ = lengths_to([](const Transition& own, const Transition& other) {
    return other.next != the_end && own.response != other.response;
  });
  refusals_ =
      lengths_to([](const Transition& /*own*/, const Transition& other) { return other.next == the_end; });
}

std::optional<Index> Machine::refused_stimulus(Index state, Index other) const {
  for (const Index stimulus : legal_[state]) {
    if (is_refused(stimulus, state, other)) return stimulus;
  }
  return std::nullopt;
}

// A breadth-first search backwards, from the pairs that one stimulus tells apart.
std::vector<Index> Machine::lengths_to(bool (*differs)(const Transition&, const Transition&)) const {
  std::vector<Index> lengths(size_t{state_count()} * state_count());
  std::deque<std::pair<Index, Index>> open;
  std::vector<std::vector<Index>> sources(table_.size());  // by target and stimulus
  for (Index one = 0; one < state_count(); ++one) {
    for (const Index stimulus : legal_[one])
      sources[at(one, stimulus).next * stimulus_count_ + stimulus].push_back(one);
    for (Index other = 0; other < state_count(); ++other) {
      if (std::ranges::none_of(
              legal_[one], [&](Index stimulus) { return differs(at(one, stimulus), at(other, stimulus)); }))
        continue;
      lengths[pair(one, other)] = 1;
      open.emplace_back(one, other);
    }
  }
  for (; !open.empty(); open.pop_front()) {
    const auto [to, other_to] = open.front();
    for (size_t stimulus = 0; stimulus < stimulus_count_; ++stimulus) {
      for (const Index one : sources[to * stimulus_count_ + stimulus]) {
        for (const Index other : sources[other_to * stimulus_count_ + stimulus]) {
          if (lengths[pair(one, other)] != 0) continue;
          lengths[pair(one, other)] = lengths[pair(to, other_to)] + 1;
          open.emplace_back(one, other);
        }
      }
    }
  }
  return lengths;
}

}  // namespace manx::model
