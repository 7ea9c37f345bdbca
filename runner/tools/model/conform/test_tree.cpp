#include "tools/model/conform/test_tree.hpp"

#include <algorithm>

namespace manx::model {

Index TestTree::child(Index node, Index stimulus) const {
  if (node == the_end) return the_end;
  const std::vector<Branch>& branches = nodes_[node].branches;
  const auto found = std::ranges::lower_bound(branches, stimulus, {}, &Branch::stimulus);
  return found != branches.end() && found->stimulus == stimulus ? found->node : the_end;
}

Index TestTree::extend(Index node, std::span<const Index> stimuli) {
  for (const Index stimulus : stimuli) {
    if (const Index known = child(node, stimulus); known != the_end) {
      node = known;
      continue;
    }
    Node& parent = nodes_[node];
    check_step_count(steps_ += parent.branches.empty() ? 1 : parent.depth + 1,
                     "lower --extra-states, or split the specification");
    parent.branches.insert(std::ranges::lower_bound(parent.branches, stimulus, {}, &Branch::stimulus),
                           {stimulus, size()});
    nodes_.push_back({machine_.at(parent.state, stimulus).next, node, stimulus, parent.depth + 1});
    node = size() - 1;
  }
  return node;
}

bool TestTree::are_apart(Index one, Index other) const {
  for (open_.assign(1, {one, other}); !open_.empty();) {
    const Node& own = nodes_[open_.back().first];
    const Index rival = open_.back().second;
    const Index rival_state = nodes_[rival].state;
    open_.pop_back();
    if (machine_.distance(own.state, rival_state) == 0) continue;
    for (const auto [stimulus, next] : own.branches) {
      const Index rival_next = child(rival, stimulus);
      if (rival_next == the_end) continue;
      if (machine_.at(own.state, stimulus).response != machine_.at(rival_state, stimulus).response)
        return true;
      open_.emplace_back(next, rival_next);
    }
  }
  return false;
}

// Of the stimuli that bring the nearest follower nearer, the one that does most for all of them. What is in
// the tree already costs nothing, so it counts for more.
Index TestTree::best_stimulus(Index node, const std::vector<Follower>& followers) const {
  const Index state = nodes_[node].state;
  Index nearest = the_end;
  for (const Follower& follower : followers)
    nearest = std::min(nearest, machine_.distance(state, follower.state));
  std::pair<double, Index> best{0, 0};
  for (const Index stimulus : machine_.legal_stimuli(state)) {
    const Machine::Transition& own = machine_.at(state, stimulus);
    double worth = 0;
    bool makes_progress = false;
    for (const Follower& follower : followers) {
      const Machine::Transition& other = machine_.at(follower.state, stimulus);
      if (other.next == the_end) continue;
      const bool differs = other.response != own.response;
      const Index left = differs ? 0 : machine_.distance(own.next, other.next);
      if (!differs && left == 0) continue;
      makes_progress |= left < nearest;
      worth += (child(follower.node, stimulus) != the_end ? 2.0 : 1.0) / (2 + left);
    }
    if (child(node, stimulus) != the_end) worth *= 2;
    if (makes_progress && worth > best.first) best = {worth, stimulus};
  }
  return best.second;
}

// Each round lengthens one sequence for as long as it can tell any rival apart, since a new case costs more.
void TestTree::tell_apart(Index node, std::vector<Index> rivals) {
  for (;;) {
    std::erase_if(rivals, [&](Index rival) {
      return machine_.distance(nodes_[node].state, nodes_[rival].state) == 0 || are_apart(node, rival);
    });
    if (rivals.empty()) return;
    std::vector<Follower> followers;
    for (const Index rival : rivals) followers.push_back({rival, nodes_[rival].state, rival});
    std::vector<Index> sequence;
    for (Index last = node; !followers.empty();) {
      const Index stimulus = sequence.emplace_back(best_stimulus(last, followers));
      const Machine::Transition& own = machine_.at(nodes_[last].state, stimulus);
      last = extend(last, {&stimulus, 1});
      std::vector<Follower> left;
      for (const Follower& follower : followers) {
        const Machine::Transition& other = machine_.at(follower.state, stimulus);
        if (other.next == the_end) continue;
        if (other.response != own.response) {
          extend(follower.rival, sequence);
        } else if (machine_.distance(own.next, other.next) != 0) {
          left.push_back({follower.rival, other.next, child(follower.node, stimulus)});
        }
      }
      followers = std::move(left);
    }
  }
}

std::vector<Case> TestTree::cases() const {
  std::vector<Case> cases;
  for (const Node& leaf : nodes_) {
    if (!leaf.branches.empty() || leaf.depth == 0) continue;
    Case& arcs = cases.emplace_back(leaf.depth);
    for (const Node* node = &leaf; node->depth != 0; node = &nodes_[node->parent])
      arcs[node->depth - 1] = machine_.at(nodes_[node->parent].state, node->stimulus).arc;
  }
  std::ranges::sort(cases);
  return cases;
}

}  // namespace manx::model
