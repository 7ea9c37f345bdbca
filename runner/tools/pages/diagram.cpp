#include "tools/pages/diagram.hpp"

#include <fmt/format.h>
#include <graphviz/gvc.h>

#include <span>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/notices.hpp"
#include "system/output_file.hpp"
#include "system/processes.hpp"

namespace manx {
namespace {

constexpr size_t max_label_bytes = 1000;

std::string no_diagram(std::string_view why) {
  return fmt::format("<p class=\"diagram\">There is no diagram: {}.</p>\n", why);
}

// The length is an `unsigned` up to Graphviz 12, and a `size_t` from 13.
template <class Length>
std::string rendered(int (*render)(GVC_t*, Agraph_t*, const char*, char**, Length*), GVC_t* context,
                     Agraph_t* graph) {
  char* svg = nullptr;
  Length length = 0;
  if (render(context, graph, "svg", &svg, &length) != 0) return "";
  std::string text(svg, length);
  gvFreeRenderData(svg);
  return text;
}

// Empty if Graphviz fails.
std::string lay_out(GVC_t* context, Agraph_t* graph) {
  if (agnnodes(graph) > max_diagram_nodes || agnedges(graph) > max_diagram_edges) {
    return no_diagram(fmt::format("the graph is over the limit of {} nodes and {} edges", max_diagram_nodes,
                                  max_diagram_edges));
  }
  const std::string text = gvLayout(context, graph, "dot") == 0 ? rendered(gvRenderData, context, graph) : "";
  if (text.empty()) return "";
  constexpr double margins = 8;
  const double width = GD_bb(graph).UR.x - GD_bb(graph).LL.x + margins;
  gvFreeLayout(context, graph);
  // The style keeps the drawing near this width, and lets it scroll.
  return fmt::format("<div class=\"diagram\" style=\"--width:{:.0f}pt\">{}</div>\n", width,
                     text.substr(std::min(text.find("<svg"), text.size())));
}

// Graphviz cannot be interrupted, and some graphs crash it, so it gets a process of its own. That ends each
// diagram with a zero, and stops at the first that fails.
void lay_out_all(std::span<const std::string> dots, int output) {
  agseterr(AGMAX);
  GVC_t* context = gvContext();
  for (const std::string& dot : dots) {
    limit_processor_time(max_diagram_seconds);
    Agraph_t* graph = agmemread(dot.c_str());
    const std::string diagram = graph != nullptr ? lay_out(context, graph) : "";
    if (diagram.empty() || !write_all(output, diagram + '\0')) break;
    agclose(graph);
  }
}

// Adds at least one of the diagrams that are still lacking.
void draw_more(const std::vector<std::string>& dots, std::vector<std::string>& diagrams, Progress& progress) {
  std::string text;
  const auto work = [&](int output) { lay_out_all(std::span(dots).subspan(diagrams.size()), output); };
  const bool was_in_time = run_in_fork(work, [&](std::string_view bytes) {
    text += bytes;
    for (size_t end = 0; (end = text.find('\0')) != npos; text.erase(0, end + 1))
      diagrams.push_back(text.substr(0, end));
    progress.show(diagrams.size(), "drawing diagrams");
  });
  if (diagrams.size() == dots.size()) return;
  diagrams.push_back(no_diagram(!was_in_time
                                    ? fmt::format("its layout is over the limit of {} s", max_diagram_seconds)
                                    : "Graphviz could not lay the graph out"));
}

}  // namespace

std::string dot_quote(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : printable(text)) {
    const bool starts_letter = (c & 0xc0) != 0x80;
    if (quoted.size() > max_label_bytes && starts_letter) return quoted + "...\"";
    if (c == '"' || c == '\\') quoted += '\\';
    // Graphviz reads HTML's entities in any label.
    quoted += c == '&' ? "&amp;" : c == '\n' ? "\\n" : std::string(1, c);
  }
  return quoted + '"';
}

std::string draw_diagram(const std::string& dot) { return draw_diagrams({dot}).front(); }

std::vector<std::string> draw_diagrams(const std::vector<std::string>& dots) {
  Progress progress(dots.size());
  std::vector<std::string> diagrams;
  while (diagrams.size() != dots.size()) draw_more(dots, diagrams, progress);
  return diagrams;
}

}  // namespace manx
