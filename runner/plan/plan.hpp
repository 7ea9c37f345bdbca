// plan.hpp: what one image is to run, in order.
#pragma once
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "events/events.hpp"
#include "image/test.hpp"

namespace manx {

struct Step {
  const Test* test = nullptr;
  std::string name;       // with its arguments
  std::string arguments;  // in the target's layout
  std::string position;   // as a failure gives it, if that is not its number in the scenario
};

struct Job;

// Makes jobs that depend on the results so far.
class JobSource {
 public:
  virtual ~JobSource() = default;
  // The next job, and those that will follow if all goes well. Empty at the end. They stay in place until the
  // last of them is taken, or one goes wrong.
  [[nodiscard]] virtual std::span<const Job> jobs() const = 0;
  // Returns the result to report, if anything. It reports at least once before its end.
  virtual std::optional<Result> take(Result result, bool was_discarded) = 0;
};

// The unit that gets one verdict: a test, a test with arguments, or a scenario.
struct Job {
  const Test* test = nullptr;  // for a scenario, its first step
  std::string own_name;        // if it is not the test's
  std::string arguments;
  std::vector<Step> steps;
  uint32_t steps_crc = 0;              // see ListEntry
  std::vector<std::string_view> tags;  // the same
  enum class Skip : uint8_t { no, other_board, no_arguments, no_operator } skip = Skip::no;
  bool will_be_generated = false;  // --generate gives it the arguments that it lacks
  bool is_from_source = false;     // so the jobs behind it may not be wanted, if it fails
  // For a scenario that is typed a step at a time. A failure still ends it.
  bool is_continued = false;          // its SETUP has run
  bool stays_open = false;            // its TEARDOWN is left for later
  bool only_closes = false;           // its steps have run, and only its TEARDOWN is left
  std::shared_ptr<JobSource> source;  // its jobs run in this one's place

  [[nodiscard]] std::string_view name() const { return own_name.empty() ? test->name : own_name; }
  [[nodiscard]] bool is_scenario() const { return !steps.empty(); }
};

// A job for `test` alone, with no arguments of the user's.
Job job_for(const Test& test);

// For a run that has no operator.
void skip_manual_tests(std::vector<Job>& plan);

using Plan = std::vector<Job>;

}  // namespace manx
