#include "tools/model/conform/wrong_targets.hpp"

#include <algorithm>
#include <set>

namespace manx::model {
namespace {

// Firmware in which one path leads to the wrong state. Past the machine's states, it has a copy of each one
// on the way, so that other paths are right.
struct Mutant {
  const Machine& machine;
  const std::vector<std::pair<Index, Index>>& path;  // each state with the stimulus that leaves it
  Index target = 0;
  bool ignores_illegal = false;  // or else it refuses

  // The state after the stimulus, or the_end if the response is not the one expected.
  [[nodiscard]] Index after(Index state, Index stimulus, Index expected) const {
    const Index count = machine.state_count();
    const Index position = state >= count ? state - count + 1 : 0;
    const Index original = state >= count ? path[position].first : state;
    const Machine::Transition& own = machine.at(original, stimulus);
    if (own.response != expected) return the_end;
    if (own.next == the_end) return ignores_illegal ? state : the_end;
    if (path[position] != std::pair(original, stimulus)) return own.next;
    return position + 1 == path.size() ? target : count + position;
  }
};

bool is_exposed(const Mutant& mutant, const TestTree& tree, Index node) {
  for (std::vector<std::pair<Index, Index>> open{{node, mutant.target}}; !open.empty();) {
    const auto [at, state] = open.back();
    open.pop_back();
    for (const auto [stimulus, next] : tree[at].branches) {
      const Index after = mutant.after(state, stimulus, mutant.machine.at(tree[at].state, stimulus).response);
      if (after == the_end) return true;
      open.emplace_back(next, after);
    }
  }
  return false;
}

// Empty if the mutant answers all that is legal after `expected` rightly.
std::vector<Index> shortest_exposure(const Mutant& mutant, Index expected) {
  struct Reached {
    Index expected;
    Index actual;
    size_t earlier;
    Index stimulus;
  };
  std::vector<Reached> visits{{expected, mutant.target, 0, 0}};
  std::set<std::pair<Index, Index>> seen;
  for (size_t at = 0; at < visits.size(); ++at) {
    for (const Index stimulus : mutant.machine.legal_stimuli(visits[at].expected)) {
      const Machine::Transition& own = mutant.machine.at(visits[at].expected, stimulus);
      const Index actual = mutant.after(visits[at].actual, stimulus, own.response);
      if (actual != the_end) {
        if (seen.emplace(own.next, actual).second) visits.push_back({own.next, actual, at, stimulus});
        continue;
      }
      std::vector<Index> sequence{stimulus};
      for (size_t back = at; back != 0; back = visits[back].earlier)
        sequence.push_back(visits[back].stimulus);
      std::ranges::reverse(sequence);
      return sequence;
    }
  }
  return {};
}

}  // namespace

void expose_wrong_targets(const Machine& machine, TestTree& tree, Index start, Index node) {
  std::vector<std::pair<Index, Index>> path;
  for (Index at = node; at != start; at = tree[at].parent)
    path.emplace_back(tree[tree[at].parent].state, tree[at].stimulus);
  std::ranges::reverse(path);
  const Index expected = tree[node].state;
  for (Index target = 0; target < machine.state_count(); ++target) {
    if (machine.can_stand_in(target, expected)) continue;
    for (const bool ignores_illegal : {true, false}) {
      const Mutant mutant{machine, path, target, ignores_illegal};
      if (!is_exposed(mutant, tree, node)) tree.extend(node, shortest_exposure(mutant, expected));
    }
  }
}

}  // namespace manx::model
