#include "tools/paths/graph/feasibility.hpp"

#include <algorithm>

namespace manx::paths {

Feasibility::Feasibility(const FlowGraph& graph) : graph_(graph), is_informative_(nodes_in_loops(graph)) {
  for (size_t node = 0; node < graph.nodes.size(); ++node) {
    const Subject& subject = graph.nodes[node].subject;
    const bool is_in_loop = is_informative_[node];
    is_informative_[node] =
        !subject.name.empty() && (!is_in_loop || subject.kind == Subject::Kind::parameter);
  }
}

void Feasibility::learn_from(const Path& taken) {
  for (const auto& [subject, values] : knowledge_of(taken)) {
    for (size_t node = 0; values.empty() && node < graph_.nodes.size(); ++node) {
      if (graph_.nodes[node].subject == subject) is_informative_[node] = false;
    }
  }
}

bool Feasibility::allows(const Knowledge& known, size_t branch) const {
  const Branch& way = graph_.branches[branch];
  if (!is_informative_[way.from]) return true;
  const auto found = known.find(graph_.nodes[way.from].subject);
  return found == known.end() || !(found->second & way.values).empty();
}

void Feasibility::take(Knowledge& known, size_t branch) const {
  const Branch& way = graph_.branches[branch];
  if (!is_informative_[way.from]) return;
  ValueSet& values = known[graph_.nodes[way.from].subject];
  values = values & way.values;
}

Feasibility::Knowledge Feasibility::knowledge_of(const Path& path) const {
  Knowledge known;
  for (const Step& step : path) take(known, step.branch);
  return known;
}

Feasibility::Outlook Feasibility::outlook_of(const Path& path) const {
  for (const Step& step : path) {
    const Branch& branch = graph_.branches[step.branch];
    const bool skips_loop = graph_.nodes[branch.from].holds_at_first && branch.outcome == "false" &&
                            std::ranges::count(path, step.branch - 1, &Step::branch) == 0;
    if (skips_loop) return Outlook::impossible;
  }
  Outlook worst = Outlook::open;
  for (const auto& [subject, values] : knowledge_of(path)) {
    if (values.empty())
      worst =
          std::max(worst, subject.kind == Subject::Kind::changing ? Outlook::doubtful : Outlook::impossible);
  }
  return worst;
}

std::map<std::string, Integer> Feasibility::arguments_for(const Path& path) const {
  std::map<std::string, Integer> arguments;
  for (const auto& [subject, values] : knowledge_of(path)) {
    if (subject.kind == Subject::Kind::parameter && !values.empty())
      arguments[subject.name] = values.nearest_to_zero();
  }
  return arguments;
}

}  // namespace manx::paths
