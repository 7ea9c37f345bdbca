#include "host_checks/measurements.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include <algorithm>
#include "format/values.hpp"
#include "plan/pattern.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

// A 32-bit counter at 600 MHz goes round in 7.1 s.
constexpr Duration longest_count_of_cycles = std::chrono::seconds(7);

std::optional<double> figure_of(const Value& value) {
  // 0.1f is to be 0.1, and not 0.10000000149.
  if (value.kind == MANX_KIND_FLOAT)
    return std::strtod(fmt::format("{}", static_cast<float>(real_of(value))).c_str(), nullptr);
  return is_real(value) || is_integer(value) ? std::optional(static_cast<double>(real_of(value)))
                                             : std::nullopt;
}

bool is_within(double value, std::optional<double> low, std::optional<double> high) {
  return value >= low.value_or(-HUGE_VAL) && value <= high.value_or(HUGE_VAL);
}

}  // namespace

Measurer::Measurer(const PlatformLimits& limits, const EarlierValues& earlier, bool is_on_pc,
                   Findings& findings)
    : file_(limits), earlier_(earlier), is_on_pc_(is_on_pc), findings_(findings) {
  const Job& job = findings.job();
  if (!job.is_scenario()) limits_.push_back(limits.of_test(job.name(), without_type(job.test->base_name)));
  if (!job.is_scenario()) return;
  limits_.emplace_back();
  for (const Step& step : job.steps)
    limits_.push_back(limits.of_test(step.name, step.test->base_name, job.name()));
  // What is measured outside the steps is held to the limits that they all share, or else to the scenario's.
  for (const Limit* limit : limits_[1]) {
    const auto has_it = [&](const std::vector<const Limit*>& some) {
      return std::ranges::count(some, limit) != 0;
    };
    if (std::all_of(limits_.begin() + 1, limits_.end(), has_it)) limits_[0].push_back(limit);
  }
  std::ranges::copy(limits.of_test(job.name(), job.name()), std::back_inserter(limits_[0]));
}

// Each string comes after its address.
void Measurer::take_measure(const CheckEvent& event) {
  const bool is_whole = event.values.size() == 5 && event.values[1].kind == MANX_KIND_STRING;
  const std::optional<double> value = is_whole ? figure_of(event.values[2]) : std::nullopt;
  if (!value) return findings_.fail(&event, {"MEASURE takes a name, a number and a unit"});
  add(&event, {printable(text_at(event, 1)), *value, printable(text_at(event, 4))});
}

void Measurer::take_bench(const CheckEvent& event) {
  if (event.values.size() == 1) return open_benches_.push_back(&event);
  // One that a jump left open is passed over.
  const auto opening =
      std::ranges::find(open_benches_.rbegin(), open_benches_.rend(), event.site, &CheckEvent::site);
  if (opening == open_benches_.rend()) return;
  const CheckEvent& start = **opening;
  open_benches_.erase(std::next(opening).base());

  const std::string name = printable(text_at(start, 0));
  const uint64_t count = number_at(event, 0);
  const bool is_of_cycles = number_at(event, 2) == 0 && !is_on_pc_;
  if (is_of_cycles && count == 0)
    return findings_.doubt(fmt::format("BENCH '{}' found no counter that runs: define manx_cycles", name));
  if (is_of_cycles && event.time - start.time > longest_count_of_cycles) {
    return findings_.doubt(
        fmt::format("BENCH '{}' took over {}, so the counter may have gone round: shorten it", name,
                    format_duration(longest_count_of_cycles)));
  }
  add(&event, {name, static_cast<double>(count - std::min(count, number_at(event, 1))),
               is_on_pc_      ? "ns"
               : is_of_cycles ? "cycles"
                              : "instructions"});
}

bool Measurer::hold_to_limits(const CheckEvent* event, const Limit& limit, Measurement& measurement) {
  const bool has_other_unit = !limit.unit.empty() && limit.unit != measurement.unit;
  // A report would show limits of another unit as if they were in this one.
  if (!has_other_unit) {
    measurement.low = limit.low;
    measurement.high = limit.high;
    if (is_within(measurement.value, limit.low, limit.high)) return true;
  }
  const std::string range = describe_limits({.low = limit.low, .high = limit.high});
  findings_.fail(event, {fmt::format("measurement '{}' is {}", measurement.name,
                                     has_other_unit ? "not in " + limit.unit : "outside its limits"),
                         describe_value(measurement),
                         {},
                         {{"limits", fmt::format("{} ({}:{})", range, file_.file(), limit.line)}}});
  return false;
}

