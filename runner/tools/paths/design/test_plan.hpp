// test_plan.hpp: all that `manx paths` has found, which each of its reports tells in its own way.
#pragma once
#include "tools/paths/design/class_plan.hpp"
#include "tools/paths/design/suggestion.hpp"
#include "tools/paths/probes/test_run.hpp"

namespace manx::paths {

struct Totals {
  size_t functions = 0;
  size_t complexity = 0;
  size_t statements = 0;
  size_t covered = 0;
  size_t infeasible = 0;
  size_t excused = 0;  // those infeasible ones that do not count
  size_t uncounted = 0;
  size_t conditions = 0;
  size_t conditions_shown = 0;
  size_t test_statements = 0;  // of the tests that enter any of the functions
  size_t failures = 0;
  size_t open_handlers = 0;
  size_t unread_lines = 0;

  // What the two gates ask for.
  [[nodiscard]] size_t feasible() const { return complexity - excused + open_handlers + unread_lines; }
  [[nodiscard]] size_t conditions_to_show() const { return conditions + unread_lines; }
  [[nodiscard]] size_t missing() const { return feasible() - covered + conditions - conditions_shown; }
  // These are rounded down to a tenth.
  [[nodiscard]] double percent() const;
  [[nodiscard]] double mcdc_percent() const;
};

struct PlannedTest {
  std::string name;
  std::pair<std::string, int> body;  // its file and line
  bool has_failed = false;
  size_t statements = 0;
  size_t paths_added = 0;  // to those of the tests before it
};

class TestPlan {
 public:
  // `chosen` are some of the program's functions, or all. `test_code` has those of the tests' own files.
  TestPlan(const Program& program, std::span<const Function* const> chosen, std::optional<TestRun> run,
           const Program& test_code);
  TestPlan(const TestPlan&) = delete;

  [[nodiscard]] Totals totals_of(std::span<const PathPlan* const> plans) const;
  [[nodiscard]] Totals totals() const;
  [[nodiscard]] std::vector<Suggestion> suggestions_for(const ClassPlan& plan) const;
  [[nodiscard]] std::vector<std::string_view> tests_that_add_nothing() const;
  [[nodiscard]] std::vector<std::string_view> tests_that_failed() const;

  bool is_measured;
  std::vector<PlannedTest> tests;
  std::vector<PathPlan> functions;
  std::vector<ClassPlan> classes;
  std::vector<UnreadCode> unread;

 private:
  std::multimap<std::string_view, const Function*> free_operators_;  // by the classes that they take
};

}  // namespace manx::paths
