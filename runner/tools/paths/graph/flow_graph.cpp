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

std::set<size_t> nodes_joined_to(const FlowGraph& graph, size_t start, size_t Edge::* near,
                                 size_t Edge::* far) {
  const EdgeLists lists = edges_by_node(graph.nodes.size(), graph.edges(), near);
  std::set<size_t> found{start};
  for (std::vector waiting{start}; !waiting.empty();) {
    const size_t node = waiting.back();
    waiting.pop_back();
    for (const size_t edge : lists[node]) {
      if (found.insert(graph.branches[edge].*far).second) waiting.push_back(graph.branches[edge].*far);
    }
  }
  return found;
}

// A loop through a node has a branch that goes back to it, or past it.
std::vector<bool> nodes_in_loops(const FlowGraph& graph) {
  std::vector<bool> is_in_loop(graph.nodes.size());
  for (const Branch& branch : graph.branches) {
    for (size_t node = branch.to; node <= branch.from && node != FlowGraph::exit; ++node)
      is_in_loop[node] = true;
  }
  return is_in_loop;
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
