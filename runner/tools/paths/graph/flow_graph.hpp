// flow_graph.hpp: a function's decisions, and the ways from each to the next.
//
// Statements between decisions add no path, so they are no nodes. Every node can reach the exit.
#pragma once
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "coverage/flow.hpp"
#include "tools/paths/graph/value_set.hpp"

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

// What a decision compares with constants.
struct Subject {
  enum class Kind : uint8_t {
    changing,  // or not known to stay the same
    local,     // a variable that is never written
    parameter  // the same
  };

  std::string name;
  Kind kind = Kind::changing;
  size_t declared_at = 0;  // tells apart variables of one name

  auto operator<=>(const Subject&) const = default;
};

struct Decision {
  int line = 0;
  std::string text;
  Subject subject;
  bool holds_at_first = false;  // as the test of `for (i = 0; i < 8; ++i)` does
  size_t point = 0;             // in the sketch that the graph was made from
};

enum class Ending : uint8_t { none, returns, throws, stops, repeats_for_ever };

struct Branch : Edge {
  std::string outcome;           // "true", "false", "case 3"
  ValueSet values;               // of the decision's subject
  std::vector<LineRange> lines;  // of the statements on its way
  Ending ending = Ending::none;
  std::string exception;  // the type that it throws
  size_t loop_head = 0;   // the node where it goes on if it repeats for ever, or 0 if no decision follows
};

struct FlowGraph {
  static constexpr size_t entry = 0;
  static constexpr size_t exit = 1;

  std::vector<Decision> nodes;  // the entry and the exit are blank
  // By node, and then in the source's order, with true before false. The first leaves the entry.
  std::vector<Branch> branches;

  [[nodiscard]] size_t complexity() const { return branches.size() - nodes.size() + 2; }
  [[nodiscard]] std::vector<Edge> edges() const { return {branches.begin(), branches.end()}; }
};

// For each node, the numbers of the edges that leave it, or that enter it.
using EdgeLists = std::vector<std::vector<size_t>>;
EdgeLists edges_by_node(size_t node_count, std::span<const Edge> edges, size_t Edge::* end);

// The nodes that `start` leads to, or that lead to it, itself among them.
std::set<size_t> nodes_joined_to(const FlowGraph& graph, size_t start, size_t Edge::* near,
                                 size_t Edge::* far);

// For each node, whether a call might come to it twice.
std::vector<bool> nodes_in_loops(const FlowGraph& graph);

struct Step {
  size_t branch = 0;
  int64_t times = 1;
};

// One call, from the branch that leaves the entry.
using Path = std::vector<Step>;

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
