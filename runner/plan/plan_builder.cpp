#include "plan/plan_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "plan/board_names.hpp"
#include "plan/pattern.hpp"
#include "support/text.hpp"

namespace manx {

InputError cannot_run_alone(const Test& test, Place place) {
  if (test.kind == TestKind::step) {
    return {place, fmt::format("{} is a STEP, which runs only inside a scenario", test.name),
            "put it between 'scenario \"name\"' and 'end' in a test list"};
  }
  return {place, fmt::format("{} needs arguments, and has no CASE", signature(test)),
          "give them in a test list or with --table, add a CASE, or use --generate"};
}

void PlanBuilder::add(Job job) {
  if (plan_.size() == max_jobs) {
    throw InputError({}, fmt::format("the plan is over the limit of {} tests", max_jobs),
                     "split it into several runs");
  }
  const auto step_runs = [&](const Step& step) { return runs_on(*step.test, board_); };
  if (!runs_on(*job.test, board_) || !std::ranges::all_of(job.steps, step_runs))
    job.skip = Job::Skip::other_board;
  planned_[static_cast<size_t>(job.test - image_.tests().data())] = true;
  plan_.push_back(std::move(job));
}

void PlanBuilder::add_by_default(const Test& test) {
  if (test.kind == TestKind::step || add_table_rows(test) || test.has_cases) return;
  if (test.kind == TestKind::case_of_test) check_case(test);
  const bool lacks_arguments = test.kind == TestKind::with_parameters && !test.parameters->empty();
  Job job = job_for(test);
  if (lacks_arguments && std::ranges::count(*test.parameters, MANX_KIND_OTHER, &Parameter::kind) != 0) {
    throw InputError(test.place(),
                     fmt::format("nothing can run {}: only a CASE can give such arguments", signature(test)),
                     "add a CASE");
  }
  if (lacks_arguments) job.skip = Job::Skip::no_arguments;
  job.will_be_generated = lacks_arguments && generates_;
  add(std::move(job));
}

void PlanBuilder::add_all_tests() {
  plan_.reserve(image_.tests().size());
  for (const Test& test : image_.tests()) add_by_default(test);
}

// A glob or a tag adds only what is not yet in the plan, so that "this one first, then the rest" works.
bool PlanBuilder::add_matching(const std::string& pattern) {
  bool matched = false;
  for (size_t index = 0; index < planned_.size(); ++index) {
    const Test& test = image_.tests()[index];
    if (test.kind == TestKind::step || !matches(pattern, test)) continue;
    matched = true;
    if (!planned_[index]) add_by_default(test);
  }
  return matched;
}

const Test* PlanBuilder::find(std::string_view name) {
  if (const Test* test = image_.find(name)) return test;
  if (by_lower_case_.empty()) {
    for (const Test& test : image_.tests()) {
      const auto [entry, is_new] = by_lower_case_.emplace(lower_case(test.base_name), &test);
      if (!is_new && entry->second != nullptr && entry->second->base_name != test.base_name)
        entry->second = nullptr;
    }
  }
  const auto found = by_lower_case_.find(lower_case(name));
  return found == by_lower_case_.end() || found->second == nullptr ? nullptr
                                                                   : image_.find(found->second->base_name);
}

Job PlanBuilder::job_with(const Test& test, std::span<const Argument> arguments, Place place) const {
  Step call = bind_arguments(test, arguments, image_.elf().word_bytes(), place);
  return {.test = &test, .own_name = std::move(call.name), .arguments = std::move(call.arguments)};
}

bool PlanBuilder::add_rows_of(std::string_view name) {
  if (const Test* row = image_.find(name); row != nullptr && !row->has_cases) {
    add_by_default(*row);
    return true;
  }
  if (rows_.empty()) {
    for (const Test& test : image_.tests()) {
      const std::string_view shortest = without_type(test.base_name);
      if (test.name.size() != shortest.size()) rows_[shortest].push_back(&test);
    }
    rows_.try_emplace("");
  }
  const auto rows = rows_.find(name);
  if (rows == rows_.end()) return false;
  for (const Test* row : rows->second) add_by_default(*row);
  return !rows->second.empty();
}

bool PlanBuilder::add_named(const ListEntry& entry, Place place) {
  const Test* test = find(entry.name);
  // The rows of Unity's TEST_CASE, and the types of a typed test, have no test behind them.
  if (test == nullptr) return add_rows_of(entry.full_name());
  if (test->kind == TestKind::step) throw cannot_run_alone(*test, place);
  if (!entry.arguments.empty()) {
    // A CASE may hold expressions that only the compiler can read.
    const bool by_position = std::ranges::all_of(entry.arguments, &std::string::empty, &Argument::name);
    if (const Test* same_case = by_position && test->has_cases ? image_.find(entry.full_name()) : nullptr) {
      add_by_default(*same_case);
    } else {
      add(job_with(*test, entry.arguments, place));
    }
  } else if (add_table_rows(*test) || test->has_cases) {
    if (test->has_cases) add_rows_of(test->name);
  } else if (test->kind == TestKind::with_parameters && !test->parameters->empty() && !generates_) {
    throw cannot_run_alone(*test, place);
  } else {
    add_by_default(*test);
  }
  return true;
}

bool PlanBuilder::add_scenario(const ListEntry& entry, std::string_view file) {
  Job job{.own_name = entry.name, .steps_crc = entry.steps_crc(), .tags = entry.tags};
  const ListEntry* missing = nullptr;
  for (const ListEntry& step : entry.steps) {
    const Place place{file, step.line};
    if (step.kind != ListEntry::Kind::run || is_glob_or_tag(step.name)) {
      throw InputError(place, "a scenario cannot hold a glob, a tag or an exclusion",
                       "name one STEP on each line");
    }
    const Test* test = find(step.name);
    if (test == nullptr) {
      if (missing == nullptr) missing = &step;
      continue;
    }
    if (job.test == nullptr) job.test = test;
    if (test->suite != job.test->suite) {
      throw InputError(place,
                       fmt::format("{} is not in suite {}, as the scenario's first step is", test->name,
                                   job.test->suite->name),
                       "take all steps from one suite, since they share its SETUP");
    }
    job.steps.push_back(bind_arguments(*test, step.arguments, image_.elf().word_bytes(), place));
  }
  if (missing == nullptr) add(std::move(job));
  return missing == nullptr;
}

bool PlanBuilder::add_entry(const ListEntry& entry, std::string_view file) {
  const Place place{file, entry.line};
  if (entry.kind == ListEntry::Kind::scenario) return add_scenario(entry, file);
  if (!is_glob_or_tag(entry.name) || (entry.name.ends_with('>') && image_.find(entry.name) != nullptr))
    return add_named(entry, place);
  if (!entry.arguments.empty()) {
    throw InputError(place,
                     fmt::format("'{}' is a glob or a tag, so it takes no arguments", abridge(entry.name)),
                     "write one entry on each line");
  }
  return add_matching(entry.name);
}

bool PlanBuilder::add_table(std::string_view test_name, std::string_view text, std::string_view file) {
  const Test* test = find(test_name);
  if (test == nullptr) return false;
  if (test->kind == TestKind::step) throw cannot_run_alone(*test, {file});
  if (test->kind != TestKind::with_parameters || test->parameters->empty()) {
    throw InputError({file}, fmt::format("{} takes no arguments", test->name),
                     "name a test that TEST_WITH defines");
  }
  for (const TableRow& row : parse_table(text, file, *test))
    tables_[test].rows.push_back(job_with(*test, row.arguments, {file, row.line}));
  return true;
}

bool PlanBuilder::add_table_rows(const Test& test) {
  const auto found = tables_.find(&test);
  if (found == tables_.end()) return false;
  found->second.is_planned = true;
  for (const Job& row : found->second.rows) add(row);
  return true;
}

void PlanBuilder::add_other_table_rows() {
  for (const auto& [test, table] : tables_) {
    if (!table.is_planned) add_table_rows(*test);
  }
}

}  // namespace manx
