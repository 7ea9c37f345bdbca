// sketch.hpp: an epic's flow, read from a Graphviz file.
#pragma once
#include <map>
#include <string>
#include <vector>

namespace manx::story {

struct SketchNode {
  std::string name;
  std::string label;
  bool is_point = false;
  int line = 0;
};

using Edge = std::pair<size_t, size_t>;

struct Sketch {
  std::string name;  // each may be empty
  std::string label;
  std::vector<SketchNode> nodes;  // in the order that they are first written
  std::vector<Edge> edges;        // each once
  std::map<Edge, std::string> edge_labels;
};

// Throws InputError.
Sketch parse_sketch(const std::string& text, const std::string& file);

}  // namespace manx::story
