#include "tools/paths/graph/basis.hpp"

#include <manx/test.h>

#include <algorithm>
#include <random>
#include <utility>

#include "tools/paths/graph/mark.hpp"
#include "tools/paths/graph/sketch.hpp"
#include "tools/paths/graph/variations.hpp"
#include "tools/paths/probes/probe_log.hpp"

using namespace manx::paths;

namespace {

// Decisions that jump anywhere, as with goto. Some are out of reach, and some loops have no way out.
FlowGraph random_graph(std::mt19937& random) {
  Sketch sketch;
  std::vector<Sketch::Point> points(2 + random() % 8);
  for (Sketch::Point& point : points) point = sketch.new_point();
  for (size_t index = 0; index + 1 < points.size(); ++index) {
    sketch.enter(points[index]);
    const Sketch::Point decision = sketch.decide({.line = static_cast<int>(index + 1), .text = "x"});
    sketch.add_outcome(decision, "true", points[random() % points.size()]);
    sketch.add_outcome(decision, "false", points[random() % 2 == 0 ? index + 1 : random() % points.size()]);
  }
  sketch.enter(points.back());
  return sketch.finish();
}

Path random_call(const FlowGraph& graph, std::mt19937& random) {
  const EdgeLists leaving = edges_by_node(graph.nodes.size(), graph.edges(), &Edge::from);
  Path path{{0}};
  for (size_t node = 0;
       (node = graph.branches[path.back().branch].to) != FlowGraph::exit && path.size() < 12;)
    path.push_back({leaving[node][random() % leaving[node].size()]});
  Ways(graph).complete(path);
  return path;
}

bool is_one_call(const FlowGraph& graph, const Flow& flow) {
  std::vector<int64_t> gain(graph.nodes.size());
  for (size_t branch = 0; branch < flow.size(); ++branch) {
    gain[graph.branches[branch].to] += flow[branch];
    gain[graph.branches[branch].from] -= flow[branch];
  }
  return gain[FlowGraph::entry] == -1 && gain[FlowGraph::exit] == 1 &&
         std::ranges::count(gain, 0) + 2 == std::ssize(gain);
}

}  // namespace

TEST(basis, has_as_many_independent_paths_as_the_complexity_and_spans_the_rest) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const FlowGraph graph = random_graph(random);
    Span span(graph);
    for (const Path& path : Ways(graph).basis()) {
      CHECK(is_one_call(graph, flow_of(graph, path)));
      CHECK(span.add(path));
    }
    CHECK_EQ(span.rank(), graph.complexity());
    CHECK_FALSE(span.add(random_call(graph, random)));
  }
}

TEST(route, is_found_for_the_counts_of_a_call_and_for_no_others) {
  std::mt19937 random(2);
  for (int round = 0; round < 500; ++round) {
    const FlowGraph graph = random_graph(random);
    Flow flow = flow_of(graph, random_call(graph, random));
    const Route route = route_of(graph, flow).value_or(Route());
    CHECK(flow_of(graph, path_of(route)) == flow);
    size_t node = FlowGraph::entry;
    for (const Leg& leg : route) {
      for (const Step& step : leg)
        CHECK_EQ(std::exchange(node, graph.branches[step.branch].to), graph.branches[step.branch].from);
    }
    ++flow[random() % flow.size()];
    if (!is_one_call(graph, flow)) CHECK_FALSE(route_of(graph, flow).has_value());
  }
}

TEST(variations, are_paths_that_take_the_changed_branch_and_that_a_mark_can_name) {
  std::mt19937 random(4);
  int loops = 0;
  for (int round = 0; round < 300; ++round) {
    const FlowGraph graph = random_graph(random);
    const std::vector<Path> taken{random_call(graph, random), random_call(graph, random)};
    const Feasibility feasibility(graph);
    for (const Variation& variation : Variations(graph, feasibility, taken).of(taken.front())) {
      const Flow flow = flow_of(graph, variation.path);
      CHECK(is_one_call(graph, flow));
      CHECK_GT(flow[variation.changed_to], 0);
      const std::string told = told_by_line(graph, {variation.path});
      CHECK(flow_of(graph, read_mark("// manx: infeasible " + told + " because why", graph, {}).path) ==
            flow);
      loops += told.find("times") != std::string::npos ? 1 : 0;
    }
  }
  CHECK_GT(loops, 50);
}

TEST(probe_log, takes_no_false_path_from_damaged_bytes) {
  std::mt19937 random(5);
  int calls = 0;
  for (int round = 0; round < 2000; ++round) {
    const Function function{.graph = random_graph(random), .predicates = {{.conditions = {{}}}}};
    const std::vector<Layout> layouts = lay_out(std::array{&function});
    std::string bytes = "\1";
    const Flow flow = flow_of(function.graph, random_call(function.graph, random));
    for (size_t counter = 0; counter < layouts[0].branches.size(); ++counter)
      bytes += {static_cast<char>(counter + 1), static_cast<char>(flow[layouts[0].branches[counter]])};
    bytes += {'\0', '\4'};
    if (round % 2 != 0) bytes[random() % bytes.size()] = static_cast<char>(random());
    ProbeLog log(layouts);
    const bool is_whole = log.read(bytes, 0, [](int32_t /*distance*/) { return ""; });
    if (round % 2 == 0) CHECK(is_whole && log.evidence[0].calls.size() == 1);
    for (const auto& [test, path] : log.evidence[0].calls) {
      CHECK(is_one_call(function.graph, flow_of(function.graph, path)));
      ++calls;
    }
  }
  CHECK_LT(calls, 1500);
}

TEST(mark, names_any_path_as_it_is_told_and_refuses_damaged_text) {
  std::mt19937 random(3);
  int refused = 0;
  for (int round = 0; round < 500; ++round) {
    const FlowGraph graph = random_graph(random);
    const Path path = random_call(graph, random);
    const std::string opening = "// manx: infeasible ";
    std::string comment =
        opening +
        (round % 2 == 0 ? told_by_line(graph, Ways(graph).abridge(path)) : told_by_condition(graph, {path})) +
        " because why";
    CHECK(flow_of(graph, read_mark(comment, graph, {}).path) == flow_of(graph, path));
    comment[opening.size() + random() % (comment.size() - opening.size())] = static_cast<char>(random());
    try {
      CHECK(is_one_call(graph, flow_of(graph, read_mark(comment, graph, {}).path)));
    } catch (const manx::InputError&) {
      ++refused;
    }
  }
  CHECK_GT(refused, 300);
}

TEST(mark, may_be_typed_loosely) {
  Sketch sketch;
  const FlowGraph graph = sketch.finish();
  for (const char* comment : {"//Manx:Infeasible straight through, Because why",
                              "/* manx:\xc2\xa0infeasable\tstraight\xc2\xa0through because why */"})
    CHECK_EQ(read_mark(comment, graph, {}).reason, "why");
  CHECK_EQ(end_of_mark_opening("// manx::infeasible, or manx: feasible, or manx:"), std::string::npos);
}
