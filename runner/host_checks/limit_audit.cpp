#include "host_checks/limit_audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "image/measured_names.hpp"
#include "plan/board_names.hpp"
#include "plan/pattern.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"

namespace manx {
namespace {

bool covers_test(const Limit& limit, const Test& test) {
  return limit.covers(test.name) || limit.covers(without_type(test.base_name));
}

// Another digit makes another name, as in channel2.
bool is_misspelling(std::string name, std::string meant) {
  const bool is_typo = is_slip_for(lower_case(name), lower_case(meant));
  for (std::string* text : {&name, &meant}) std::erase_if(*text, [](char c) { return c < '0' || c > '9'; });
  return is_typo && name == meant;
}

bool is_story_step(const Test& test) { return test.image->sentences().contains(test.name); }

bool takes_arguments(const Test& test) {
  return test.kind == TestKind::with_parameters && !test.parameters->empty();
}

// Null if no glob matches the job. A generated case has its test's entry.
template <class ByImage>
auto* find_watched(ByImage& watched, const Image& image, std::string_view name) {
  const auto jobs = watched.find(&image);
  decltype(&jobs->second.begin()->second) found = nullptr;
  if (jobs == watched.end()) return found;
  auto job = jobs->second.find(std::string(name));
  if (job == jobs->second.end()) job = jobs->second.find(std::string(name.substr(0, name.find('('))));
  return job == jobs->second.end() ? found : &job->second;
}

}  // namespace

LimitAudit::LimitAudit(Limits limits) : limits_(std::move(limits)), usages_(limits_.entries.size()) {
  for (size_t index = 0; index < usages_.size(); ++index) {
    const std::string& heading = limits_.entries[index].test;
    (is_glob_or_tag(heading) ? globs_ : by_heading_[heading]).push_back(index);
  }
}

void LimitAudit::add_image(const Image& image, const std::vector<std::string>& platforms, const Plan& plan) {
  if (usages_.empty()) return;
  for (size_t index = 0; index < usages_.size(); ++index) {
    const Limit& limit = limits_.entries[index];
    if (std::ranges::none_of(platforms,
                             [&](const std::string& name) { return matches_board(limit.platform, name); }))
      continue;
    usages_[index].images.push_back(&image);
    if (!is_glob_or_tag(limit.test)) continue;
    for (const Segment& segment : image.elf().constant_segments())
      usages_[index].name_is_in_image |= contains(segment.bytes, limit.name + '\0');
  }
  for (const MeasuredName& site : measured_names(image))
    names_by_test_[&image][site.test != nullptr ? site.test->base_name : ""].insert(site.name.value_or(""));

  using enum Item::State;
  const auto runs_here = [&](const Test* test) {
    return std::ranges::any_of(platforms, [&](const std::string& name) { return runs_on(*test, name); });
  };
  std::unordered_set<const Test*> in_plan;
  bool is_story_run = false;
  for (const Job& job : plan) {
    if (!job.own_name.empty()) listed_.insert(job.own_name);
    is_story_run |= is_story_step(*job.test);
    const bool lacks_arguments = takes_arguments(*job.test) && job.own_name.empty() && !job.will_be_generated;
    const bool runs = runs_here(job.test) && std::ranges::all_of(job.steps, runs_here, &Step::test);
    const Item::State state = lacks_arguments ? no_arguments : runs ? planned : other_board;
    in_plan.insert(job.test);
    if (!job.is_scenario()) add_item({job.test, job.name(), state, job.name()}, "");
    for (const Step& step : job.steps) {
      in_plan.insert(step.test);
      add_item({step.test, step.name, state, job.name()}, job.name());
    }
  }
  for (const Test& test : image.tests()) {
    if (!suites_.contains(test.suite->name)) suites_.emplace(test.suite->name);
    if (test.has_cases || in_plan.contains(&test)) continue;
    // `manx run` and `manx story run` each audit their own kind of test.
    const Item::State state = is_story_step(test) != is_story_run ? left_out
                              : test.kind == TestKind::step       ? no_scenario
                              : takes_arguments(test)             ? no_arguments
                                                                  : left_out;
    add_item({&test, test.name, state}, "");
  }
}

void LimitAudit::add_scenario(std::string_view name) {
  const bool is_first = !std::exchange(has_filtered_scenario_, true);
  for (size_t index = 0; index < usages_.size(); ++index) {
    const Limit& limit = limits_.entries[index];
    Usage& usage = usages_[index];
    if (usage.matches_filtered_scenario) continue;
    usage.matches_filtered_scenario = limit.covers(name);
    if (!usage.matches_filtered_scenario && !is_first) continue;
    for (const Image* image : usage.images) {
      for (const Test& test : image->tests()) {
        if (test.kind == TestKind::step && (usage.matches_filtered_scenario || covers_test(limit, test)))
          add_match(index, {&test, test.name});
      }
    }
  }
}

void LimitAudit::add_role(const Job& role) {
  const auto state = role.skip == Job::Skip::no ? Item::State::planned : Item::State::left_out;
  for (const Step& step : role.steps) add_item({step.test, step.name, state, role.name()}, "");
}

void LimitAudit::add_item(const Item& item, std::string_view scenario) {
  for (const std::string_view name :
       {item.name, item.test->name, without_type(item.test->base_name), scenario}) {
    const auto found = by_heading_.find(name);
    if (found == by_heading_.end()) continue;
    for (const size_t index : found->second) add_match(index, item);
  }
  for (const size_t index : globs_) {
    const Limit& limit = limits_.entries[index];
    if (limit.covers(item.name) || covers_test(limit, *item.test) ||
        (!scenario.empty() && limit.covers(scenario)))
      add_match(index, item);
  }
}

void LimitAudit::add_match(size_t index, const Item& item) {
  using enum Item::State;
  const Limit& limit = limits_.entries[index];
  Usage& usage = usages_[index];
  const Test& test = *item.test;
  if (std::ranges::count(usage.images, test.image) == 0) return;
  auto& names_by_test = names_by_test_[test.image];
  bool is_candidate = false;
  for (const std::string_view owner : {test.base_name, std::string_view()}) {
    const auto names = names_by_test.find(owner);
    if (names == names_by_test.end()) continue;
    is_candidate |= names->second.contains(limit.name) || names->second.contains("");
    if (!owner.empty() || !usage.matches_test)
      usage.literals.insert(names->second.begin(), names->second.end());
  }

  // Under a glob of platforms, a test for another board may meet the limit there.
  const bool cannot_run = item.state == no_arguments || item.state == no_scenario ||
                          (item.state == other_board && !is_glob_or_tag(limit.platform));
  if (cannot_run && !limits_.is_elsewhere(limit.test) && !limits_.is_elsewhere(test.base_name) &&
      !limits_.is_elsewhere(test.suite->name)) {
    if (usage.unrunnable_is_candidate) return;
    usage.unrunnable = {.test = &test, .state = item.state};
    usage.unrunnable_is_candidate = is_candidate;
    return;
  }
  usage.matches_test = true;
  usage.has_candidate |= is_candidate;
  if (item.state != planned) {
    (item.state == other_board ? usage.has_skipped_candidate : usage.has_left_out_candidate) |= is_candidate;
  } else if (is_glob_or_tag(limit.test)) {
    bool& job_is_candidate = watched_[test.image][std::string(item.job)].is_candidate[index];
    if (is_candidate && !std::exchange(job_is_candidate, true)) ++usage.pending;
  }
}

// A test that is named without a glob fails if it does not measure, so only a glob needs the audit.
bool LimitAudit::needs_measurement(size_t index) const {
  const Limit& limit = limits_.entries[index];
  return usages_[index].matches_test && is_glob_or_tag(limit.test) && !limit.is_budget() &&
         !limits_.is_elsewhere(limit.name);
}

// Whether the limit is unmet, if its pending candidates do not meet it either.
bool LimitAudit::lacks_measurement(size_t index) const {
  const Usage& usage = usages_[index];
  if (!needs_measurement(index) || usage.measured.contains(limits_.entries[index].name)) return false;
  // A skipped test may be the one that measures it, unless other tests show which names are made at run time.
  const bool saw_run_time_name = std::ranges::any_of(usage.measured, [&](const std::string& name) {
    return !usage.literals.contains(name) && !is_budget_name(name);
  });
  return !usage.has_left_out_candidate &&
         (!usage.has_skipped_candidate || (saw_run_time_name && !usage.name_is_in_image));
}

InputError LimitAudit::no_test_error(size_t index) const {
  const Limit& limit = limits_.entries[index];
  Nearest nearest(limit.test);
  for (const std::string& suite : suites_) nearest.consider(suite + ".*");
  for (const std::string& name : listed_) nearest.consider(name);
  for (const Image* image : usages_[index].images) {
    for (const Test& test : image->tests()) nearest.consider(test.name);
  }
  const std::string suite = limit.test.substr(0, limit.test.find('.'));
  return {
      {limits_.file, limit.line},
      fmt::format("no test or scenario matches '{}', so its limit would check nothing", abridge(limit.test)),
      advice_on_limit(nearest.advice("remove it."), suites_.contains(suite) ? limit.test : suite)};
}

InputError LimitAudit::unrunnable_error(size_t index) const {
  const Limit& limit = limits_.entries[index];
  const Item& item = usages_[index].unrunnable;
  const auto [cause, next] =
      item.state == Item::State::no_scenario ? std::pair("is a step in no scenario", "put it in one.")
      : item.state == Item::State::no_arguments
          ? std::pair("has no arguments to run with", "add a CASE, a list entry or a table.")
          : std::pair("does not run on this platform", "correct the heading, or the on= option.");
  return {{limits_.file, limit.line},
          fmt::format("{} {}, so the limit of '{}' would check nothing", item.test->base_name, cause,
                      abridge(limit.name)),
          advice_on_limit(next, item.test->base_name)};
}

InputError LimitAudit::no_measurement_error(size_t index) const {
  const Limit& limit = limits_.entries[index];
  const Usage& usage = usages_[index];
  Nearest nearest(limit.name);
  for (const auto* names : {&usage.literals, &usage.measured}) {
    for (const std::string& name : *names) {
      if (!name.empty() && name != limit.name) nearest.consider(name);
    }
  }
  return {{limits_.file, limit.line},
          fmt::format("no test under '{}' measures '{}', so its limit checks nothing", abridge(limit.test),
                      abridge(limit.name)),
          advice_on_limit(usage.literals.contains(limit.name) ? "see why they do not reach its MEASURE."
                                                              : nearest.advice("remove it."),
                          limit.name)};
}

void LimitAudit::refuse_idle() const {
  for (size_t index = 0; index < usages_.size(); ++index) {
    const Usage& usage = usages_[index];
    const Limit& limit = limits_.entries[index];
    const std::string suite = limit.test.substr(0, limit.test.find('.'));
    const bool may_be_absent =
        limits_.is_elsewhere(limit.test) || (!suites_.contains(suite) && limits_.is_elsewhere(suite));
    if (!usage.images.empty() && !usage.matches_test && !usage.matches_filtered_scenario && !may_be_absent)
      throw usage.unrunnable.test != nullptr ? unrunnable_error(index) : no_test_error(index);
    if (needs_measurement(index) && !usage.has_candidate)
      throw usage.unrunnable_is_candidate ? unrunnable_error(index) : no_measurement_error(index);
  }
}

bool LimitAudit::needs_run_of(const Image& image, const Job& job) const {
  const WatchedJob* watched = find_watched(watched_, image, job.name());
  return watched != nullptr && std::ranges::any_of(watched->is_candidate, [&](const auto& entry) {
           const Usage& usage = usages_[entry.first];
           return entry.second && needs_measurement(entry.first) && usage.pending > 1 &&
                  !usage.has_left_out_candidate;
         });
}

void LimitAudit::note_shard(const Image& image, const Plan& plan, unsigned shard, unsigned count) {
  if (count == 1 || !watched_.contains(&image)) return;
  std::unordered_set<const WatchedJob*> others;
  for (const Job& job : plan) others.insert(find_watched(watched_, image, job.name()));
  for (size_t index = shard - 1; index < plan.size(); index += count)
    others.erase(find_watched(watched_, image, plan[index].name()));
  others.erase(nullptr);
  // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): it only counts
  for (const WatchedJob* watched : others) {
    for (const auto& [index, is_candidate] : watched->is_candidate)
      usages_[index].in_other_shards += is_candidate ? 1 : 0;
  }
}

void LimitAudit::take_result(const Image& image, const Result& result) {
  WatchedJob* watched = find_watched(watched_, image, result.test);
  if (watched == nullptr) return;
  const bool is_skip = result.verdict == Verdict::skip;
  const bool ends = (result.verdict == Verdict::pass || is_skip) && !std::exchange(watched->has_ended, true);
  for (const auto& [index, is_candidate] : watched->is_candidate) {
    Usage& usage = usages_[index];
    if (ends && is_candidate) --usage.pending;
    usage.has_skipped_candidate |= is_skip && is_candidate;
    for (const Measurement& measurement : result.measurements) {
      usage.saw_similar_name |= !measurement.low && !measurement.high &&
                                is_misspelling(limits_.entries[index].name, measurement.name);
      usage.measured.insert(measurement.name);
    }
  }
}

std::vector<InputError> LimitAudit::unmet() const {
  std::vector<InputError> errors;
  for (size_t index = 0; index < usages_.size(); ++index) {
    const Usage& usage = usages_[index];
    const bool is_misspelt = usage.saw_similar_name && !usage.name_is_in_image && needs_measurement(index) &&
                             !usage.measured.contains(limits_.entries[index].name);
    if (is_misspelt || (usage.pending == 0 && lacks_measurement(index)))
      errors.push_back(no_measurement_error(index));
  }
  return errors;
}

std::vector<std::string> LimitAudit::unmet_in_shard() const {
  std::vector<std::string> errors;
  for (size_t index = 0; index < usages_.size(); ++index) {
    const Usage& usage = usages_[index];
    if (usage.pending != 0 && usage.pending == usage.in_other_shards && lacks_measurement(index))
      errors.emplace_back(no_measurement_error(index).what());
  }
  return errors;
}

}  // namespace manx
