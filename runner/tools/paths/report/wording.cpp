// wording.cpp: the phrases that more than one report uses.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "tools/paths/report/reports.hpp"

namespace manx::paths {

std::string remark_on(const PlannedPath& path, const PathPlan& function, const TestPlan& plan) {
  using enum PlannedPath::State;
  const FlowGraph& graph = function.function->graph;
  std::vector<std::string> parts;
  if (const Branch* branch = throwing_branch(graph, path.path))
    parts.push_back("throws " + branch->exception);
  const Ending ending = graph.branches[path.path.back().branch].ending;
  if (ending == Ending::stops) parts.emplace_back("does not return");
  if (ending == Ending::repeats_for_ever) parts.emplace_back("goes round for ever");
  if (path.state == tried) parts.push_back("by " + plan.tests[path.test].name);
  if (path.calls() > 1) parts.push_back(fmt::format("the sum of {} calls", path.calls()));
  if (path.state == uncounted) parts.emplace_back("GCC made no branch for it, so no counter can show it");
  if (path.state == unmatched)
    parts.emplace_back(
        "its counter cannot be told from another: write each decision as an if, on its own line");
  if (path.state == infeasible) parts.push_back(path.reason);
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string caveat_on(const PathPlan& function, const TestPlan& plan) {
  if (!plan.is_measured) return "";
  if (!function.evidence.is_in_image)
    return "the image has no counters for it: it is never used, is always inlined, or was not compiled for "
           "coverage";
  if (function.evidence.has_misfit)
    return "some of its counts fit no path of the source, and were left out: check that it is compiled at "
           "-O0, "
           "with the flags in compile_commands.json";
  const std::vector<Decision>& nodes = function.function->graph.nodes;
  if (const auto node = std::ranges::find_if(nodes, &Decision::may_be_inverted);
      node != nodes.end() && !function.evidence.calls.empty() &&
      function.count(PlannedPath::State::untried) != 0)
    return fmt::format("GCC may have swapped the arms of the ?: on line {}, and so its true and false",
                       node->line);
  const bool has_sums = std::ranges::any_of(
      function.evidence.calls, [](const ProvenCalls& calls) { return calls.path.front().times > 1; });
  if (has_sums && function.count(PlannedPath::State::untried) != 0)
    return "a test that calls it several times may have taken more than the counters prove";
  return "";
}

std::string score_of(const Totals& totals) {
  return fmt::format("{} of {} taken{}{}", totals.covered, count_of(totals.complexity, "path"),
                     totals.infeasible != 0 ? fmt::format(", {} infeasible", totals.infeasible) : "",
                     totals.uncounted != 0 ? fmt::format(", {} uncounted", totals.uncounted) : "");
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
  return function.evidence.entered_handlers.contains(handler.line) ? "tried" : "untried";
}

std::string handler_text(const Handler& handler) {
  return fmt::format(
      "line {} catches {}{}", handler.line, handler.type,
      handler.complexity > 1 ? fmt::format(", with {} paths of its own", handler.complexity) : "");
}

std::string shown_file(const std::string& path) { return printable(shown_path(path)); }

}  // namespace manx::paths
