// commands_part.cpp: the commands of the manx program that the other parts leave out.
#include <fmt/format.h>

#include "part.hpp"
#include "projects.hpp"

namespace bench {
namespace {

Path plain_suite(size_t tests) { return build({.tests = tests, .tests_in_file = 1'000, .can_fail = true}); }

Job recording(size_t tests) {
  const Path history = scratch_file("recorded.db");
  Job job = manx_passes(tests, {plain_suite(tests), "--history", history});
  job.proofs.push_back({"SQLite format 3", 1, history});
  return job;
}

Job completing(size_t tests) {
  return {{runner(), "completion", "--line", fmt::format("manx run {} -t ", plain_suite(tests).string())},
          {{".handles_case_", tests}}};
}

// The last command of the build, which is the user's link behind `manx link`.
Job relinking(const Path& image) {
  const std::string commands =
      output_of({"ninja", "-C", image.parent_path(), "-t", "commands", "-s", "tests"});
  return {{"env", "-C", image.parent_path(), "sh", "-c", commands}, {{"\177ELF\2", 1, image}}};
}

Job linking(size_t tests) { return relinking(plain_suite(tests)); }

Job collecting(size_t tests) {
  return relinking(build({.dialect = &unity_layer, .tests = tests, .tests_in_file = tests}));
}

void time_once(std::string_view name, const Job& job) {
  std::vector<double> times;
  for (int turn = 0; turn < 5; ++turn) times.push_back(measure(job).seconds * 1000);
  fmt::print("{:<41}{:9.1f} ms\n", name, spread_of(times).middle);
}

void measure_commands(Scoreboard& scores) {
  measure_growth({"run --history", "tests", 1'000, recording}, scores);
  measure_growth({"completion", "tests", 1'000, completing}, scores);
  measure_growth({"collect", "tests", 1'000, collecting}, scores);
  measure_growth({"link", "tests", 1'000, linking}, scores);

  // These take no input that could grow.
  const Path project = scratch_file("project");
  time_once("init",
            {{runner(), "init", project},
             {{"TEST(", 1, project / "test/first_test.c"}, {"project(", 1, project / "CMakeLists.txt"}}});
  time_once("doctor", {{runner(), "doctor"}, {{"To test under QEMU"}}});
  time_once("man", {{runner(), "man"}, {{".SH EXIT STATUS"}}});
  time_once("--help", {{runner(), "--help"}, {{"Example:"}}});
}

const Part commands_part("commands", measure_commands);

}  // namespace
}  // namespace bench
