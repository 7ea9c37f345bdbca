// json_text.cpp: the test plan for other programs. docs/paths.md lists its keys.
#include <nlohmann/json.hpp>

#include "tools/paths/report/reports.hpp"

namespace manx::paths {
namespace {

using Json = nlohmann::ordered_json;

Json totals_json(const Totals& totals) {
  return {{"complexity", totals.complexity},           {"statements", totals.statements},
          {"paths_covered", totals.covered},           {"paths_infeasible", totals.infeasible},
          {"paths_uncounted", totals.uncounted},       {"handlers_untried", totals.open_handlers},
          {"test_statements", totals.test_statements}, {"failures", totals.failures},
          {"conditions", totals.conditions},           {"conditions_shown", totals.conditions_shown}};
}

Json suggestions_json(const std::vector<Suggestion>& suggestions) {
  Json list = Json::array();
  for (const Suggestion& it : suggestions)
    list.push_back({{"kind", it.kind}, {"subject", it.subject}, {"text", it.text}, {"values", it.values}});
  return list;
}

Json path_json(const PlannedPath& path, const FlowGraph& graph, const TestPlan& plan) {
  Json json{{"text", told_by_line(graph, path.told())},
            {"conditions", told_by_condition(graph, path.told())},
            {"state", name_of(path.state)}};
  if (path.state == PlannedPath::State::tried && path.test)
    json.update({{"test", plan.tests[*path.test].name}, {"calls", 1}});
  if (path.state == PlannedPath::State::untried && path.test) json["like"] = plan.tests[*path.test].name;
  if (path.untaken_branch) json["still_counts"] = true;
  if (!path.reason.empty()) json["reason"] = path.reason;
  if (const Branch* branch = throwing_branch(graph, path.path)) json["throws"] = branch->exception;
  return json;
}

Json condition_json(const PlannedCondition& planned, const TestPlan& plan) {
  const Condition& condition = planned.condition();
  const Predicate& predicate = *planned.predicate;
  Json json{{"text", condition.text},
            {"line", condition.line},
            {"column", condition.column},
            {"decision",
             {{"text", predicate.text},
              {"line", predicate.line},
              {"column", predicate.column},
              {"conditions", predicate.conditions.size()}}},
            {"shown", planned.is_shown()},
            {"pair", Json::array()}};
  for (const ConditionSide& side : planned.pair) {
    json["pair"].push_back({{"values", side.evaluation.values},
                            {"text", values_text(predicate, side.evaluation)},
                            {"outcome", side.evaluation.outcome},
                            {"test", side.test ? Json(plan.tests[*side.test].name) : Json()}});
  }
  return json;
}

Json function_json(const PathPlan& function, const TestPlan& plan) {
  const Function& source = *function.function;
  Json json{{"name", source.name},
            {"signature", source.signature},
            {"file", shown_file(source.file)},
            {"line", source.line}};
  json.update(totals_json(plan.totals_of(std::array{&function})));
  for (const char* key : {"paths", "exception_paths", "mcdc", "handlers", "tests"}) json[key] = Json::array();
  for (const PlannedPath& path : function.paths) {
    const bool throws = throwing_branch(source.graph, path.path) != nullptr;
    json[throws ? "exception_paths" : "paths"].push_back(path_json(path, source.graph, plan));
  }
  for (const PlannedCondition& condition : function.conditions) {
    if (plan.is_measured) json["mcdc"].push_back(condition_json(condition, plan));
  }
  for (const Handler& handler : source.handlers) {
    json["handlers"].push_back({{"line", handler.line},
                                {"catches", handler.type},
                                {"complexity", handler.complexity},
                                {"entered", is_entered(handler, function)}});
  }
  for (const size_t test : function.evidence.tests) json["tests"].push_back(plan.tests[test].name);
  json["raises"] = source.raises;
  json["instantiations"] = function.evidence.instantiations;
  json["suggestions"] = suggestions_json(suggest_values(source));
  if (const std::string caveat = caveat_on(function, plan); !caveat.empty()) json["note"] = caveat;
  return json;
}

Json member_json(const PlannedMember& member) {
  Json json{{"name", member.member->name},     {"signature", member.member->signature},
            {"access", member.member->access}, {"origin", member.origin},
            {"owner", member.member->owner},   {"test", member.depth},
            {"raises", member.raises},         {"passes_on", member.passes_on}};
  if (!member.why.empty()) json["reason"] = member.why;
  return json;
}

Json class_json(const ClassPlan& type, const TestPlan& plan) {
  Json json{{"name", type.type->name},
            {"file", shown_file(type.type->file)},
            {"line", type.type->line},
            {"bases", type.type->bases}};
  json.update(totals_json(plan.totals_of(type.functions)));
  for (const char* key : {"order", "members"}) json[key] = Json::array();
  for (const std::vector<size_t>& group : type.order) {
    Json& signatures = json["order"].emplace_back();
    for (const size_t member : group) signatures.push_back(type.members[member].member->signature);
  }
  for (const PlannedMember& member : type.members) json["members"].push_back(member_json(member));
  json["instantiations"] = type.instantiations;
  json["suggestions"] = suggestions_json(plan.suggestions_for(type));
  return json;
}

}  // namespace

std::string json_text(const TestPlan& plan) {
  Json json{{"format", 1}, {"measured", plan.is_measured}, {"summary", totals_json(plan.totals())}};
  if (plan.is_measured)
    json["summary"].update(
        {{"percent", plan.totals().percent()}, {"mcdc_percent", plan.totals().mcdc_percent()}});
  for (const char* key : {"functions", "classes", "tests", "unread"}) json[key] = Json::array();
  for (const PathPlan& function : plan.functions) json["functions"].push_back(function_json(function, plan));
  for (const ClassPlan& type : plan.classes) json["classes"].push_back(class_json(type, plan));
  for (const PlannedTest& test : plan.tests)
    json["tests"].push_back(
        {{"name", test.name}, {"failed", test.has_failed}, {"paths_added", test.paths_added}});
  for (const UnreadCode& code : plan.unread) {
    json["unread"].push_back({{"file", shown_file(code.file)},
                              {"line", code.line},
                              {"lines", code.line_count},
                              {"reason", code.reason}});
  }
  json["tests_that_add_nothing"] = plan.tests_that_add_nothing();
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace manx::paths
