#include "tools/paths/graph/proven_calls.hpp"

#include <algorithm>
#include <utility>

namespace manx::paths {
namespace {

// The nodes that just one way joins to a root, among the edges that were taken.
class SoleWays {
 public:
  SoleWays(size_t node_count, std::span<const Edge> edges, const Flow& flow, size_t root, size_t Edge::* near,
           size_t Edge::* far)
      : edges_(edges), root_(root), near_(near), edge_to_(node_count) {
    std::vector<size_t> ways_in(node_count);
    for (size_t edge = 0; edge < edges.size(); ++edge) ways_in[edges[edge].*far] += flow[edge] > 0 ? 1U : 0U;
    const EdgeLists lists = edges_by_node(node_count, edges, near);
    for (std::vector waiting{root}; !waiting.empty();) {
      const size_t node = waiting.back();
      waiting.pop_back();
      for (const size_t edge : lists[node]) {
        const size_t next = edges[edge].*far;
        if (flow[edge] <= 0 || ways_in[next] != 1 || reaches(next)) continue;
        edge_to_[next] = edge;
        waiting.push_back(next);
      }
    }
  }

  [[nodiscard]] bool reaches(size_t node) const { return node == root_ || edge_to_[node].has_value(); }

  void add_way(size_t node, Flow& path) const {
    for (; node != root_; node = edges_[*edge_to_[node]].*near_) ++path[*edge_to_[node]];
  }

 private:
  std::span<const Edge> edges_;
  size_t root_;
  size_t Edge::* near_;
  std::vector<std::optional<size_t>> edge_to_;
};

}  // namespace

// If just one way leads to an edge and one from it, every call that took the edge took that path.
std::vector<Flow> part_calls(size_t node_count, std::span<const Edge> edges, Flow flow) {
  std::vector<Flow> parts;
  for (size_t earlier = SIZE_MAX; earlier != parts.size();) {
    earlier = parts.size();
    const SoleWays before(node_count, edges, flow, FlowGraph::entry, &Edge::from, &Edge::to);
    const SoleWays after(node_count, edges, flow, FlowGraph::exit, &Edge::to, &Edge::from);
    for (size_t edge = 0; edge < edges.size(); ++edge) {
      const int64_t times = flow[edge];
      if (times <= 0 || !before.reaches(edges[edge].from) || !after.reaches(edges[edge].to)) continue;
      Flow& path = parts.emplace_back(edges.size());
      path[edge] = 1;
      before.add_way(edges[edge].from, path);
      after.add_way(edges[edge].to, path);
      for (size_t index = 0; index < flow.size(); ++index) flow[index] -= times * path[index];
    }
  }
  if (std::ranges::any_of(flow, [](int64_t count) { return count != 0; })) parts.push_back(std::move(flow));
  return parts;
}

bool is_sum_of_calls(size_t node_count, std::span<const Edge> edges, const Flow& flow) {
  const EdgeLists leaving = edges_by_node(node_count, edges, &Edge::from);
  std::vector<int64_t> surplus(node_count);
  // What is left in it is a loop that no call came to.
  Flow unreached = flow;
  for (std::vector waiting{FlowGraph::entry}; !waiting.empty();) {
    const size_t node = waiting.back();
    waiting.pop_back();
    for (const size_t edge : leaving[node]) {
      if (unreached[edge] <= 0) continue;
      surplus[node] -= flow[edge];
      surplus[edges[edge].to] += std::exchange(unreached[edge], 0);
      waiting.push_back(edges[edge].to);
    }
  }
  const auto is_zero = [](int64_t count) { return count == 0; };
  return std::ranges::all_of(unreached, is_zero) && surplus[FlowGraph::exit] > 0 &&
         std::all_of(surplus.begin() + 2, surplus.end(), is_zero);
}

}  // namespace manx::paths