void Measurer::hold_to_drift(const CheckEvent* event, const Limit& limit, const Drift& drift,
                             Measurement& measurement) {
  if (earlier_.this_run == 0) return;
  auto found = earlier_.series.find({std::string(findings_.job().name()), measurement.name});
  if (found == earlier_.series.end()) found = earlier_.series.find({"", measurement.name});
  if (found == earlier_.series.end()) {
    lacks_baseline_ = true;
    return;
  }
  // There is no range in the one run in which since_run accepts a change.
  for (const DriftRange& range : drift_ranges(drift, earlier_.this_run, found->second)) {
    const bool has_other_unit = range.unit != measurement.unit;
    if (!has_other_unit) {
      if (range.low) measurement.low = std::max(*range.low, measurement.low.value_or(-HUGE_VAL));
      if (range.high) measurement.high = std::min(*range.high, measurement.high.value_or(HUGE_VAL));
      if (is_within(measurement.value, range.low, range.high)) continue;
    }
    return findings_.fail(
        event, {fmt::format("measurement '{}' {}", measurement.name,
                            has_other_unit ? fmt::format("was in '{}' in earlier runs", range.unit)
                                           : "has drifted from earlier runs"),
                describe_value(measurement),
                {},
                {{"limits", fmt::format("{}, from the median of {} ({}:{})",
                                        describe_limits({.low = range.low, .high = range.high}), range.runs,
                                        file_.file(), limit.line)},
                 {"next", fmt::format("if the change is meant, give the limit since_run = {}",
                                      found->second[0].run + 1)}}});
  }
}

void Measurer::add(const CheckEvent* event, Measurement measurement) {
  const std::string& name = measurement.name;
  if (!std::isfinite(measurement.value))
    return findings_.fail(event, {fmt::format("measurement '{}' is {}", name, measurement.value)});
  const std::vector<const Limit*>& limits =
      limits_[event != nullptr && event->step < limits_.size() ? event->step : 0];
  if (const auto found = std::ranges::find(limits, name, &Limit::name); found != limits.end()) {
    const Limit& limit = **found;
    if (hold_to_limits(event, limit, measurement) && limit.drift)
      hold_to_drift(event, limit, *limit.drift, measurement);
  }
  findings_.result().measurements.push_back(std::move(measurement));
}

void Measurer::miss_the_rest() {
  if (findings_.result().verdict != Verdict::pass || findings_.job().only_closes) return;
  std::set<const Limit*> all;
  for (const std::vector<const Limit*>& some : limits_) all.insert(some.begin(), some.end());
  const std::vector<Measurement>& made = findings_.result().measurements;
  for (const Limit* limit : all) {
    // LimitAudit sees to a glob, under which only some of the tests need to measure.
    if (is_glob_or_tag(limit->test)) continue;
    if (limit->is_budget() && std::ranges::count(limits_[0], limit) == 0) {
      findings_.fail(nullptr,
                     {fmt::format("{}:{} limits the {} of one step, but only a whole scenario's is measured",
                                  file_.file(), limit->line, limit->name),
                      {},
                      {},
                      {{"next", "name the scenario in the heading"}}});
    }
    // A test that allocates nothing says nothing of the heap, and one that ends in a fault of the stack.
    if (limit->is_budget() || std::ranges::count(made, limit->name, &Measurement::name) != 0) continue;
    Nearest nearest(limit->name);
    for (const Measurement& measurement : made) nearest.consider(measurement.name);
    findings_.fail(nullptr, {fmt::format("the test did not measure '{}', which {}:{} limits", limit->name,
                                         file_.file(), limit->line),
                             {},
                             {},
                             {{"next", nearest.advice("measure it, or remove the limit")}}});
  }
}

}  // namespace manx
