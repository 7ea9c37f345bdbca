#include "tools/model/conform/conformance.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "system/notices.hpp"
#include "tools/model/conform/wrong_targets.hpp"

namespace manx::model {
namespace {

// A proof may take twice as many continuations as the W-method does, or this many if that is more.
constexpr double continuations_always_allowed = 500;
constexpr size_t max_continuation = 50;  // stimuli

class SuiteBuilder {
 public:
  SuiteBuilder(const Machine& machine, unsigned extra_states)
      : machine_(machine),
        extra_states_(extra_states),
        tree_(machine),
        lookalikes_(machine.state_count()),
        refusable_(machine.state_count()),
        twins_(machine.state_count()) {
    add_canonical_sequences();
    for (Index state = 0; state < machine.state_count(); ++state) {
      twins_[state] = state;
      for (Index other = 0; other < machine.state_count(); ++other) {
        if (other == state || machine.distance(state, other) != 0) continue;
        if (!alike_ || lookalikes_[alike_->first] == 0) alike_ = {state, other};
        if (machine.can_stand_in(other, state)) {
          if (machine.can_stand_in(state, other)) twins_[state] = std::min(twins_[state], other);
        } else if (machine.refused_stimulus(state, other)) {
          refusable_[state].push_back(other);
        } else if (lookalikes_[state]++ == 0) {
          alike_ = {state, other};
        }
      }
    }
  }

  // Returns false if counting states takes too many continuations.
  bool add_continuations(bool counts_states) {
    const double allowed =
        std::max(continuations_always_allowed,
                 2 * machine_.state_count() *
                     std::pow(static_cast<double>(machine_.stimulus_count()), extra_states_ + 1));
    for (Index node = 0; node < tree_.size(); ++node) {
      const std::vector<Index> path = continuation(node);
      if (counts_states && alike_ && (tree_.size() > allowed || path.size() > max_continuation)) return false;
      if ((counts_states ? count_extra_states(path) : path.size()) > extra_states_) continue;
      for (const Index stimulus : machine_.legal_stimuli(tree_[node].state))
        tree_.extend(node, {&stimulus, 1});
    }
    return true;
  }

  // The longest come first, since what checks them often checks the shorter ones too.
  std::vector<Case> add_state_checks() {
    const Index count = tree_.size();
    Progress progress(count);
    for (Index node = count; node-- > 0;) {
      progress.show(count - node, "states checked");
      std::vector<Index> rivals = continuation(node);
      rivals.insert(rivals.end(), canonical_.begin(), canonical_.end());
      tree_.tell_apart(node, std::move(rivals));
      for (const Index other : refusable_[tree_[node].state]) rule_out_by_refusal(node, other);
    }
    for (Index node = count; alike_ && node-- > 1;) {
      const std::vector<Index> path = continuation(node);
      if (path.size() <= extra_states_ + 1)
        expose_wrong_targets(machine_, tree_, tree_[path.empty() ? node : path[0]].parent, node);
    }
    return tree_.cases();
  }

  [[nodiscard]] const std::optional<std::pair<Index, Index>>& alike() const { return alike_; }

  [[nodiscard]] bool relies_on_refusals() const {
    return std::ranges::any_of(refusable_, [](const std::vector<Index>& others) { return !others.empty(); });
  }

 private:
  // They take the first nodes of the tree, one for each state.
  void add_canonical_sequences() {
    std::vector<bool> is_reached(machine_.state_count());
    is_reached[0] = true;
    for (Index node = 0; node < tree_.size(); ++node) {
      canonical_.push_back(node);
      for (const Index stimulus : machine_.legal_stimuli(tree_[node].state)) {
        const Index next = machine_.at(tree_[node].state, stimulus).next;
        if (!is_reached[next]) tree_.extend(node, {&stimulus, 1});
        is_reached[next] = true;
      }
    }
  }

  // The nodes from just after a canonical sequence up to `node`.
  [[nodiscard]] std::vector<Index> continuation(Index node) const {
    std::vector<Index> path;
    for (; node >= canonical_.size(); node = tree_[node].parent) path.push_back(node);
    std::ranges::reverse(path);
    return path;
  }

  // How many extra states the firmware must have, at least, if the path starts its shortest error. Each
  // visit to a state is made in another of the firmware's states. Its lookalikes can account for some, and
  // the rest are extra. Two states that a test tells apart cannot share those.
  [[nodiscard]] size_t count_extra_states(const std::vector<Index>& path) const {
    std::vector<Index> states;
    for (const Index node : path) states.push_back(twins_[tree_[node].state]);
    std::vector<std::pair<size_t, Index>> extras;  // with their state
    for (const Index state : states) {
      const auto visits = static_cast<size_t>(std::ranges::count(states, state));
      if (visits > lookalikes_[state]) extras.emplace_back(visits - lookalikes_[state], state);
    }
    std::ranges::sort(extras, std::greater());
    size_t most = 0;
    for (const auto& first : extras) {
      std::vector<Index> distinct{first.second};
      size_t count = first.first;
      for (const auto& extra : extras) {
        if (std::ranges::any_of(distinct,
                                [&](Index other) { return machine_.distance(extra.second, other) == 0; }))
          continue;
        distinct.push_back(extra.second);
        count += extra.first;
      }
      most = std::max(most, count);
    }
    return most;
  }

  // A visible response shows that the firmware is not in a state where the stimulus is illegal.
  void rule_out_by_refusal(Index node, Index other) {
    const Index state = tree_[node].state;
    for (const TestTree::Branch& branch : tree_[node].branches) {
      if (machine_.is_refused(branch.stimulus, state, other)) return;
    }
    if (const std::optional<Index> stimulus = machine_.refused_stimulus(state, other))
      tree_.extend(node, {&*stimulus, 1});
  }

  const Machine& machine_;
  unsigned extra_states_;
  TestTree tree_;
  std::vector<Index> canonical_;
  // Both by state, of the others that no response tells from it, and that cannot stand in for it. One
  // stimulus rules out a refusable one, and the rest are its lookalikes.
  std::vector<size_t> lookalikes_;
  std::vector<std::vector<Index>> refusable_;
  std::vector<Index> twins_;                      // by state: the first that is the same in every way
  std::optional<std::pair<Index, Index>> alike_;  // two that no response tells apart, lookalikes if any are
};

}  // namespace

Conformance conformance_suite(const Model& model, unsigned extra_states) {
  const Machine machine(model);
  if (SuiteBuilder proof(machine, extra_states); proof.add_continuations(true))
    return {proof.add_state_checks(), proof.relies_on_refusals()};
  SuiteBuilder builder(machine, extra_states);
  builder.add_continuations(false);
  return {builder.add_state_checks(), true, builder.alike()};
}

}  // namespace manx::model
