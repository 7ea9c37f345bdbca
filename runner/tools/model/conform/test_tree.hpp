// test_tree.hpp: the sequences of a suite as a tree, so that each runs once. The leaves are the cases.
#pragma once
#include "tools/model/conform/machine.hpp"

namespace manx::model {

class TestTree {
 public:
  struct Branch {
    Index stimulus = 0;
    Index node = 0;
  };

  // The root is node 0, the empty sequence.
  struct Node {
    Index state = 0;
    Index parent = the_end;
    Index stimulus = 0;
    Index depth = 0;
    std::vector<Branch> branches;  // by stimulus
  };

  explicit TestTree(const Machine& machine) : machine_(machine), nodes_(1) {}

  const Node& operator[](Index node) const { return nodes_[node]; }
  [[nodiscard]] Index size() const { return static_cast<Index>(nodes_.size()); }

  // the_end if there is none, or if `node` is the_end.
  [[nodiscard]] Index child(Index node, Index stimulus) const;

  // Gives the node after the stimuli, which must be legal. Throws InputError past the limit of steps.
  Index extend(Index node, std::span<const Index> stimuli);

  // Makes sure that some sequence follows both `node` and each rival, and must get different responses. So
  // firmware that passes was in another state. A rival that no sequence tells from `node` is passed over.
  void tell_apart(Index node, std::vector<Index> rivals);

  [[nodiscard]] std::vector<Case> cases() const;

 private:
  // A rival, some way along a sequence that has not told it apart yet.
  struct Follower {
    Index rival = 0;
    Index state = 0;
    Index node = 0;  // the_end once the sequence has left the tree
  };

  [[nodiscard]] bool are_apart(Index one, Index other) const;
  [[nodiscard]] Index best_stimulus(Index node, const std::vector<Follower>& followers) const;

  const Machine& machine_;
  std::vector<Node> nodes_;
  size_t steps_ = 0;                                   // of all cases
  mutable std::vector<std::pair<Index, Index>> open_;  // kept to spare are_apart() the allocation
};

}  // namespace manx::model
