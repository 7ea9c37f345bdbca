#include "tools/paths/design/path_plan.hpp"

#include <algorithm>
#include <array>

#include "tools/paths/graph/basis.hpp"

namespace manx::paths {
namespace {

// Told in full, the paths of a function take the square of its size.
constexpr size_t max_steps_told = 20;
constexpr size_t max_nodes_led_by_tests = 200;

// A path that keeps close to those that were taken is the likeliest to be feasible, and to be written
// quickly. In a huge function it matters more that it keeps to the shortest ways, and so is short to tell.
std::vector<Ways::Ease> ease_of_branches(const PathPlan& plan) {
  const bool follows_tests = plan.function->graph.nodes.size() <= max_nodes_led_by_tests;
  std::vector<Ways::Ease> ease;
  for (size_t branch = 0; branch < plan.is_taken.size(); ++branch) {
    ease.push_back(plan.evidence.uncounted.contains(branch) ? Ways::Ease::hard
                   : plan.is_taken[branch] && follows_tests ? Ways::Ease::easy
                                                            : Ways::Ease::usual);
  }
  return ease;
}

bool is_multiple_of(const FlowGraph& graph, const Path& calls, const Path& path) {
  Flow flow = flow_of(graph, path);
  for (int64_t& count : flow) count *= calls.front().times;
  return flow == flow_of(graph, calls);
}

void add_tried_paths(PathPlan& plan, Span& span) {
  const FlowGraph& graph = plan.function->graph;
  const std::set<size_t>& doubtful_nodes = plan.evidence.doubtful_nodes;
  for (const ProvenCalls& calls : plan.evidence.calls) {
    Path told = calls.path;
    const size_t doubts = std::erase_if(
        told, [&](const Step& step) { return doubtful_nodes.contains(graph.branches[step.branch].from); });
    for (const Step& step : told) plan.is_taken[step.branch] = true;
    const bool is_certain = doubts == 0 && std::ranges::none_of(told, [&](const Step& step) {
                              return graph.nodes[graph.branches[step.branch].from].may_be_inverted;
                            });
    for (const Mark& mark : plan.function->marks) {
      if (is_certain && is_multiple_of(graph, calls.path, mark.path))
        plan.refuted_marks.try_emplace(mark.line, calls.test);
    }
    if (span.add(calls.path)) plan.paths.push_back({PlannedPath::State::tried, std::move(told), calls.test});
  }
}

void add_missing_paths(PathPlan& plan, Span& span) {
  using enum PlannedPath::State;
  const PlannedPath::State unseen = plan.evidence.has_unmatched_branch ? unmatched : uncounted;
  const std::vector<Ways::Ease> ease = ease_of_branches(plan);
  const auto is_uncounted = [&](const Step& step) { return ease[step.branch] == Ways::Ease::hard; };
  std::vector<PlannedPath> candidates;
  for (Path& path : Ways(plan.function->graph, ease).basis())
    candidates.push_back({std::ranges::any_of(path, is_uncounted) ? unseen : untried, std::move(path)});
  std::ranges::stable_sort(candidates, {}, &PlannedPath::state);
  const bool needs_all = span.rank() == 0;
  for (PlannedPath& candidate : candidates) {
    if (needs_all || span.add(candidate.path)) plan.paths.push_back(std::move(candidate));
  }
}

// What is left out is what a mark may leave out.
void abridge_long_paths(PathPlan& plan) {
  const Ways ways(plan.function->graph);
  for (PlannedPath& planned : plan.paths) {
    if (planned.state == PlannedPath::State::tried || planned.path.size() <= max_steps_told + 1) continue;
    const std::span<const Step> told = ways.abridge(planned.path).steps;
    if (2 * told.size() > planned.path.size()) continue;
    planned.untold_first = static_cast<size_t>(told.data() - planned.path.data());
    planned.untold_last = planned.path.size() - planned.untold_first - told.size();
  }
}

}  // namespace

const char* name_of(PlannedPath::State state) {
  return std::array{"tried", "untried", "uncounted", "unmatched", "infeasible"}[static_cast<size_t>(state)];
}

size_t PathPlan::count(PlannedPath::State state) const {
  return static_cast<size_t>(std::ranges::count(paths, state, &PlannedPath::state));
}

PathPlan plan_paths(const Function& function, Evidence evidence) {
  PathPlan plan{&function, std::move(evidence), {}, std::vector<bool>(function.graph.branches.size())};
  Span span(function.graph);
  add_tried_paths(plan, span);
  for (const Mark& mark : function.marks) {
    if (span.add(mark.path))
      plan.paths.push_back({PlannedPath::State::infeasible, mark.path, 0, mark.reason});
  }
  if (span.rank() != function.graph.complexity()) add_missing_paths(plan, span);
  abridge_long_paths(plan);
  return plan;
}

}  // namespace manx::paths
