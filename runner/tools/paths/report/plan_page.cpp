// plan_page.cpp: the test plan as one HTML page.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/text.hpp"
#include "system/text_file.hpp"
#include "tools/pages/diagram.hpp"
#include "tools/pages/page.hpp"
#include "tools/paths/report/plan_template.hpp"
#include "tools/paths/report/reports.hpp"

namespace manx::paths {
namespace {

using pages::Html;
using pages::Rows;

template <class Texts>
std::string with_commas(const Texts& texts) {
  return fmt::format("{}", fmt::join(texts, ", "));
}

Html path_table(Rows rows) {
  return rows.empty() ? Html() : pages::render(plan_template::paths, {{"paths", std::move(rows)}});
}

Html suggestion_list(const std::vector<Suggestion>& suggestions) {
  Rows rows;
  for (const Suggestion& suggestion : suggestions)
    rows.push_back({{"kind", suggestion.kind}, {"text", suggestion.text}});
  return rows.empty() ? Html()
                      : pages::render(plan_template::suggestions, {{"suggestions", std::move(rows)}});
}

std::vector<std::string> lines_of_file(const std::string& path) {
  std::vector<std::string> lines(1);
  for (const char c : read_file(path)) {
    if (c == '\n') lines.emplace_back();
    if (c != '\n' && c != '\r') lines.back() += c;
  }
  return lines;
}

// For the page's script: of each branch, its decision's line, its outcome, and the lines on its way.
Rows branch_rows(const FlowGraph& graph) {
  Rows rows;
  for (const Branch& branch : graph.branches) {
    std::set<std::string> ranges;
    for (const LineRange lines : branch.lines) ranges.insert(fmt::format("{}-{}", lines.first, lines.last));
    rows.push_back({{"line", graph.nodes[branch.from].line},
                    {"outcome", branch.outcome},
                    {"ranges", fmt::format("{}", fmt::join(ranges, " "))}});
  }
  return rows;
}

class PlanPage {
 public:
  explicit PlanPage(const TestPlan& plan) : plan_(plan) {
    // Most functions have no decision, and so one and the same graph.
    std::map<std::string, size_t> places;
    std::vector<std::string> graphs;
    for (const PathPlan& function : plan.functions) {
      const auto [entry, is_new] =
          places.try_emplace(flow_diagram(function, plan.is_measured), graphs.size());
      if (is_new) graphs.push_back(entry->first);
      diagram_of_[&function] = entry->second;
    }
    for (const PathPlan& function : plan.functions) {
      const auto [lines, is_new] = sources_.try_emplace(function.function->file);
      if (is_new) lines->second = lines_of_file(lines->first);
    }
    diagrams_ = draw_diagrams(graphs);
  }

  [[nodiscard]] Html body() const {
    Html classes;
    for (const ClassPlan& type : plan_.classes) classes.markup += class_section(type).markup;
    // Those that lack the most come first.
    std::vector<const PathPlan*> functions;
    for (const PathPlan& function : plan_.functions) functions.push_back(&function);
    std::ranges::stable_sort(functions, std::greater(), [&](const PathPlan* it) { return missing_of(*it); });
    Rows work;
    Html open;
    Html done;
    for (const PathPlan* function : functions) {
      const bool needs_work = missing_of(*function) != 0;
      (needs_work ? open : done).markup += function_section(*function).markup;
      if (needs_work)
        work.push_back(with_score({{"name", function->function->signature}, {"link", id_of(*function)}},
                                  std::array{function}));
    }
    Rows unread;
    for (const UnreadCode& code : plan_.unread) unread.push_back({{"message", unread_text(code)}});
    return pages::render(plan_template::body, {{"summary", summary_of(plan_)},
                                               {"mcdc", plan_.is_measured ? mcdc_summary_of(plan_) : ""},
                                               {"measured", plan_.is_measured},
                                               {"unread", std::move(unread)},
                                               {"work", std::move(work)},
                                               {"open", std::move(open)},
                                               {"groups", group_rows()},
                                               {"failed", with_commas(plan_.tests_that_failed())},
                                               {"idle", with_commas(plan_.tests_that_add_nothing())},
                                               {"classes", std::move(classes)},
                                               {"done", std::move(done)}});
  }

