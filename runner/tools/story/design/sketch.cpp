#include "tools/story/design/sketch.hpp"

#include <fmt/format.h>
#include <graphviz/cgraph.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <memory>

#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::story {
namespace {

using Graph = std::unique_ptr<Agraph_t, decltype(&agclose)>;

constexpr size_t max_sketch_bytes = size_t{256} << 10;
constexpr int max_sketch_nodes = 1'000;
constexpr int max_sketch_edges = 10'000;
constexpr int max_sketch_depth = 32;

// Graphviz reports through plain functions.
std::string graphviz_messages;
std::string_view sketch_file;

InputError too_large() {
  return {{sketch_file},
          fmt::format("the flow is over the limit of {} nodes, {} edges, {} KiB or subgraphs {} deep",
                      max_sketch_nodes, max_sketch_edges, max_sketch_bytes >> 10, max_sketch_depth),
          "split it into several epics"};
}

// `{a b c} -> {d e f}` is nine edges, so a short file can fill any memory. Graphviz calls this for each thing
// that it makes, and has no other way to stop. Its parser cannot be used again after the exception.
void check_growth(void* state, int kind, void* object) {
  AgIdDisc.idregister(state, kind, object);
  int depth = 0;
  if (kind == AGRAPH) {
    for (auto* graph = static_cast<Agraph_t*>(object); (graph = agparent(graph)) != nullptr;) ++depth;
  }
  const int most = kind == AGNODE ? max_sketch_nodes : max_sketch_edges;
  if (depth > max_sketch_depth || AGSEQ(object) > most) throw too_large();
}

std::string attribute(void* object, std::string name) {
  const char* value = agget(object, name.data());
  return value != nullptr ? value : "";
}

// On one line. In a label, \n, \l and \r each end one.
std::string label_of(void* object) {
  static const RE2 line_end(R"((?:\s*(?:\\[nlr]|\n))+\s*)");
  std::string label = attribute(object, "label");
  RE2::GlobalReplace(&label, line_end, " ");
  return std::string(trim(label));
}

// Graphviz keeps no lines, so this finds where the name first stands as a whole word.
int line_of(const std::string& text, const std::string& name) {
  for (size_t at = text.find('{'); !name.empty() && (at = text.find(name, at + 1)) != std::string::npos;) {
    if (!is_word_byte(text[at - 1]) && !is_word_byte(text[at + name.size()]))
      return 1 + static_cast<int>(std::count(text.data(), text.data() + at, '\n'));
  }
  return 0;
}

Graph read_only_graph(std::string text, std::string_view file) {
  text += '\n';
  const std::unique_ptr<FILE, int (*)(FILE*)> stream(fmemopen(text.data(), text.size(), "r"), fclose);
  graphviz_messages.clear();
  const agusererrf earlier = agseterrf([](char* message) {
    graphviz_messages += message;
    return 0;
  });
  agreseterrors();
  agreadline(1);
  static Agiddisc_t ids = AgIdDisc;
  ids.idregister = check_growth;
  Agdisc_t methods = AgDefaultDisc;
  methods.id = &ids;
  Graph graph(agread(stream.get(), &methods), agclose);
  size_t others = 0;
  while (graph && Graph(agread(stream.get(), &methods), agclose)) ++others;
  agseterrf(earlier);
  if (!graph || agerrors() >= AGERR) {
    int line = 0;
    RE2::PartialMatch(graphviz_messages, R"(line (\d+))", &line);
    const std::string_view said = trim(graphviz_messages);
    throw InputError({file, line},
                     "the flow is not a Graphviz graph" + std::string(said.empty() ? "" : ": ") +
                         abridge(said.substr(0, said.find('\n')).substr(said.starts_with("Error: ") ? 7 : 0)),
                     R"(write it like: digraph { switching -> "night-light" })");
  }
  if (others != 0)
    throw InputError({file}, "the file holds several graphs", "give each epic a file of its own");
  return graph;
}

}  // namespace

Sketch parse_sketch(const std::string& text, const std::string& file) {
  sketch_file = file;
  if (text.size() > max_sketch_bytes) throw too_large();
  const Graph owner = read_only_graph(text, file);
  Agraph_t* graph = owner.get();
  if (agisdirected(graph) == 0)
    throw InputError({file}, "the flow's edges have no direction", "write 'digraph', and -> for each edge");
  if (agnnodes(graph) == 0) throw InputError({file}, "the flow has no nodes", "name a story in it");

  Sketch sketch{agnameof(graph), label_of(graph)};
  // Graphviz makes up such a name for a graph that has none.
  if (sketch.name.starts_with('%')) sketch.name.clear();
  std::map<Agnode_t*, size_t> indexes;
  for (Agnode_t* node = agfstnode(graph); node != nullptr; node = agnxtnode(graph, node)) {
    indexes[node] = sketch.nodes.size();
    const std::string name = agnameof(node);
    sketch.nodes.push_back({name, label_of(node), attribute(node, "shape") == "point", line_of(text, name)});
  }
  for (const auto& [node, index] : indexes) {
    for (Agedge_t* edge = agfstout(graph, node); edge != nullptr; edge = agnxtout(graph, edge)) {
      // An invisible edge only steers the layout.
      if (contains(attribute(edge, "style"), "invis")) continue;
      // Paths follow the arrows as they are drawn.
      const std::string direction = attribute(edge, "dir");
      const auto add = [&](const Edge& drawn) {
        sketch.edges.push_back(drawn);
        if (const std::string label = label_of(edge); !label.empty()) {
          std::string& labels = sketch.edge_labels[drawn];
          labels += (labels.empty() ? "" : "\n") + label;
        }
      };
      if (direction != "back") add({index, indexes[aghead(edge)]});
      if (direction == "back" || direction == "both") add({indexes[aghead(edge)], index});
    }
  }
  std::ranges::sort(sketch.edges);
  sketch.edges.erase(std::unique(sketch.edges.begin(), sketch.edges.end()), sketch.edges.end());
  return sketch;
}

}  // namespace manx::story
