#include "tools/paths/graph/variations.hpp"

#include <algorithm>

namespace manx::paths {

Variations::Variations(const FlowGraph& graph, const Feasibility& feasibility, std::span<const Path> guides)
    : graph_(graph),
      feasibility_(feasibility),
      ways_(graph),
      leaving_(edges_by_node(graph.nodes.size(), graph.edges(), &Edge::from)) {
  for (const Path& guide : guides) guides_.push_back(route_along(guide));
}

Route Variations::route_along(const Path& path) const {
  return route_of(graph_, flow_of(graph_, path)).value_or(Route());
}

std::vector<Variation> Variations::of(const Path& path) const {
  const Route known = route_along(path);
  std::vector<Variation> variations;
  std::set<size_t> visited;
  for (auto leg = known.begin(); leg != known.end(); ++leg) {
    if (!visited.insert(node_of(*leg)).second) continue;
    for (const size_t branch : leaving_[node_of(*leg)]) {
      if (branch == leg->front().branch) continue;
      Route start(known.begin(), leg);
      start.push_back({{branch}});
      variations.push_back({finish(std::move(start), {leg, known.end()}), branch});
    }
  }
  std::ranges::reverse(variations);
  return variations;
}

Path Variations::first_path() const { return finish({{Step{}}}, {}); }

// It ends, since each guide is used up as it is followed, and it turns aside only once at each node.
Path Variations::finish(Route route, std::span<const Leg> rest_of_known) const {
  Feasibility::Knowledge known;
  for (const Leg& leg : route) feasibility_.take(known, leg.front().branch);
  std::vector<std::span<const Leg>> guides{rest_of_known};
  guides.insert(guides.end(), guides_.begin(), guides_.end());
  std::set<size_t> turned_at;
  for (size_t node = 0; (node = graph_.branches[route.back().back().branch].to) != FlowGraph::exit;) {
    Leg leg{{ways_.default_of(node)}};
    for (std::span<const Leg>& guide : guides) {
      const auto next = std::ranges::find(guide, node, [&](const Leg& it) { return node_of(it); });
      if (next == guide.end()) continue;
      leg = *next;
      guide = {next + 1, guide.end()};
      break;
    }
    const auto is_allowed = [&](size_t branch) { return feasibility_.allows(known, branch); };
    if (!is_allowed(leg.front().branch) && turned_at.insert(node).second) {
      if (const auto other = std::ranges::find_if(leaving_[node], is_allowed); other != leaving_[node].end())
        leg = {{*other}};
    }
    feasibility_.take(known, leg.front().branch);
    route.push_back(std::move(leg));
  }
  return path_of(route);
}

}  // namespace manx::paths
