// flow_graph.hpp: a function's decisions, and the ways from each to the next.
//
// Statements between decisions add no path, so they are no nodes. Every node can reach the exit.
#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "coverage/flow.hpp"

namespace manx::paths {

using coverage::Edge;
using coverage::Flow;

// Functions past this are refused, since a basis grows with the square of it.
constexpr size_t max_complexity = 5000;

struct LineRange {
  int first = 0;
  int last = 0;

  [[nodiscard]] bool holds(int line) const { return first <= line && line <= last; }
};

struct Decision {
  enum class Kind : uint8_t {
    condition,
    choice,           // of a ?:
    foldable_choice,  // one that GCC may turn into arithmetic, as for a maximum
    selection,        // a switch
    at_compile_time,  // an if constexpr
    hidden,           // no decision of the source's, but GCC branches there, as on a delete
    perhaps_hidden
  };

  Kind kind = Kind::condition;
  int line = 0;
  std::string text;
  // Where GCC may place its branch. For an if constexpr, the lines that have code only if it holds.
  LineRange lines;
  bool is_inverted = false;      // GCC tests the opposite
  size_t rank = 0;               // in the order in which GCC lays the code out
  bool may_be_inverted = false;  // so true and false may be given each other's counts
};

enum class Ending : uint8_t { none, returns, throws, stops, repeats_for_ever };

struct Branch : Edge {
  std::string outcome;     // "true", "false", "case 3"
  int label_line = 0;      // of a case
  int statement_line = 0;  // of the first on its way, if it has one
  Ending ending = Ending::none;
  std::string exception;  // the type that it throws
};

struct FlowGraph {
  static constexpr size_t entry = 0;
  static constexpr size_t exit = 1;

  std::vector<Decision> nodes;  // the entry and the exit are blank
  // By node, and then in the source's order, with true before false. The first leaves the entry.
  std::vector<Branch> branches;
  std::vector<Decision> hidden;

  [[nodiscard]] size_t complexity() const { return branches.size() - nodes.size() + 2; }
  [[nodiscard]] std::vector<Edge> edges() const { return {branches.begin(), branches.end()}; }
};

// For each node, the numbers of the edges that leave it, or that enter it.
using EdgeLists = std::vector<std::vector<size_t>>;
EdgeLists edges_by_node(size_t node_count, std::span<const Edge> edges, size_t Edge::* end);

struct Step {
  size_t branch = 0;
  int64_t times = 1;
};

// One call or the sum of several, from the branch that leaves the entry.
using Path = std::vector<Step>;

Path path_of(const FlowGraph& graph, const Flow& flow);
Flow flow_of(const FlowGraph& graph, const Path& path);

// Some of the steps of a path.
struct Excerpt {
  std::span<const Step> steps;
  bool goes_on = false;
};

// "line 12 true, line 15 false". Steps that are left out at either end are "...".
std::string told_by_line(const FlowGraph& graph, Excerpt path);

// "`size > 0` true, `full` false"
std::string told_by_condition(const FlowGraph& graph, Excerpt path);

// The branch by which it throws, or null.
const Branch* throwing_branch(const FlowGraph& graph, const Path& path);

}  // namespace manx::paths
