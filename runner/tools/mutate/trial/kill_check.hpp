// kill_check.hpp: decides whether some tests kill a mutant.
//
// A kill needs three runs, each from a restart. A test fails with the mutant. It fails again, now with
// generous limits, and after the tests that come before it in the user's own runs. Then it passes without the
// mutant, which also shows that the mutant left no damage for the next.
#pragma once
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "tools/mutate/source/mutant.hpp"
#include "tools/mutate/trial/tested_image.hpp"

namespace manx::mutate {

using JobPlaces = std::span<const size_t>;

struct Experiment {
  const Plan& plan;
  JobPlaces all_jobs;
  // At a `patience` of 0 the limits are tight, and each step up widens them.
  std::function<Outcome(JobPlaces jobs, bool has_mutant, unsigned patience)> run;
  std::function<std::vector<size_t>(JobPlaces jobs)> with_earlier = [](JobPlaces jobs) {
    return std::vector(jobs.begin(), jobs.end());
  };
};

struct Finding {
  Fate fate = Fate::survived;
  std::string reason;
  std::optional<size_t> killer;  // its place in the plan
  size_t tests_run = 0;
};

// A test has failed with no mutant on, so its kills prove nothing.
struct UnreliableTest {
  std::string name;
  std::string reason;
};

// Throws UnreliableTest, or RigError if the unmutated code cannot be run either.
Finding check_for_kill(const Experiment& experiment, JobPlaces jobs);

}  // namespace manx::mutate
