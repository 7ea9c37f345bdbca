#include "tools/paths/design/path_plan.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.hpp"
#include "tools/paths/graph/variations.hpp"

namespace manx::paths {
namespace {

// Told in full, the paths of a function take the square of its size.
constexpr size_t max_steps_told = 20;
// The variations of all its paths take the cube. A larger function is offered the shortest ways.
constexpr size_t max_nodes_varied = 200;

class PathPlanner {
 public:
  explicit PathPlanner(PathPlan& plan)
      : plan_(plan), graph_(plan.function->graph), span_(graph_), feasibility_(graph_) {
    for (const Mark& mark : plan.function->marks) met_.insert(flow_of(graph_, mark.path));
  }

  void add_tried_paths() {
    for (const auto& [test, path] : plan_.evidence.calls) {
      feasibility_.learn_from(path);
      for (const Mark& mark : plan_.function->marks) {
        if (flow_of(graph_, mark.path) == flow_of(graph_, path))
          plan_.refuted_marks.try_emplace(mark.line, test);
      }
      add({PlannedPath::State::tried, path, test});
    }
  }

  // Those that look feasible are offered at once, and are varied in turn. The others wait.
  void add_variations() {
    if (graph_.nodes.size() > max_nodes_varied || is_complete()) return;
    std::vector<PlannedPath> known = plan_.paths;
    std::ranges::stable_sort(known, {}, length_of);
    std::vector<Path> guides;
    for (const PlannedPath& planned : known) {
      if (planned.state == PlannedPath::State::tried) guides.push_back(planned.path);
    }
    const Variations variations(graph_, feasibility_, guides);
    if (guides.empty()) {
      known.push_back({.path = variations.first_path()});
      offer(known.back());
    }
    while (!known.empty() && !is_complete()) {
      std::vector<PlannedPath> candidates;
      for (const PlannedPath& base : std::exchange(known, {})) {
        const bool is_tried = base.state == PlannedPath::State::tried;
        for (Variation& variation : variations.of(base.path)) {
          candidates.push_back({PlannedPath::State::untried, std::move(variation.path),
                                is_tried ? base.test : std::nullopt, variation.changed_to});
        }
      }
      std::ranges::stable_partition(candidates, [&](const PlannedPath& it) {
        return !plan_.evidence.taken_branches.contains(it.changed_to);
      });
      for (PlannedPath& candidate : candidates) {
        if (offer(std::move(candidate))) known.push_back(plan_.paths.back());
      }
    }
    for (PlannedPath& doubtful : std::exchange(doubtful_, {})) add(std::move(doubtful));
  }

  // A mark stands in the basis only if no path that is still open can take its place.
  void add_marks(bool is_measured) {
    if (is_measured && graph_.nodes.size() > max_nodes_varied) {
      for (Path& path : Ways(graph_).basis()) {
        if (!met_.contains(flow_of(graph_, path))) add({.path = std::move(path)});
      }
    }
    for (const Mark& mark : plan_.function->marks) {
      PlannedPath planned{.state = PlannedPath::State::infeasible, .path = mark.path, .reason = mark.reason};
      for (const Step& step : mark.path) {
        if (is_measured && !planned.untaken_branch && !plan_.evidence.taken_branches.contains(step.branch))
          planned.untaken_branch = step.branch;
      }
      add(std::move(planned));
    }
  }

  void add_the_rest() {
    for (PlannedPath& impossible : std::exchange(impossible_, {})) add(std::move(impossible));
    if (is_complete()) return;
    const bool needs_all = span_.rank() == 0;
    for (Path& path : Ways(graph_).basis()) {
      if (needs_all || span_.add(path)) plan_.paths.push_back({.path = std::move(path)});
    }
  }

  [[nodiscard]] bool has_contradictory_basis() const {
    return graph_.nodes.size() <= max_nodes_varied &&
           std::ranges::any_of(Ways(graph_).basis(), [&](const Path& path) {
             return feasibility_.outlook_of(path) != Feasibility::Outlook::open;
           });
  }

 private:
  static int64_t length_of(const PlannedPath& planned) {
    int64_t length = 0;
    for (const Step& step : planned.path) length += step.times;
    return length;
  }

  [[nodiscard]] bool is_complete() const { return span_.rank() == graph_.complexity(); }

