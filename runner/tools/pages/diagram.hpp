// diagram.hpp: draws a graph with Graphviz, as SVG that can stand inside an HTML page.
//
// Layout takes far more than linear time, so a graph has limits. Past one, the page gets a sentence.
#pragma once
#include <string>
#include <string_view>
#include <vector>

namespace manx {

constexpr int max_diagram_nodes = 300;
constexpr int max_diagram_edges = 600;
constexpr int max_diagram_seconds = 5;  // of processor time

// Any bytes as a DOT string, with its quotes, that a label shows as they are. A newline breaks the line, and
// very long text is cut. Give nodes names of your own, such as n1, and do not use the `record` shapes.
std::string dot_quote(std::string_view text);

// Takes a whole `digraph {...}`. Returns a <div class="diagram"> that scrolls, zooms and holds the <svg>,
// or a <p class="diagram"> that says why there is none. Call it while the program has one thread.
std::string draw_diagram(const std::string& dot);

// The same for each, with progress. Graphviz starts once, which costs as much as ten small graphs do.
std::vector<std::string> draw_diagrams(const std::vector<std::string>& dots);

}  // namespace manx
