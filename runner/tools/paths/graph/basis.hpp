// basis.hpp: the cheapest ways through a flow graph, a basis made from them, and the rank of a set of paths.
#pragma once
#include <cstdint>
#include <map>
#include <set>

#include "tools/paths/graph/flow_graph.hpp"

namespace manx::paths {

class Ways {
 public:
  // A way that returns is cheaper than any that throws or stops.
  explicit Ways(const FlowGraph& graph);

  // As many as the complexity. The first is the cheapest, and each other takes one more branch.
  [[nodiscard]] std::vector<Path> basis() const;

  // Goes on from the end of `path` to the nearest branch that is wanted, and takes it. False if there is
  // none.
  bool extend(Path& path, const std::set<const Branch*>& wanted) const;

  // Goes on to the exit.
  void complete(Path& path) const;

  // What is left of one call's path without the cheapest way to it and from it.
  [[nodiscard]] Excerpt abridge(const Path& path) const;

  // A node's default branch starts its cheapest way to the exit.
  [[nodiscard]] size_t default_of(size_t node) const { return to_exit_.branch[node]; }
  [[nodiscard]] bool is_default(size_t branch) const;

 private:
  struct Tree {
    std::vector<size_t> branch;  // by which each node joins it
    std::vector<int64_t> cost;
  };

  [[nodiscard]] Tree grow(size_t root, size_t Edge::* near, size_t Edge::* far) const;
  void append_way(Path& path, const Tree& tree, size_t root, size_t branch) const;

  const FlowGraph& graph_;
  std::vector<int64_t> costs_;
  Tree from_entry_;
  Tree to_exit_;
};

// The paths that can be made by adding and subtracting those given so far.
//
// It reckons modulo a large prime. That is exact, where floating point is not, and can never give too high a
// rank.
class Span {
 public:
  explicit Span(const FlowGraph& graph) : ways_(graph) {}

  // Returns whether the path is independent of the others.
  bool add(const Path& path);

  [[nodiscard]] size_t rank() const { return rows_.size(); }

 private:
  using Row = std::vector<std::pair<size_t, uint64_t>>;  // the columns that are not 0

  Ways ways_;
  std::map<size_t, Row> rows_;  // by the last column of each
};

}  // namespace manx::paths
