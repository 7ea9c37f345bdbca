#include "tools/mutate/trial/reach.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "report/result_text.hpp"
#include "support/bytes.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"

namespace manx::mutate {
namespace {

class ReachRecorder {
 public:
  ReachRecorder(TestedImage& image, size_t mutant_count, Duration time_limit)
      : image_(image), bit_bytes_(mutant_count / 8 + 1), time_limit_(time_limit) {
    reach.tests.resize(image.plan().size());
    for (size_t place = 0; place < image.plan().size(); ++place)
      places_.emplace(image.plan()[place].name(), place);
  }

  Outcome run(std::span<const size_t> jobs) {
    const auto take = [&](const Image& /*image*/, const Job& job, const Attempt& attempt,
                          const Result* /*result*/, const instrument::ProbeData& data) {
      // A list may name a test twice.
      const auto [first, end] = places_.equal_range(job.name());
      for (auto place = first; place != end; ++place) record(attempt, data, reach.tests[place->second]);
      if (first != end) return;
      TestReach outside{reach.after_tests};
      record(attempt, data, outside);
      reach.after_tests = outside.mutants;
      reach.steps_outside = std::max(reach.steps_outside, outside.steps);
    };
    Outcome outcome = image_.run({.jobs = jobs,
                                  .time_limit = time_limit_,
                                  .mutant = MANX_MUTANTS_RECORD,
                                  .stops_at_failure = false,
                                  .take_data = take});
    const bool is_troubled =
        outcome.kind == Outcome::Kind::troubled || outcome.kind == Outcome::Kind::did_not_start;
    if (is_troubled && !was_interrupted())
      throw RigError("the copy with the mutants' switches cannot be run: " + outcome.reason, "");
    return outcome;
  }

  Reach reach;

 private:
  void record(const Attempt& attempt, const instrument::ProbeData& data, TestReach& test) {
    const auto add = [&](std::string_view bytes) {
      const auto report = load<ManxMutantReport>(bytes);
      const bool is_start = report.has_begun_test == 0;
      (is_start ? reach.at_start : test.mutants)
          .add(bytes.substr(std::min(bytes.size(), sizeof report), bit_bytes_));
      uint32_t& steps = is_start ? reach.steps_outside : test.steps;
      steps = std::max(steps, report.steps);
    };
    std::ranges::for_each(data.before, add);
    std::ranges::for_each(data.during, add);
    if (data.left_in_memory) add(*data.left_in_memory);
    test.may_reach_more |= !data.is_whole;
    test.seconds = std::max(test.seconds, to_seconds(attempt.time));
    test.least_seconds = std::min(test.least_seconds, to_seconds(attempt.time));
  }

  TestedImage& image_;
  size_t bit_bytes_;
  Duration time_limit_;
  std::multimap<std::string_view, size_t> places_;
};

}  // namespace

void MutantSet::add(std::string_view bits) {
  bits_.resize(std::max(bits_.size(), bits.size()));
  for (size_t index = 0; index < bits.size(); ++index)
    bits_[index] = static_cast<char>(bits_[index] | bits[index]);
}

bool MutantSet::has(uint32_t mutant) const {
  return mutant / 8 < bits_.size() && (bits_[mutant / 8] >> mutant % 8 & 1) != 0;
}

Reach measure_reach(TestedImage& image, size_t mutant_count, Duration time_limit) {
  ReachRecorder recorder(image, mutant_count, time_limit);
  std::vector<size_t> usable(image.plan().size());
  std::iota(usable.begin(), usable.end(), 0);
  // Without a test that fails, a later one may fail.
  for (Outcome outcome; !(outcome = recorder.run(usable)).has_passed() && !was_interrupted();) {
    std::set<std::string_view> failed;
    for (const Result& result : outcome.results) {
      if (result.verdict == Verdict::pass || result.verdict == Verdict::skip) continue;
      failed.insert(result.test);
      warn({shown_path(result.file), result.line},
           fmt::format("{} fails in the copy with the mutants' switches, so it can kill none of them: {}",
                       result.test, headline(result)),
           "see whether it is flaky, or short of time or stack");
    }
    if (std::erase_if(usable, [&](size_t place) { return failed.contains(image.plan()[place].name()); }) == 0)
      throw RigError("the copy with the mutants' switches fails outside its tests: " + outcome.reason, "");
  }
  Progress progress(usable.size());
  for (size_t index = 0; index < usable.size() && usable.size() > 1 && !was_interrupted(); ++index) {
    const Job& job = image.plan()[usable[index]];
    progress.show(index, job.name());
    if (job.skip == Job::Skip::no)
      recorder.reach.tests[usable[index]].needs_earlier = !recorder.run({&usable[index], 1}).has_passed();
  }
  recorder.reach.usable = std::move(usable);
  return std::move(recorder.reach);
}

}  // namespace manx::mutate
