#include "tools/paths/graph/basis.hpp"

#include <algorithm>
#include <set>

#include "support/bytes.hpp"

namespace manx::paths {
namespace {

constexpr uint64_t prime = (uint64_t{1} << 61) - 1;

uint64_t modular_product(uint64_t first, uint64_t second) {
  return static_cast<uint64_t>(Unsigned128{first} * second % prime);
}

uint64_t modular_inverse(uint64_t number) {
  uint64_t inverse = 1;
  for (uint64_t exponent = prime - 2; exponent != 0;
       exponent >>= 1, number = modular_product(number, number)) {
    if ((exponent & 1) != 0) inverse = modular_product(inverse, number);
  }
  return inverse;
}

}  // namespace

Ways::Ways(const FlowGraph& graph) : graph_(graph) {
  for (const Branch& branch : graph.branches)
    costs_.push_back(branch.ending > Ending::returns ? int64_t{2 * max_complexity} : 1);
  from_entry_ = grow(FlowGraph::entry, &Edge::from, &Edge::to);
  to_exit_ = grow(FlowGraph::exit, &Edge::to, &Edge::from);
}

// Dijkstra's method.
Ways::Tree Ways::grow(size_t root, size_t Edge::* near, size_t Edge::* far) const {
  const size_t count = graph_.nodes.size();
  const EdgeLists lists = edges_by_node(count, graph_.edges(), near);
  Tree tree{std::vector<size_t>(count), std::vector<int64_t>(count, INT64_MAX)};
  tree.cost[root] = 0;
  for (std::set<std::pair<int64_t, size_t>> waiting{{0, root}}; !waiting.empty();) {
    const auto [cost, node] = waiting.extract(waiting.begin()).value();
    if (cost != tree.cost[node]) continue;
    for (const size_t branch : lists[node]) {
      const size_t next = graph_.branches[branch].*far;
      if (cost + costs_[branch] >= tree.cost[next]) continue;
      tree.branch[next] = branch;
      tree.cost[next] = cost + costs_[branch];
      waiting.emplace(tree.cost[next], next);
    }
  }
  return tree;
}

void Ways::append_way(Path& path, const Tree& tree, size_t root, size_t branch) const {
  Path backwards{{branch}};
  for (size_t node = 0; (node = graph_.branches[backwards.back().branch].from) != root;)
    backwards.push_back({tree.branch[node]});
  path.insert(path.end(), backwards.rbegin(), backwards.rend());
}

bool Ways::is_default(size_t branch) const {
  return branch != 0 && to_exit_.branch[graph_.branches[branch].from] == branch;
}

void Ways::complete(Path& path) const {
  for (size_t node = 0; (node = graph_.branches[path.back().branch].to) != FlowGraph::exit;)
    path.push_back({to_exit_.branch[node]});
}

std::vector<Path> Ways::basis() const {
  std::vector<Path> paths;
  for (size_t branch = 0; branch < graph_.branches.size(); ++branch) {
    if (is_default(branch)) continue;
    append_way(paths.emplace_back(), from_entry_, FlowGraph::entry, branch);
    complete(paths.back());
    paths.back().shrink_to_fit();
  }
  return paths;
}

Excerpt Ways::abridge(const Path& path) const {
  size_t end = path.size();
  while (end > 2 && is_default(path[end - 1].branch)) --end;
  size_t first = 1;
  while (first + 1 < end && from_entry_.branch[graph_.branches[path[first].branch].to] == path[first].branch)
    ++first;
  if (first == 1) first = 0;
  return {std::span(path).subspan(first, end - first), end != path.size()};
}

bool Ways::extend(Path& path, const std::set<const Branch*>& wanted) const {
  const size_t start = graph_.branches[path.back().branch].to;
  const Tree tree = grow(start, &Edge::from, &Edge::to);
  int64_t least = INT64_MAX;
  size_t nearest = 0;
  for (size_t branch = 1; branch < graph_.branches.size(); ++branch) {
    const int64_t cost = tree.cost[graph_.branches[branch].from];
    if (cost >= least || !wanted.contains(&graph_.branches[branch])) continue;
    least = cost;
    nearest = branch;
  }
  if (nearest != 0) append_way(path, tree, start, nearest);
  return nearest != 0;
}

// The counts of the default branches follow from the others, and leaving them out keeps the rows short.
bool Span::add(const Path& path) {
  std::vector<uint64_t> counts;
  for (const Step& step : path) {
    if (ways_.is_default(step.branch)) continue;
    counts.resize(std::max(counts.size(), step.branch + 1));
    counts[step.branch] += static_cast<uint64_t>(step.times) % prime;
  }
  for (; !counts.empty(); counts.pop_back()) {
    const uint64_t value = counts.back();
    if (value == 0) continue;
    const auto [pivot, is_new] = rows_.try_emplace(counts.size() - 1);
    if (is_new) {
      const uint64_t inverse = modular_inverse(value);
      for (size_t column = 0; column < counts.size(); ++column) {
        if (counts[column] != 0) pivot->second.emplace_back(column, modular_product(counts[column], inverse));
      }
      return true;
    }
    for (const auto& [column, factor] : pivot->second)
      counts[column] = (counts[column] + prime - modular_product(value, factor)) % prime;
  }
  return false;
}

}  // namespace manx::paths