  bool add(PlannedPath planned) {
    if (is_complete() || !span_.add(planned.path)) return false;
    plan_.paths.push_back(std::move(planned));
    return true;
  }

  bool offer(PlannedPath candidate) {
    if (is_complete() || !met_.insert(flow_of(graph_, candidate.path)).second) return false;
    const Feasibility::Outlook outlook = feasibility_.outlook_of(candidate.path);
    if (outlook == Feasibility::Outlook::open) return add(std::move(candidate));
    candidate.is_contradictory = outlook == Feasibility::Outlook::impossible;
    (candidate.is_contradictory ? impossible_ : doubtful_).push_back(std::move(candidate));
    return false;
  }

  PathPlan& plan_;
  const FlowGraph& graph_;
  Span span_;
  Feasibility feasibility_;
  std::set<Flow> met_;  // marked, or offered already
  std::vector<PlannedPath> doubtful_;
  std::vector<PlannedPath> impossible_;
};

// What is left out is what a mark may leave out.
void abridge_long_paths(PathPlan& plan) {
  const Ways ways(plan.function->graph);
  for (PlannedPath& planned : plan.paths) {
    if (planned.state == PlannedPath::State::tried || planned.path.size() <= max_steps_told + 1) continue;
    std::vector<uint8_t> visits(plan.function->graph.nodes.size());
    const bool goes_round = std::ranges::any_of(planned.path, [&](const Step& step) {
      return step.times != 1 || ++visits[plan.function->graph.branches[step.branch].from] > 1;
    });
    const std::span<const Step> told = ways.abridge(planned.path).steps;
    if (goes_round || 2 * told.size() > planned.path.size()) continue;
    planned.untold_first = static_cast<size_t>(told.data() - planned.path.data());
    planned.untold_last = planned.path.size() - planned.untold_first - told.size();
  }
}

bool has_untaken_branch(const Handler& handler, PathPlan& plan) {
  const auto is_taken = [&](size_t branch) { return plan.evidence.taken_handler_branches.contains(branch); };
  if (!std::ranges::all_of(handler.branches, is_taken)) return true;
  // The last operand of a value is no branch.
  const std::vector<Predicate>& predicates = plan.function->predicates;
  for (size_t index = 0; index < predicates.size(); ++index) {
    if (!LineRange{handler.line, handler.last_line}.holds(predicates[index].line)) continue;
    const std::vector<Evaluation> evaluations = predicates[index].evaluations();
    for (size_t condition = 0; condition < predicates[index].conditions.size(); ++condition) {
      std::string values;
      for (const auto& [number, test] : plan.evidence.evaluations[index])
        values += evaluations[number].values[condition];
      if (!contains(values, "T") || !contains(values, "F")) return true;
    }
  }
  return false;
}

}  // namespace

const char* name_of(PlannedPath::State state) {
  return std::array{"tried", "untried", "uncounted", "infeasible"}[static_cast<size_t>(state)];
}

size_t PathPlan::count(PlannedPath::State state) const {
  return static_cast<size_t>(std::ranges::count(paths, state, &PlannedPath::state));
}

PathPlan plan_paths(const Function& function, std::optional<Evidence> evidence) {
  const bool is_measured = evidence.has_value();
  PathPlan plan{&function, std::move(evidence).value_or(Evidence())};
  PathPlanner planner(plan);
  planner.add_tried_paths();
  if (!is_measured) planner.add_marks(false);
  if (is_measured || planner.has_contradictory_basis()) planner.add_variations();
  if (is_measured) planner.add_marks(true);
  planner.add_the_rest();
  for (PlannedPath& planned : plan.paths) {
    if (planned.state == PlannedPath::State::untried && !plan.evidence.obstacle.empty())
      planned.state = PlannedPath::State::uncounted;
  }
  abridge_long_paths(plan);
  for (size_t index = 0; index < function.predicates.size(); ++index) {
    std::ranges::move(plan_conditions(function.predicates[index], plan.evidence.evaluations[index]),
                      std::back_inserter(plan.conditions));
  }
  for (size_t index = 0; index < function.handlers.size() && is_measured; ++index) {
    const Handler& handler = function.handlers[index];
    if (!plan.evidence.entered_handlers.contains(index) || has_untaken_branch(handler, plan))
      plan.open_handlers.insert(&handler);
  }
  return plan;
}

}  // namespace manx::paths
