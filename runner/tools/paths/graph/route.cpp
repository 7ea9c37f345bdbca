#include "tools/paths/graph/route.hpp"

#include <algorithm>
#include <map>

namespace manx::paths {
namespace {

// The fewest branches with a count left that lead from one node to another, or back to it. None if none do.
Leg shortest_leg(const FlowGraph& graph, const EdgeLists& leaving, const Flow& left, size_t from, size_t to) {
  std::map<size_t, size_t> reached_by;
  std::vector<size_t> nodes{from};
  for (size_t next = 0; next < nodes.size() && !reached_by.contains(to); ++next) {
    for (const size_t branch : leaving[nodes[next]]) {
      const size_t node = graph.branches[branch].to;
      if (left[branch] > 0 && reached_by.try_emplace(node, branch).second) nodes.push_back(node);
    }
  }
  if (!reached_by.contains(to)) return {};
  Leg leg{{reached_by[to]}};
  for (size_t node = 0; (node = graph.branches[leg.back().branch].from) != from;)
    leg.push_back({reached_by[node]});
  std::ranges::reverse(leg);
  return leg;
}

}  // namespace

// Hierholzer's method: a way from the entry to the exit, with each loop put in where the way first meets it.
std::optional<Route> route_of(const FlowGraph& graph, Flow flow) {
  const EdgeLists leaving = edges_by_node(graph.nodes.size(), graph.edges(), &Edge::from);
  Route route;
  for (const Step& step : shortest_leg(graph, leaving, flow, FlowGraph::entry, FlowGraph::exit)) {
    --flow[step.branch];
    route.push_back({step});
  }
  for (size_t place = 0; place < route.size();) {
    const size_t node = graph.branches[route[place].front().branch].from;
    Leg lap = shortest_leg(graph, leaving, flow, node, node);
    if (lap.empty()) {
      ++place;
      continue;
    }
    int64_t laps = INT64_MAX;
    for (const Step& step : lap) laps = std::min(laps, flow[step.branch]);
    Route loop;
    for (Step& step : lap) {
      flow[step.branch] -= laps;
      loop.push_back({step});
      step.times = laps - 1;
    }
    if (laps > 1) loop.push_back(std::move(lap));
    route.insert(route.begin() + static_cast<ptrdiff_t>(place), loop.begin(), loop.end());
  }
  if (route.empty() || std::ranges::count(flow, 0) != std::ssize(flow)) return std::nullopt;
  return route;
}

Path path_of(const Route& route) {
  Path path;
  std::map<size_t, size_t> places;
  for (const Leg& leg : route) {
    for (const Step& step : leg) {
      const auto [place, is_new] = places.try_emplace(step.branch, path.size());
      if (is_new) path.push_back({step.branch, 0});
      path[place->second].times += step.times;
    }
  }
  return path;
}

}  // namespace manx::paths
