// terminal_text.cpp: the test plan as lines that an editor can jump from.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/text.hpp"
#include "tools/paths/report/reports.hpp"

namespace manx::paths {
namespace {

using PathState = PlannedPath::State;

std::string path_lines(const PlannedPath& path, const PathPlan& function, const TestPlan& plan) {
  const FlowGraph& graph = function.function->graph;
  const std::string remark = remark_on(path, function, plan);
  const bool has_state = plan.is_measured || path.state != PathState::untried;
  std::string text = fmt::format("    {:10}  {}{}\n", has_state ? name_of(path.state) : "path",
                                 told_by_line(graph, path.told()), remark.empty() ? "" : " (" + remark + ')');
  if (plan.is_measured && path.state != PathState::tried && path.path.size() > 1)
    text += fmt::format("{:16}{}\n", "", told_by_condition(graph, path.told()));
  if (const std::string hint = plan.is_measured ? hint_on(path, function, plan) : ""; !hint.empty())
    text += fmt::format("{:16}{}\n", "", hint);
  return text;
}

std::string condition_lines(const PathPlan& function, const TestPlan& plan, bool is_verbose) {
  std::string text;
  for (const PlannedCondition& planned : function.conditions) {
    if (planned.is_shown() && !is_verbose) continue;
    const Condition& condition = planned.condition();
    text += fmt::format("    {:10}  line {}: `{}`\n", planned.is_shown() ? "shown" : "not shown",
                        condition.line, condition.text);
    for (const std::string& line : pair_lines(planned, plan)) text += fmt::format("{:16}{}\n", "", line);
  }
  return text.empty()
             ? ""
             : fmt::format("  MC/DC: {}\n{}", mcdc_score_of(plan.totals_of(std::array{&function})), text);
}

std::string suggestion_lines(const std::vector<Suggestion>& suggestions) {
  std::string text;
  for (const Suggestion& suggestion : suggestions)
    text += fmt::format("    {:11} {}\n", suggestion.kind, suggestion.text);
  return text.empty() ? "" : "  suggested cases\n" + text;
}

std::string function_lines(const PathPlan& function, const TestPlan& plan, bool is_verbose) {
  const Function& source = *function.function;
  const bool shows_all = is_verbose || !plan.is_measured;
  std::string text =
      fmt::format("{}:{}: {}: complexity {}, {}", shown_file(source.file), source.line, source.signature,
                  source.graph.complexity(), count_of(source.statements, "statement"));
  if (plan.is_measured) text += ", " + score_of(plan.totals_of(std::array{&function}));
  // All its paths are still to be taken, and a list of them would bury those of the functions under test.
  const std::string caveat = caveat_on(function, plan);
  const std::string note = caveat.empty() ? "" : "  note: " + caveat + '\n';
  if (!shows_all && function.evidence.tests.empty())
    return text + (function.evidence.obstacle.empty() ? ", never entered\n" : "\n") + note;
  text += '\n';
  std::string exceptions;
  for (const PlannedPath& path : function.paths) {
    const bool throws = throwing_branch(source.graph, path.path) != nullptr;
    const bool is_plain = !plan.is_measured && function.paths.size() == 1 && !throws;
    if ((path.state != PathState::tried || shows_all) && !is_plain)
      (throws ? exceptions : text) += path_lines(path, function, plan);
  }
  for (const Handler& handler : source.handlers) {
    const std::string_view state = state_of(handler, function, plan);
    if (state != "tried" || shows_all)
      exceptions += fmt::format("    {:10}  {}\n", state, handler_text(handler));
    for (const size_t index : handler.branches) {
      const HandlerBranch& branch = source.handler_branches[index];
      if (is_entered(handler, function) && !function.evidence.taken_handler_branches.contains(index))
        exceptions += fmt::format("{:16}no test takes line {} {}\n", "", branch.line, branch.outcome);
    }
  }
  if (!exceptions.empty()) text += "  exception paths\n" + exceptions;
  if (plan.is_measured) text += condition_lines(function, plan, is_verbose);
  text += note;
  return is_verbose ? text + suggestion_lines(suggest_values(source)) : text;
}

std::string member_notes(const PlannedMember& member) {
  std::string text =
      member.member->access == "public" ? member.origin : member.member->access + ", " + member.origin;
  if (member.origin == "inherited")
    text += fmt::format(" from {}, {} test", member.member->owner, member.depth);
  if (!member.why.empty()) text += ": " + member.why;
  if (!member.raises.empty()) text += fmt::format("; raises {}", fmt::join(member.raises, ", "));
  if (!member.passes_on.empty()) text += fmt::format("; passes on {}", fmt::join(member.passes_on, ", "));
  return text;
}

std::string class_lines(const ClassPlan& type, const TestPlan& plan, bool is_verbose) {
  const Totals totals = plan.totals_of(type.functions);
  std::string text =
      fmt::format("{}:{}: class {}: complexity {}, {}", shown_file(type.type->file), type.type->line,
                  type.type->name, totals.complexity, count_of(totals.statements, "statement"));
  text += plan.is_measured ? ", " + score_of(totals) + '\n' : "\n";
  if (plan.is_measured && type.type->is_template)
    text += type.instantiations.empty()
                ? "  no instantiation was tested\n"
                : fmt::format("  tested as {}\n", fmt::join(type.instantiations, ", "));
  if (plan.is_measured && !is_verbose) return text;
  if (!type.order.empty()) text += "  order of testing; members with one number call each other\n";
  for (size_t place = 0; place < type.order.size(); ++place) {
    for (const size_t number : type.order[place]) {
      const PlannedMember& member = type.members[number];
      text += fmt::format("    {:2}  {}  [{}]\n", place + 1, member.member->signature, member_notes(member));
    }
  }
  return is_verbose ? text + suggestion_lines(plan.suggestions_for(type)) : text;
}

}  // namespace

std::string terminal_text(const TestPlan& plan, bool is_verbose) {
  std::string text = plan.is_measured ? "\n" : "";
  for (const PathPlan& function : plan.functions) text += function_lines(function, plan, is_verbose);
  for (const ClassPlan& type : plan.classes) text += class_lines(type, plan, is_verbose);
  for (const UnreadCode& code : plan.unread) text += unread_text(code) + '\n';
  if (const std::vector<std::string_view> idle = plan.tests_that_add_nothing(); !idle.empty())
    text += fmt::format("tests that add no path to those before them:\n    {}\n", fmt::join(idle, "\n    "));
  if (plan.is_measured) text += mcdc_summary_of(plan) + '\n';
  return text + summary_of(plan) + '\n';
}

}  // namespace manx::paths
