// flow_diagram.cpp: a function's flow graph, for Graphviz.
#include <fmt/format.h>

#include "tools/pages/diagram.hpp"
#include "tools/paths/report/reports.hpp"

namespace manx::paths {
namespace {

std::string exit_label(const Branch& branch) {
  switch (branch.ending) {
    case Ending::throws:
      return "throw " + branch.exception;
    case Ending::stops:
      return "no return";
    case Ending::repeats_for_ever:
      return "round again";
    default:
      return "return";
  }
}

// Long text is broken at spaces, so that the graph stays narrow.
std::string wrapped_label(std::string text) {
  for (size_t at = 0; (at = text.find(' ', at + 24)) != std::string::npos;) text[at] = '\n';
  return dot_quote(text);
}

}  // namespace

std::string flow_diagram(const PathPlan& plan, bool is_measured) {
  const FlowGraph& graph = plan.function->graph;
  std::string dot =
      "digraph \"\" { bgcolor=transparent; nodesep=0.3; ranksep=0.25;\n"
      "node [fontname=monospace fontsize=9 shape=box style=rounded height=0.25 margin=\"0.08,0.04\"];\n"
      "edge [fontname=monospace fontsize=9 arrowsize=0.6];\nn0 [label=call shape=oval];\n";
  for (size_t node = FlowGraph::exit + 1; node < graph.nodes.size(); ++node) {
    const Decision& decision = graph.nodes[node];
    dot += fmt::format("n{} [label={}];\n", node,
                       wrapped_label(fmt::format("{}: {}", decision.line, decision.text)));
  }
  std::map<std::string, size_t> exits;
  for (size_t index = 0; index < graph.branches.size(); ++index) {
    const Branch& branch = graph.branches[index];
    size_t target = branch.to;
    if (target == FlowGraph::exit) {
      const auto [exit, is_new] = exits.try_emplace(exit_label(branch), graph.nodes.size() + exits.size());
      target = exit->second;
      if (is_new) dot += fmt::format("n{} [label={} shape=oval];\n", target, wrapped_label(exit->first));
    }
    const char* state = !is_measured                                   ? ""
                        : plan.evidence.taken_branches.contains(index) ? " taken"
                                                                       : " untaken";
    dot += fmt::format("n{} -> n{} [label={} class=\"b{}{}\"];\n", branch.from, target,
                       wrapped_label(branch.outcome.empty() ? "" : ' ' + branch.outcome), index, state);
  }
  return dot + "}\n";
}

}  // namespace manx::paths
