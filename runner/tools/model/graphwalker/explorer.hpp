// explorer.hpp: finds the chain of a GraphWalker graph, whose nodes are its vertices with their variables.
//
// A counter can make that endless. So nodes are explored nearest first, until a case is all but sure to stay
// among them.
#pragma once
#include "tools/model/graphwalker/graph.hpp"

namespace manx::model {

// Beyond one for each vertex.
constexpr size_t max_variable_nodes = 32'000;

// Where the graph's elements are in the model.
struct Drawing {
  std::vector<std::vector<Index>> twins;  // by state: its vertices, several if they are shared
  std::vector<std::vector<Index>> edges;  // by vertex: those that leave it
  std::vector<Index> states;              // by vertex
  std::vector<Index> arcs;                // by edge. A start edge is also arc 0
};

// Sets the model's chain, and how its cases end. Throws InputError.
void explore(const WalkerGraph& graph, const Drawing& drawing, unsigned length, Model& model);

}  // namespace manx::model
