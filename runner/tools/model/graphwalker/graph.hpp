// graph.hpp: the models of GraphWalker files as one graph, without their blocked elements.
#pragma once
#include "tools/model/usage/model.hpp"

namespace manx::model {

// JavaScript. Each model has variables of its own, and scope 0 is the common one.
struct Script {
  std::string text;
  Place place;
  Index scope = 0;
};

struct Element {
  std::string id;
  std::string name;
  Place place;
  Index model = 0;
  std::vector<Script> actions;
  std::vector<std::string> requirements;
};

struct Vertex : Element {
  std::string shared_state;
  bool has_blocked_edge = false;
  bool is_other_start = false;  // of a model in which no case starts
};

struct Edge : Element {
  std::optional<Index> source;
  Index target = 0;
  std::optional<Script> guard;
  double weight = 0;
};

struct WalkerGraph {
  std::vector<std::string> model_names;
  std::vector<Script> actions;  // of the models
  std::vector<Vertex> vertices;
  std::vector<Edge> edges;
  std::optional<Index> start_edge;
  Index start_vertex = 0;  // if there is no start edge
  bool has_blocked_elements = false;
};

// JSON or GraphML.
struct WalkerFile {
  std::string_view path;
  std::string text;
};

// `start` is the name or id of an element, or empty for the start that the files give. Throws InputError.
WalkerGraph parse_graphwalker(const std::vector<WalkerFile>& files, const std::string& start);

}  // namespace manx::model
