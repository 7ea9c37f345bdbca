// sample.cpp: finds the random cases among results, and draws each again to know its arcs.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "plan/test_list.hpp"
#include "report/result_text.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "tools/model/cases/case_list.hpp"
#include "tools/model/cases/drawn.hpp"
#include "tools/model/certify/certificate.hpp"

namespace manx::model {
namespace {

struct Outcome {
  DrawnName name;
  const Result* result = nullptr;
  const StoredRun* run = nullptr;
};

// The cases of one seed, by number.
struct Draw {
  Outcome longest;  // any case of the longest list
  std::map<uint64_t, Outcome> outcomes;
};

std::string image_of(const StoredRun& run, const Result& result) {
  const ImageInfo& image = run.start.images[result.image];
  return fmt::format("{} ({})", image.path, image.board);
}

// Every step of a specification has the same check, so its values say more than its text.
std::string cause_of_failure(const Result& result) {
  const Failure* failure = main_failure(result);
  if (failure == nullptr || !failure->actual || !failure->expected ||
      (failure->check != "eq" && failure->check != "str"))
    return headline(result);
  return on_one_line(fmt::format("got {}, expected {}", *failure->actual, *failure->expected));
}

FailedCase failed_case(const StoredRun& run, const Result& result, Index arc) {
  return {std::string(result.test), image_of(run, result), result.step, arc,
          cause_of_failure(result), failure_text(result)};
}

bool is_same_evidence(const Evidence& known, const RunStart& start, const ImageInfo& image) {
  return known.manx_version == start.manx_version && known.image.path == image.path &&
         known.image.board == image.board && std::ranges::all_of(provenance_parts, [&](const auto& part) {
           return known.image.provenance.*part.second == image.provenance.*part.second;
         });
}

// A result that came from elsewhere may not say what its steps were.
void refuse_changes(const Outcome& outcome, size_t steps, const std::string& scenario) {
  const Result& result = *outcome.result;
  if (result.step <= steps && (result.steps == 0 || result.steps == steps) &&
      (result.steps_crc == 0 || result.steps_crc == parse_test_list(scenario, "")[0].steps_crc()))
    return;
  throw InputError({outcome.run->path},
                   fmt::format("the steps of '{}' have been changed by hand", result.test),
                   "draw the cases again, and run them as they are");
}

class Sampler {
 public:
  explicit Sampler(const Model& model)
      : model_(model), fingerprint_(fingerprint_of(model)), walker_(model.chain) {
    sample_.arcs.resize(model.arcs.size());
  }

  void add(const StoredRun& run, const Result& result) {
    const std::optional<DrawnName> name = DrawnName::read(result.test);
    const bool has_verdict = result.verdict == Verdict::pass || blames_test(result.verdict);
    if (has_verdict) add_evidence(run.start, run.start.images[result.image]);
    if (!name) {
      if (has_verdict) ++(result.verdict == Verdict::pass ? sample_.others.passes : sample_.others.failures);
      if (blames_test(result.verdict)) sample_.failed_others.push_back(failed_case(run, result, 0));
      return;
    }
    if (name->fingerprint != fingerprint_) {
      throw InputError(
          {run.path},
          fmt::format("'{}' was drawn from another model: this one is {:08x}", result.test, fingerprint_),
          "give the model and the options that 'manx model random' had, or draw the cases again");
    }
    const Outcome outcome{*name, &result, &run};
    Draw& draw = draws_[name->seed];
    if (name->count > draw.longest.name.count) draw.longest = outcome;
    if (!has_verdict) return;
    Outcome& kept = draw.outcomes[name->number];
    if (kept.result == nullptr || kept.result->verdict == Verdict::pass) kept = outcome;
    if (std::string image = image_of(run, result); std::ranges::count(sample_.images, image) == 0)
      sample_.images.push_back(std::move(image));
  }

  Sample finish(std::string_view file) {
    for (const auto& [seed, draw] : draws_) {
      sample_.seeds.push_back(seed);
      count(draw);
    }
    if (sample_.cases.count() != 0) return std::move(sample_);
    throw InputError({file},
                     fmt::format("the results are no sample: of their {}, none was drawn at random",
                                 count_of(sample_.others.count(), "test")),
                     "run cases from 'manx model random'; covers, likely cases and cases written by hand "
                     "prove no reliability");
  }

 private:
  void add_evidence(const RunStart& start, const ImageInfo& image) {
    const auto known = std::ranges::find_if(
        sample_.evidence, [&](const Evidence& own) { return is_same_evidence(own, start, image); });
    if (known == sample_.evidence.end())
      return sample_.evidence.push_back({image, start.manx_version, start.time});
    known->time = std::min(known->time, start.time);
  }

  void count(const Draw& draw) {
    std::vector<uint64_t> missing;
    size_t steps = 0;
    Progress progress(draw.longest.name.count);
    for (uint64_t number = 1; number <= draw.longest.name.count; ++number) {
      progress.show(number, "cases counted");
      const auto found = draw.outcomes.find(number);
      const Outcome& outcome = found == draw.outcomes.end() ? draw.longest : found->second;
      const Case arcs = draw_case(walker_, outcome.name.seed, number);
      check_step_count(steps += arcs.size(), "give results of cases from 'manx model random'");
      std::vector<size_t> positions;  // by step
      std::string scenario = "scenario again\n";
      for_each_step(model_, arcs, stir(outcome.name.seed, number), outcome.name.with_states,
                    [&](size_t position, std::string_view step) {
                      positions.push_back(position);
                      scenario.append("suite.").append(step) += '\n';
                    });
      if (found != draw.outcomes.end()) {
        refuse_changes(outcome, positions.size(), scenario + "end\n");
        count(outcome, arcs, positions);
      } else if (positions.empty()) {
        // It has nothing to run and proves nothing, but its arcs were drawn, as those in other cases are.
        for (const Index arc : arcs) ++sample_.arcs[arc].passes;
      } else {
        missing.push_back(number);
      }
    }
    if (missing.empty()) return;
    DrawnName first = draw.longest.name;
    first.number = missing[0];
    throw InputError(
        {draw.longest.run->path},
        fmt::format("the results are no random sample: they lack a pass or a failure for {}, such as '{}'",
                    count_of(missing.size(), "case"), first.text()),
        "run what was left out, skipped or not reached, and give all the results files");
  }

  // The arcs before a failure passed, and those after it never ran. A fixture's failure falls to the first
  // arc.
  void count(const Outcome& outcome, const Case& arcs, const std::vector<size_t>& positions) {
    const Result& result = *outcome.result;
    const bool has_passed = result.verdict == Verdict::pass;
    const size_t passed = has_passed ? arcs.size() : result.step == 0 ? 0 : positions[result.step - 1];
    for (const Index arc : std::span(arcs).first(passed)) ++sample_.arcs[arc].passes;
    ++(has_passed ? sample_.cases.passes : sample_.cases.failures);
    if (has_passed) return;
    ++sample_.arcs[arcs[passed]].failures;
    sample_.failed.push_back(failed_case(*outcome.run, result, arcs[passed]));
  }

  const Model& model_;
  uint32_t fingerprint_;
  Walker walker_;
  Sample sample_;
  std::map<uint64_t, Draw> draws_;  // by seed
};

}  // namespace

Sample take_sample(const Model& model, const std::vector<StoredRun>& runs) {
  Sampler sampler(model);
  for (const StoredRun& run : runs) {
    for (const Result& result : run.results) sampler.add(run, result);
  }
  return sampler.finish(runs.at(0).path);
}

}  // namespace manx::model