 private:
  [[nodiscard]] size_t missing_of(const PathPlan& function) const {
    return plan_.is_measured ? plan_.totals_of(std::array{&function}).missing() : 0;
  }

  [[nodiscard]] std::string id_of(const PathPlan& function) const {
    return fmt::format("f{}", &function - plan_.functions.data());
  }
  [[nodiscard]] std::string id_of(const ClassPlan& type) const {
    return fmt::format("c{}", &type - plan_.classes.data());
  }

  [[nodiscard]] pages::Fields with_score(pages::Fields fields,
                                         std::span<const PathPlan* const> functions) const {
    const Totals totals = plan_.totals_of(functions);
    const bool has_score = plan_.is_measured && !functions.empty();
    fields.emplace_back("score", has_score ? score_of(totals) : "");
    fields.emplace_back("colour", !has_score ? "" : totals.covered == totals.feasible() ? "green" : "amber");
    fields.emplace_back("mcdc_score", has_score && totals.conditions != 0 ? mcdc_score_of(totals) : "");
    fields.emplace_back("mcdc_colour", totals.conditions_shown == totals.conditions ? "green" : "amber");
    return fields;
  }

  // Functions that belong to no class are summed up by file.
  [[nodiscard]] Rows group_rows() const {
    Rows rows;
    const auto add = [&](const std::string& name, const std::string& link,
                         std::span<const PathPlan* const> functions) {
      const Totals totals = plan_.totals_of(functions);
      const auto if_measured = [&](size_t count) { return plan_.is_measured ? std::to_string(count) : ""; };
      rows.push_back(with_score({{"name", name},
                                 {"link", link},
                                 {"functions", totals.functions},
                                 {"complexity", totals.complexity},
                                 {"statements", totals.statements},
                                 {"test_statements", if_measured(totals.test_statements)},
                                 {"failures", if_measured(totals.failures)},
                                 {"has_failures", totals.failures != 0}},
                                functions));
    };
    std::set<const PathPlan*> members;
    for (const ClassPlan& type : plan_.classes) {
      add(type.type->name, id_of(type), type.functions);
      members.insert(type.functions.begin(), type.functions.end());
    }
    std::map<std::string, std::vector<const PathPlan*>> by_file;
    for (const PathPlan& function : plan_.functions) {
      if (!members.contains(&function)) by_file[function.function->file].push_back(&function);
    }
    for (const auto& [file, functions] : by_file) add(shown_file(file), id_of(*functions.front()), functions);
    return rows;
  }

  [[nodiscard]] pages::Fields member_row(const PlannedMember& member, size_t order) const {
    return with_score(
        {{"order", order},
         {"signature", member.member->signature},
         {"link", member.plan != nullptr ? id_of(*member.plan) : ""},
         {"access", member.member->access},
         {"origin", member.origin == "inherited" ? "inherited from " + member.member->owner : member.origin},
         {"depth", member.why.empty() ? member.depth : member.depth + ": " + member.why},
         {"raises", with_commas(member.raises)},
         {"passes_on", with_commas(member.passes_on)}},
        std::span(&member.plan, member.plan != nullptr ? 1 : 0));
  }

  [[nodiscard]] Html class_section(const ClassPlan& type) const {
    Rows members;
    for (size_t place = 0; place < type.order.size(); ++place) {
      for (const size_t member : type.order[place])
        members.push_back(member_row(type.members[member], place + 1));
    }
    return pages::render(plan_template::class_section,
                         {{"id", id_of(type)},
                          {"name", type.type->name},
                          {"place", fmt::format("{}:{}", shown_file(type.type->file), type.type->line)},
                          {"bases", with_commas(type.type->bases)},
                          {"instantiations", with_commas(type.instantiations)},
                          {"has_cycle", members.size() != type.order.size()},
                          {"members", members},
                          {"suggestions", suggestion_list(plan_.suggestions_for(type))}});
  }

