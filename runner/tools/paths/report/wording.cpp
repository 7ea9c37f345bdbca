// wording.cpp: the phrases that more than one report uses.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "tools/paths/graph/feasibility.hpp"
#include "tools/paths/report/reports.hpp"

namespace manx::paths {
namespace {

std::string unread_score_of(const Totals& totals) {
  return totals.unread_lines != 0 ? fmt::format(", {} unread", count_of(totals.unread_lines, "line")) : "";
}

}  // namespace

std::string remark_on(const PlannedPath& path, const PathPlan& function, const TestPlan& plan) {
  using enum PlannedPath::State;
  const FlowGraph& graph = function.function->graph;
  std::vector<std::string> parts;
  if (const Branch* branch = throwing_branch(graph, path.path))
    parts.push_back("throws " + branch->exception);
  for (const Step& step : path.path) {
    const Ending ending = graph.branches[step.branch].ending;
    if (ending == Ending::stops) parts.emplace_back("does not return");
    if (ending == Ending::repeats_for_ever) parts.emplace_back("goes round for ever");
  }
  if (path.state == tried && path.test) parts.push_back("by " + plan.tests[*path.test].name);
  if (path.is_contradictory) parts.emplace_back("its decisions contradict each other, so mark it infeasible");
  if (path.state == infeasible) parts.push_back(path.reason);
  if (path.untaken_branch) {
    const Path step{{0}, {*path.untaken_branch}};
    parts.push_back(fmt::format(
        "it still counts, since no test {}",
        *path.untaken_branch == 0 ? "calls the function" : "takes " + told_by_line(graph, {step})));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string hint_on(const PlannedPath& path, const PathPlan& function, const TestPlan& plan) {
  if (path.state != PlannedPath::State::untried || path.is_contradictory) return "";
  const FlowGraph& graph = function.function->graph;
  std::vector<std::string> parts;
  if (path.test) {
    const Path step{{0}, {path.changed_to}};
    parts.push_back(
        fmt::format("as in {}, but with {}", plan.tests[*path.test].name, told_by_condition(graph, {step})));
  }
  const std::map<std::string, Integer> values = Feasibility(graph).arguments_for(path.path);
  std::vector<std::string> arguments;
  for (const Variable& parameter : function.function->parameters) {
    const auto value = values.find(parameter.name);
    if (value != values.end() && parameter.type.kind == ValueType::Kind::integer)
      arguments.push_back(fmt::format("{} = {}", parameter.name, value->second));
  }
  if (!arguments.empty()) parts.push_back(fmt::format("try {}", fmt::join(arguments, ", ")));
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string values_text(const Predicate& predicate, const Evaluation& evaluation) {
  std::vector<std::string> parts;
  for (size_t index = 0; index < predicate.conditions.size(); ++index) {
    const char value = evaluation.values[index];
    if (value != '-') parts.push_back(fmt::format("`{}` {}", predicate.conditions[index].text, value == 'T'));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<std::string> pair_lines(const PlannedCondition& condition, const TestPlan& plan) {
  if (condition.pair.empty())
    return {fmt::format("its decision can be evaluated in over {} ways, so split it", max_evaluations)};
  std::vector<std::string> lines;
  for (const ConditionSide& side : condition.pair) {
    lines.push_back(fmt::format("{} {}", side.test ? plan.tests[*side.test].name + " has" : "needs",
                                values_text(*condition.predicate, side.evaluation)));
  }
  return lines;
}

std::string caveat_on(const PathPlan& function, const TestPlan& plan) {
  const Evidence& evidence = function.evidence;
  if (!plan.is_measured) return "";
  if (!evidence.is_in_image) return "no file of the image is compiled with it";
  if (!evidence.obstacle.empty()) return "it cannot be instrumented, since " + evidence.obstacle;
  if (evidence.has_misfit)
    return "some calls are not counted, since their probes fit no path, as after a longjmp into it";
  if (!evidence.gap.empty() || function.function->object.empty()) return evidence.gap;
  return "macros give it several forms, and this is the one in " + function.function->object;
}

std::string mcdc_score_of(const Totals& totals) {
  return fmt::format("{} of {} shown", totals.conditions_shown, count_of(totals.conditions, "condition"));
}

std::string mcdc_summary_of(const TestPlan& plan) {
  const Totals totals = plan.totals();
  return fmt::format("MC/DC (unique cause, with short circuits): {}{} ({}%)", mcdc_score_of(totals),
                     unread_score_of(totals), totals.mcdc_percent());
}

std::string score_of(const Totals& totals) {
  return fmt::format(
      "{} of {} taken{}{}{}{}", totals.covered, count_of(totals.complexity, "path"),
      totals.infeasible != 0 ? fmt::format(", {} infeasible", totals.infeasible) : "",
      totals.uncounted != 0 ? fmt::format(", {} uncounted", totals.uncounted) : "",
      totals.open_handlers != 0 ? fmt::format(", {} untried", count_of(totals.open_handlers, "handler")) : "",
      unread_score_of(totals));
}

std::string summary_of(const TestPlan& plan) {
  const Totals totals = plan.totals();
  std::string text = fmt::format("{}, complexity {}, {}", count_of(totals.functions, "function"),
                                 totals.complexity, count_of(totals.statements, "statement"));
  if (plan.is_measured) text += fmt::format(": {} ({}%)", score_of(totals), totals.percent());
  const size_t failures = plan.tests_that_failed().size();
  return failures == 0 ? text : fmt::format("{}, {} failed", text, count_of(failures, "test"));
}

const char* state_of(const Handler& handler, const PathPlan& function, const TestPlan& plan) {
  if (!plan.is_measured) return "handler";
  return function.open_handlers.contains(&handler) ? "untried" : "tried";
}

bool is_entered(const Handler& handler, const PathPlan& function) {
  return function.evidence.entered_handlers.contains(
      static_cast<size_t>(&handler - function.function->handlers.data()));
}

std::string handler_text(const Handler& handler) {
  return fmt::format(
      "line {} catches {}{}", handler.line, handler.type,
      handler.complexity > 1 ? fmt::format(", with {} paths of its own", handler.complexity) : "");
}

std::string unread_text(const UnreadCode& code) {
  return fmt::format("{}:{}: warning: {} of code cannot be measured: {}", shown_file(code.file), code.line,
                     count_of(code.line_count, "line"), code.reason);
}

std::string shown_file(const std::string& path) { return printable(shown_path(path)); }

}  // namespace manx::paths
