// reports.hpp: the forms in which a test plan is given.
#pragma once
#include "tools/paths/design/test_plan.hpp"

namespace manx::paths {

// After a run it has only the paths that are left, unless it `is_verbose`. That also adds the suggestions.
std::string terminal_text(const TestPlan& plan, bool is_verbose);

std::string json_text(const TestPlan& plan);

// One HTML page. Call it while the program has one thread.
std::string plan_page(const TestPlan& plan);

// The edge of branch N gets the class bN, and `taken` or `untaken` if the tests have run.
std::string flow_diagram(const PathPlan& plan, bool is_measured);

// Skipped Manx tests, for the file at `path`. Those of C functions compile as C and as C++.
std::string skeleton_text(const TestPlan& plan, const std::string& path);

// ---- What the reports word alike.

// "throws Full", "by led.on", or a mark's reason. Often empty.
std::string remark_on(const PlannedPath& path, const PathPlan& function, const TestPlan& plan);

// "as in led.on, but with line 5 false; try level = 3". Often empty.
std::string hint_on(const PlannedPath& path, const PathPlan& function, const TestPlan& plan);

// "`a` true, `b` false", without the conditions that are not evaluated.
std::string values_text(const Predicate& predicate, const Evaluation& evaluation);

// One for each evaluation of the pair, with its test or the word that it is missing.
std::vector<std::string> pair_lines(const PlannedCondition& condition, const TestPlan& plan);

// Why less may be counted of a function than its tests did. Often empty.
std::string caveat_on(const PathPlan& function, const TestPlan& plan);

// "5 of 6 paths taken, 1 infeasible"
std::string score_of(const Totals& totals);

// "5 of 6 conditions shown"
std::string mcdc_score_of(const Totals& totals);

// The kind of MC/DC, and its score.
std::string mcdc_summary_of(const TestPlan& plan);

// "3 functions, complexity 6, 20 statements", and after a run its score.
std::string summary_of(const TestPlan& plan);

// "tried" or "untried", or "handler" if no tests were run.
const char* state_of(const Handler& handler, const PathPlan& function, const TestPlan& plan);
bool is_entered(const Handler& handler, const PathPlan& function);
std::string handler_text(const Handler& handler);

std::string unread_text(const UnreadCode& code);

std::string shown_file(const std::string& path);

}  // namespace manx::paths