  [[nodiscard]] pages::Fields path_row(const PlannedPath& path, const PathPlan& function) const {
    const FlowGraph& graph = function.function->graph;
    std::string branches;
    if (graph.nodes.size() <= max_diagram_nodes) {
      for (const Step& step : path.path) branches += fmt::format(" b{}", step.branch);
    }
    const bool is_only_listed = !plan_.is_measured && path.state == PlannedPath::State::untried;
    return {
        {"branches", branches},
        {"state", is_only_listed ? "path" : name_of(path.state)},
        {"colour",
         is_only_listed ? "" : std::array{"green", "red", "amber", "dim"}[static_cast<size_t>(path.state)]},
        {"text", told_by_line(graph, path.told())},
        {"conditions", path.path.size() > 1 ? told_by_condition(graph, path.told()) : ""},
        {"remark", remark_on(path, function, plan_)},
        {"hint", plan_.is_measured ? hint_on(path, function, plan_) : ""}};
  }

  [[nodiscard]] Rows condition_rows(const PathPlan& function) const {
    Rows rows;
    for (const bool is_shown : {false, true}) {
      for (const PlannedCondition& planned : function.conditions) {
        if (!plan_.is_measured || planned.is_shown() != is_shown) continue;
        Rows pair;
        for (const std::string& line : pair_lines(planned, plan_)) pair.push_back({{"side", line}});
        rows.push_back({{"shown", is_shown},
                        {"line", planned.condition().line},
                        {"text", planned.condition().text},
                        {"pair", std::move(pair)}});
      }
    }
    return rows;
  }

  [[nodiscard]] Rows source_rows(const Function& function) const {
    const std::vector<std::string>& lines = sources_.at(function.file);
    Rows rows;
    for (int line = function.lines.first; line <= function.lines.last && line <= std::ssize(lines); ++line)
      rows.push_back({{"line", line}, {"text", lines[static_cast<size_t>(line) - 1]}});
    return rows;
  }

  [[nodiscard]] Html function_section(const PathPlan& function) const {
    const Function& source = *function.function;
    Rows paths;
    Rows exceptions;
    for (const bool is_untried : {true, false}) {
      for (const PlannedPath& path : function.paths) {
        if ((path.state == PlannedPath::State::untried) != is_untried) continue;
        (throwing_branch(source.graph, path.path) != nullptr ? exceptions : paths)
            .push_back(path_row(path, function));
      }
    }
    Rows conditions = condition_rows(function);
    const bool has_conditions = !conditions.empty();
    for (const Handler& handler : source.handlers) {
      const std::string state = state_of(handler, function, plan_);
      exceptions.push_back({{"branches", ""},
                            {"state", state},
                            {"colour", state == "tried"     ? "green"
                                       : state == "untried" ? "red"
                                                            : ""},
                            {"text", handler_text(handler)}});
    }
    return pages::render(plan_template::function,
                         with_score({{"id", id_of(function)},
                                     {"name", source.signature},
                                     {"place", fmt::format("{}:{}", shown_file(source.file), source.line)},
                                     {"complexity", source.graph.complexity()},
                                     {"statements", count_of(source.statements, "statement")},
                                     {"instantiations", with_commas(function.evidence.instantiations)},
                                     {"caveat", caveat_on(function, plan_)},
                                     {"diagram", Html{diagrams_[diagram_of_.at(&function)]}},
                                     {"source", source_rows(source)},
                                     {"ways", branch_rows(source.graph)},
                                     {"has_conditions", has_conditions},
                                     {"mcdc_rows", std::move(conditions)},
                                     {"paths", path_table(std::move(paths))},
                                     {"exception_paths", path_table(std::move(exceptions))},
                                     {"suggestions", suggestion_list(suggest_values(source))}},
                                    std::array{&function}));
  }

  const TestPlan& plan_;
  std::map<std::string, std::vector<std::string>> sources_;  // the lines of each file
  std::vector<std::string> diagrams_;
  std::map<const PathPlan*, size_t> diagram_of_;
};

}  // namespace

std::string plan_page(const TestPlan& plan) {
  return pages::page_text({.title = "Manx: test plan",
                           .body = PlanPage(plan).body(),
                           .style = std::string(plan_template::style),
                           .script = std::string(plan_template::script)});
}

}  // namespace manx::paths
