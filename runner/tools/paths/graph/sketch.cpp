#include "tools/paths/graph/sketch.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace manx::paths {
namespace {

// Goes on from a node that cannot end, to a loop that leads nowhere else.
std::set<size_t> endless_loop_after(const FlowGraph& graph, size_t node) {
  for (;;) {
    std::set<size_t> after = nodes_joined_to(graph, node, &Edge::from, &Edge::to);
    const std::set<size_t> before = nodes_joined_to(graph, node, &Edge::to, &Edge::from);
    const auto beyond =
        std::find_if(after.rbegin(), after.rend(), [&](size_t it) { return !before.contains(it); });
    if (beyond == after.rend()) return after;
    node = *beyond;
  }
}

// A loop with no way out, as a task has, is cut where it goes round. Its paths are then one pass each.
void open_endless_loops(FlowGraph& graph) {
  for (;;) {
    const std::set<size_t> can_end = nodes_joined_to(graph, FlowGraph::exit, &Edge::to, &Edge::from);
    if (can_end.size() == graph.nodes.size()) return;
    size_t node = graph.nodes.size() - 1;
    while (can_end.contains(node)) --node;
    const std::set<size_t> loop = endless_loop_after(graph, node);
    const size_t head = std::ranges::find_if(graph.branches, [&](const Branch& branch) {
                          return !loop.contains(branch.from) && loop.contains(branch.to);
                        })->to;
    for (Branch& branch : graph.branches) {
      if (branch.to != head || !loop.contains(branch.from)) continue;
      branch.loop_head = head;
      branch.to = FlowGraph::exit;
      branch.ending = Ending::repeats_for_ever;
    }
  }
}

}  // namespace

Sketch::Point Sketch::new_point() {
  places_.emplace_back();
  return places_.size() - 1;
}

void Sketch::enter(Point point) {
  places_[here_].next = point;
  here_ = point;
}

void Sketch::jump(Point point) {
  places_[here_].next = point;
  here_ = new_point();
}

void Sketch::end(Ending ending, std::string exception) {
  places_[here_].way.ending = ending;
  places_[here_].way.exception = std::move(exception);
  here_ = new_point();
}

Sketch::Point Sketch::decide(Decision decision) {
  const Point point = new_point();
  decision.point = point;
  places_[point].decision = std::move(decision);
  jump(point);
  return point;
}

void Sketch::add_outcome(Point decision, std::string outcome, Point target, ValueSet values) {
  places_[decision].outcomes.push_back({{decision, target}, std::move(outcome), std::move(values)});
}

void Sketch::add_statement(LineRange lines) { places_[here_].way.lines.push_back(lines); }

size_t Sketch::paths_added_since(Point point) const {
  size_t count = 0;
  for (const Place& place : std::span(places_).subspan(point))
    count += std::max<size_t>(place.outcomes.size(), 1) - 1;
  return count;
}

std::vector<bool> Sketch::points_reached_from(std::vector<Point> waiting) const {
  std::vector<bool> is_reached(places_.size());
  while (!waiting.empty()) {
    const Point point = waiting.back();
    waiting.pop_back();
    if (is_reached[point]) continue;
    is_reached[point] = true;
    if (const std::optional<Point>& next = places_[point].next) waiting.push_back(*next);
    for (const Branch& outcome : places_[point].outcomes) waiting.push_back(outcome.to);
  }
  return is_reached;
}

// Up to the next decision. If it ends first, it gets an ending.
Branch Sketch::follow(Branch branch) const {
  for (size_t steps = 0; steps < places_.size(); ++steps) {
    const Place& place = places_[branch.to];
    if (place.outcomes.size() > 1) return branch;
    branch.lines.insert(branch.lines.end(), place.way.lines.begin(), place.way.lines.end());
    if (!place.next && place.outcomes.empty()) {
      branch.ending = place.way.ending != Ending::none ? place.way.ending : Ending::returns;
      branch.exception = place.way.exception;
      return branch;
    }
    branch.to = place.next ? *place.next : place.outcomes.front().to;
  }
  branch.ending = Ending::repeats_for_ever;
  return branch;
}

FlowGraph Sketch::finish() const {
  std::map<Point, std::vector<Branch>> reached{{0, {follow({})}}};
  for (std::vector<Point> waiting{0}; !waiting.empty();) {
    const Point point = waiting.back();
    waiting.pop_back();
    for (const Branch& outcome : places_[point].outcomes) reached[point].push_back(follow(outcome));
    for (const Branch& branch : reached[point]) {
      if (branch.ending == Ending::none && reached.try_emplace(branch.to).second)
        waiting.push_back(branch.to);
    }
  }

  FlowGraph graph{.nodes = std::vector<Decision>(2)};
  std::map<Point, size_t> node_of{{0, FlowGraph::entry}};
  for (const auto& [point, branches] : reached) {
    if (node_of.try_emplace(point, graph.nodes.size()).second)
      graph.nodes.push_back(*places_[point].decision);
  }
  for (auto& [point, branches] : reached) {
    for (Branch& branch : branches) {
      branch.from = node_of[point];
      branch.to = branch.ending == Ending::none ? node_of[branch.to] : FlowGraph::exit;
      graph.branches.push_back(std::move(branch));
    }
  }
  open_endless_loops(graph);
  return graph;
}

}  // namespace manx::paths
