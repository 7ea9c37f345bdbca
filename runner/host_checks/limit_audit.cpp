#include "host_checks/limit_audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "image/measured_names.hpp"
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
  const bool is_slip = is_slip_for(lower_case(name), lower_case(meant));
  for (std::string* text : {&name, &meant}) std::erase_if(*text, [](char c) { return c < '0' || c > '9'; });
  return is_slip && name == meant;
}

bool covers_job(const Limit& limit, const Job& job) {
  const auto covers_step = [&](const Step& step) {
    return limit.covers(step.name) || covers_test(limit, *step.test);
  };
  return limit.covers(job.name()) ||
         (job.is_scenario() ? std::ranges::any_of(job.steps, covers_step) : covers_test(limit, *job.test));
}

// Null if no limit watches the job. A generated case has its test's.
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

void LimitAudit::add_image(const Image& image, const std::vector<std::string>& platforms, const Plan& plan) {
  if (uses_.empty()) return;
  std::unordered_set<std::string_view> names;
  for (const Test& test : image.tests()) {
    names.insert({test.name, without_type(test.base_name)});
    if (!suites_.contains(test.suite->name)) suites_.emplace(test.suite->name);
  }
  for (const Job& job : plan) {
    names.insert(job.name());
    if (!job.own_name.empty()) listed_.insert(job.own_name);
    for (const Step& step : job.steps) names.insert(step.name);
  }
  for (size_t index = 0; index < uses_.size(); ++index) {
    const Limit& limit = limits_.entries[index];
    if (std::ranges::none_of(platforms,
                             [&](const std::string& name) { return matches_board(limit.platform, name); }))
      continue;
    uses_[index].images.push_back(&image);
    uses_[index].covers_tests |= names.contains(limit.test);
    if (is_glob_or_tag(limit.test)) add_glob(index, image, plan);
  }
}

void LimitAudit::add_glob(size_t index, const Image& image, const Plan& plan) {
  const Limit& limit = limits_.entries[index];
  Use& use = uses_[index];
  std::unordered_set<const Test*> planned;
  std::unordered_set<std::string_view> covered;
  const auto note = [&](const Test* test) {
    planned.insert(test);
    covered.insert(test->base_name);
  };
  for (const Job& job : plan) {
    if (!covers_job(limit, job)) continue;
    if (!job.is_scenario()) note(job.test);
    for (const Step& step : job.steps) {
      if (limit.covers(job.name()) || limit.covers(step.name) || covers_test(limit, *step.test))
        note(step.test);
    }
    std::vector<size_t>& limits = watched_[&image][std::string(job.name())].limits;
    if (!limits.empty() && limits.back() == index) continue;
    limits.push_back(index);
    ++use.unproved;
  }
  for (const Test& test : image.tests()) {
    if (test.has_cases || planned.contains(&test) || !covers_test(limit, test)) continue;
    covered.insert(test.base_name);
    ++use.unproved;
  }
  if (covered.empty()) return;
  use.covers_tests = true;
  for (const Segment& segment : image.elf().constant_segments())
    use.is_in_image |= contains(segment.bytes, limit.name + '\0');
  for (const MeasuredName& measured : measured_names(image)) {
    if (measured.test != nullptr && !covered.contains(measured.test->base_name)) continue;
    use.may_be_measured |= !measured.name || measured.name == limit.name;
    use.is_in_a_test |= measured.test != nullptr && measured.name == limit.name;
    if (measured.name) use.offered.insert(*measured.name);
  }
}

void LimitAudit::add_scenario(std::string_view name) {
  for (size_t index = 0; index < uses_.size(); ++index) {
    if (!limits_.entries[index].covers(name)) continue;
    uses_[index].covers_tests = uses_[index].may_be_measured = true;
    ++uses_[index].unproved;
  }
}

// A test that is named without a glob fails if it does not measure.
bool LimitAudit::needs_measurement(size_t index) const {
  const Limit& limit = limits_.entries[index];
  return uses_[index].covers_tests && !uses_[index].images.empty() && is_glob_or_tag(limit.test) &&
         !limit.is_budget() && !limits_.is_elsewhere(limit.name);
}

