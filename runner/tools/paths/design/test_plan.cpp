#include "tools/paths/design/test_plan.hpp"

#include <algorithm>

#include "image/symbol_names.hpp"
#include "support/text.hpp"

namespace manx::paths {
namespace {

// A TEST_WITH defines two functions on its line: its body, and an entry that takes the arguments.
std::vector<PlannedTest> list_tests(const TestRun& run, const Program& test_code) {
  std::map<std::pair<std::string, int>, size_t> statements;
  for (const Function& function : test_code.functions) {
    if (function.is_lambda) continue;
    const auto [entry, is_new] = statements.try_emplace({function.file, function.line}, function.statements);
    if (parse_test_symbol(function.name).value_or(TestSymbol()).is_body) entry->second = function.statements;
  }
  std::vector<PlannedTest> tests;
  for (const RanTest& test : run.tests) {
    const std::pair body(test.file, test.line);
    tests.push_back({printable(test.name), body, test.has_failed, statements[body]});
  }
  return tests;
}

double percent_of(size_t part, size_t whole) {
  const size_t tenths = whole != 0 ? 1000 * part / whole : 1000;
  return static_cast<double>(tenths) / 10;
}

}  // namespace

double Totals::percent() const { return percent_of(covered, feasible()); }

double Totals::mcdc_percent() const { return percent_of(conditions_shown, conditions_to_show()); }

TestPlan::TestPlan(const Program& program, std::span<const Function* const> chosen,
                   std::optional<TestRun> run, const Program& test_code)
    : is_measured(run.has_value()), unread(program.unread) {
  if (run) tests = list_tests(*run, test_code);
  for (size_t index = 0; index < chosen.size(); ++index)
    functions.push_back(
        plan_paths(*chosen[index], run ? std::optional(std::move(run->evidence[index])) : std::nullopt));

  PlanIndex by_id;
  for (const PathPlan& plan : functions) {
    const Function& function = *plan.function;
    by_id[function.id] = &plan;
    for (const PlannedPath& path : plan.paths) {
      if (path.state == PlannedPath::State::tried && path.test) ++tests[*path.test].paths_added;
    }
    if (!function.class_id.empty() || !function.short_name.starts_with("operator")) continue;
    for (const Variable& parameter : function.parameters)
      free_operators_.emplace(parameter.type.class_id, &function);
  }
  for (const Class& type : program.classes) classes.push_back(plan_class(type, by_id));
  if (chosen.size() != program.functions.size())
    std::erase_if(classes, [](const ClassPlan& plan) { return plan.functions.empty(); });
}

Totals TestPlan::totals_of(std::span<const PathPlan* const> plans) const {
  Totals sum{plans.size()};
  std::set<size_t> their_tests;
  for (const PathPlan* plan : plans) {
    sum.complexity += plan->function->graph.complexity();
    sum.statements += plan->function->statements;
    sum.covered += plan->count(PlannedPath::State::tried);
    sum.infeasible += plan->count(PlannedPath::State::infeasible);
    sum.uncounted += plan->count(PlannedPath::State::uncounted);
    sum.excused += static_cast<size_t>(std::ranges::count_if(plan->paths, &PlannedPath::is_excused));
    sum.open_handlers += plan->open_handlers.size();
    sum.conditions += plan->conditions.size();
    sum.conditions_shown +=
        static_cast<size_t>(std::ranges::count_if(plan->conditions, &PlannedCondition::is_shown));
    their_tests.insert(plan->evidence.tests.begin(), plan->evidence.tests.end());
  }
  std::set<std::pair<std::string, int>> bodies;
  for (const size_t index : their_tests) {
    if (tests[index].has_failed) ++sum.failures;
    if (bodies.insert(tests[index].body).second) sum.test_statements += tests[index].statements;
  }
  return sum;
}

Totals TestPlan::totals() const {
  std::vector<const PathPlan*> all;
  for (const PathPlan& plan : functions) all.push_back(&plan);
  Totals sum = totals_of(all);
  for (const UnreadCode& code : unread) sum.unread_lines += code.line_count;
  return sum;
}

std::vector<Suggestion> TestPlan::suggestions_for(const ClassPlan& plan) const {
  std::vector<const Function*> operators;
  for (auto [next, end] = free_operators_.equal_range(plan.type->id); next != end; ++next)
    operators.push_back(next->second);
  return suggest_for_class(*plan.type, operators);
}

std::vector<std::string_view> TestPlan::tests_that_add_nothing() const {
  std::vector<std::string_view> names;
  for (const PlannedTest& test : tests) {
    if (test.paths_added == 0) names.push_back(test.name);
  }
  return names;
}

std::vector<std::string_view> TestPlan::tests_that_failed() const {
  std::vector<std::string_view> names;
  for (const PlannedTest& test : tests) {
    if (test.has_failed) names.push_back(test.name);
  }
  return names;
}

}  // namespace manx::paths
