// near_visits.hpp: the expected visits between each two nodes that a move joins, all found at once.
//
// These few entries of the inverse of I - Q give every chance in a model without variables. They take about
// as long as one factorization, where a solver needs a solution for each node. The way is Erisman and
// Tinney's.
#pragma once
#include "tools/model/usage/chain.hpp"

namespace manx::model {

class NearVisits {
 public:
  // `order` has each node once, in the order to remove them. Empty if that takes over `max_work`.
  static std::optional<NearVisits> find(const Chain& chain, std::span<const Index> order, double max_work);

  // To `node`, from `start` on. It is known at least if they are the same, or a move joins them either way.
  [[nodiscard]] std::optional<double> between(Index start, Index node) const;

 private:
  // `out` and `in` are first the probabilities of going there and of coming from there, and at last the
  // visits.
  struct Link {
    Index rank = 0;
    double out = 0;
    double in = 0;
  };

  struct Node {
    std::vector<Link> links;  // to nodes that are removed later, by rank
    double end = 0;           // the probability of ending before one of those is reached
    double stay = 0;          // the visits to itself: first until it reaches one of those, and at last in all
  };

  bool link_nodes(const Chain& chain, double max_work);
  void add_probabilities(const Chain& chain);
  void remove(Node& node);
  void restore(Node& node);

  std::vector<Index> ranks_;  // by node
  std::vector<Node> nodes_;   // by rank
};

}  // namespace manx::model
