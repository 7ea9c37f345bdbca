#include "tools/paths/graph/flow_graph.hpp"

#include <fmt/format.h>

namespace manx::paths {
namespace {

std::string tell(const FlowGraph& graph, Excerpt path, std::string (*name_of)(const Decision&)) {
  std::string text = path.steps.front().branch != 0 ? "..." : "";
  for (const Step& step : path.steps) {
    if (step.branch == 0) continue;
    const Branch& branch = graph.branches[step.branch];
    text +=
        fmt::format("{}{} {}", text.empty() ? "" : ", ", name_of(graph.nodes[branch.from]), branch.outcome);
    if (step.times != 1) text += fmt::format(" {} times", step.times);
  }
  if (path.goes_on) text += ", ...";
  return text.empty() ? "straight through" : text;
}

}  // namespace

EdgeLists edges_by_node(size_t node_count, std::span<const Edge> edges, size_t Edge::* end) {
  EdgeLists lists(node_count);
  for (size_t edge = 0; edge < edges.size(); ++edge) lists[edges[edge].*end].push_back(edge);
  return lists;
}

// Counters do not record an order. Depth first, a call that went round no loop comes out as it ran.
Path path_of(const FlowGraph& graph, const Flow& flow) {
  const EdgeLists leaving = edges_by_node(graph.nodes.size(), graph.edges(), &Edge::from);
  std::vector<bool> is_reached(graph.nodes.size());
  Path path;
  for (std::vector<size_t> waiting{0}; !waiting.empty();) {
    const size_t branch = waiting.back();
    waiting.pop_back();
    if (flow[branch] == 0) continue;
    path.push_back({branch, flow[branch]});
    const size_t node = graph.branches[branch].to;
    if (!is_reached[node]) waiting.insert(waiting.end(), leaving[node].rbegin(), leaving[node].rend());
    is_reached[node] = true;
  }
  return path;
}

Flow flow_of(const FlowGraph& graph, const Path& path) {
  Flow flow(graph.branches.size());
  for (const Step& step : path) flow[step.branch] += step.times;
  return flow;
}

std::string told_by_line(const FlowGraph& graph, Excerpt path) {
  return tell(graph, path, [](const Decision& decision) { return fmt::format("line {}", decision.line); });
}

std::string told_by_condition(const FlowGraph& graph, Excerpt path) {
  return tell(graph, path, [](const Decision& decision) { return fmt::format("`{}`", decision.text); });
}

const Branch* throwing_branch(const FlowGraph& graph, const Path& path) {
  for (const Step& step : path) {
    if (graph.branches[step.branch].ending == Ending::throws) return &graph.branches[step.branch];
  }
  return nullptr;
}

}  // namespace manx::paths