InputError LimitAudit::no_test_for(size_t index) const {
  const Limit& limit = limits_.entries[index];
  Nearest nearest(limit.test);
  for (const std::string& suite : suites_) nearest.consider(suite + ".*");
  for (const std::string& name : listed_) nearest.consider(name);
  for (const Image* image : uses_[index].images) {
    for (const Test& test : image->tests()) nearest.consider(test.name);
  }
  const std::string suite = limit.test.substr(0, limit.test.find('.'));
  return {
      {limits_.file, limit.line},
      fmt::format("no test or scenario matches '{}', so its limit would check nothing", abridge(limit.test)),
      advice_on_limit(nearest, suites_.contains(suite) ? limit.test : suite)};
}

InputError LimitAudit::no_measurement_for(size_t index) const {
  const Limit& limit = limits_.entries[index];
  Nearest nearest(limit.name);
  for (const std::string& name : uses_[index].offered) {
    if (name != limit.name) nearest.consider(name);
  }
  return {{limits_.file, limit.line},
          fmt::format("no test under '{}' measures '{}', so its limit checks nothing", abridge(limit.test),
                      abridge(limit.name)),
          advice_on_limit(nearest, limit.name)};
}

void LimitAudit::refuse_idle() const {
  for (size_t index = 0; index < uses_.size(); ++index) {
    const Use& use = uses_[index];
    const std::string& heading = limits_.entries[index].test;
    const std::string suite = heading.substr(0, heading.find('.'));
    const bool may_lack =
        limits_.is_elsewhere(heading) || (!suites_.contains(suite) && limits_.is_elsewhere(suite));
    if (!use.images.empty() && !use.covers_tests && !may_lack) throw no_test_for(index);
    if (needs_measurement(index) && !use.may_be_measured) throw no_measurement_for(index);
  }
}

bool LimitAudit::needs_run_of(const Image& image, const Job& job) const {
  const Watched* watched = find_watched(watched_, image, job.name());
  return watched != nullptr && std::ranges::any_of(watched->limits, [&](size_t index) {
           return needs_measurement(index) && !uses_[index].is_in_a_test;
         });
}

void LimitAudit::note_shard(const Image& image, const Plan& plan, unsigned shard, unsigned count) {
  if (count == 1 || !watched_.contains(&image)) return;
  std::unordered_set<const Watched*> others;
  for (const Job& job : plan) others.insert(find_watched(watched_, image, job.name()));
  for (size_t index = shard - 1; index < plan.size(); index += count)
    others.erase(find_watched(watched_, image, plan[index].name()));
  others.erase(nullptr);
  // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): it only counts
  for (const Watched* watched : others) {
    for (const size_t index : watched->limits) ++uses_[index].in_other_shards;
  }
}

void LimitAudit::take_result(const Image& image, const Result& result) {
  Watched* watched = find_watched(watched_, image, result.test);
  if (watched == nullptr) return;
  const bool is_first_pass = result.verdict == Verdict::pass && !std::exchange(watched->has_passed, true);
  for (const size_t index : watched->limits) {
    Use& use = uses_[index];
    if (is_first_pass) --use.unproved;
    for (const Measurement& measurement : result.measurements) {
      use.was_measured |= measurement.name == limits_.entries[index].name;
      use.met_its_like |= !measurement.low && !measurement.high &&
                          is_misspelling(limits_.entries[index].name, measurement.name);
      use.offered.insert(measurement.name);
    }
  }
}

std::vector<InputError> LimitAudit::unmet() const {
  std::vector<InputError> errors;
  for (size_t index = 0; index < uses_.size(); ++index) {
    const Use& use = uses_[index];
    const bool is_sure = use.unproved == 0 || (use.met_its_like && !use.is_in_image);
    if (needs_measurement(index) && !use.was_measured && is_sure) errors.push_back(no_measurement_for(index));
  }
  return errors;
}

std::vector<std::string> LimitAudit::unmet_in_shard() const {
  std::vector<std::string> errors;
  for (size_t index = 0; index < uses_.size(); ++index) {
    const Use& use = uses_[index];
    if (needs_measurement(index) && !use.was_measured && use.unproved != 0 &&
        use.unproved == use.in_other_shards)
      errors.emplace_back(no_measurement_for(index).what());
  }
  return errors;
}

}  // namespace manx
