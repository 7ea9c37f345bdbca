#include "tools/story/output/diagrams.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "tools/pages/diagram.hpp"
#include "tools/pages/page.hpp"

namespace manx::story {
namespace {

constexpr const char* graph_head = R"(digraph {
  node [fontname="sans-serif" fontsize=11]
  edge [fontname="sans-serif" fontsize=10]
)";

std::string compartment(const std::vector<const Fact*>& members, FactKind kind) {
  std::string lines;
  for (const Fact* member : members) {
    if (member->kind == kind) lines += pages::escape(member->declaration()).markup + R"(<br align="left"/>)";
  }
  return fmt::format(R"(<tr><td align="left">{}</td></tr>)", lines.empty() ? " " : lines);
}

}  // namespace

std::string flow_diagram(const Epic& epic) {
  std::string dot = std::string(graph_head) + "  rankdir=LR\n";
  for (size_t index = 0; index < epic.members.size(); ++index) {
    const Member& member = epic.members[index];
    dot += member.source() == nullptr
               ? fmt::format("  n{} [shape=point width=0.15]\n", index)
               : fmt::format("  n{} [shape=box style=rounded peripheries={} label={}]\n", index,
                             member.epic != nullptr ? 2 : 1, dot_quote(member.source()->name));
  }
  for (const Edge& edge : epic.sketch.edges) {
    const auto label = epic.sketch.edge_labels.find(edge);
    dot += fmt::format(
        "  n{} -> n{}{}\n", edge.first, edge.second,
        label == epic.sketch.edge_labels.end() ? "" : " [label=" + dot_quote(label->second) + ']');
  }
  return dot + "}\n";
}

std::string class_diagram(const FunctionalModel& model) {
  // Most concepts have no relationship, and unpacked they would all stand in one row.
  std::string dot = std::string(graph_head) + "  pack=12\n";
  std::vector<const Fact*> nouns = model.facts_of_kind(FactKind::noun);
  std::ranges::stable_sort(nouns, std::greater(),
                           [&](const Fact* noun) { return model.members_of(noun->subject).size(); });
  nouns.resize(std::min<size_t>(nouns.size(), max_diagram_nodes));
  std::map<std::string, size_t> numbers;
  for (const Fact* noun : nouns) {
    const std::vector<const Fact*>& members = model.members_of(noun->subject);
    const size_t number = numbers.emplace(noun->subject, numbers.size()).first->second;
    dot += fmt::format(R"(  n{} [shape=plain label=<<table border="0" cellborder="1" cellspacing="0" )"
                       R"(cellpadding="6"><tr><td><b>{}</b></td></tr>{}{}</table>>]{})",
                       number, pages::escape(noun->subject).markup, compartment(members, FactKind::attribute),
                       compartment(members, FactKind::operation), '\n');
  }
  int link_count = 0;
  for (const Fact* link : model.facts_of_kind(FactKind::relationship)) {
    if (!numbers.contains(link->subject) || !numbers.contains(link->object) ||
        ++link_count > max_diagram_edges)
      continue;
    dot += fmt::format("  n{} -> n{} [arrowhead=vee labeldistance=1.4 labelangle=50 label={} headlabel={}]\n",
                       numbers.at(link->subject), numbers.at(link->object), dot_quote(' ' + link->name),
                       dot_quote(link->has_many ? "*" : ""));
  }
  return dot + "}\n";
}

std::string class_diagram_gap(const FunctionalModel& model) {
  const bool is_whole = model.facts_of_kind(FactKind::noun).size() <= max_diagram_nodes &&
                        model.facts_of_kind(FactKind::relationship).size() <= max_diagram_edges;
  return is_whole ? ""
                  : fmt::format("the diagram has only the {} largest concepts, and up to {} relationships",
                                max_diagram_nodes, max_diagram_edges);
}

std::string svg_of(const std::string& dot) {
  const std::string drawn = draw_diagram(dot);
  const size_t first = drawn.find("<svg");
  return first == std::string::npos ? "" : drawn.substr(first, drawn.rfind("</div>") - first);
}

}  // namespace manx::story
