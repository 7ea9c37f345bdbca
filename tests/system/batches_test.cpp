// Rows, steps and generated cases share commands, and get the verdicts that they would get one at a time.
#include <fmt/format.h>

#include <random>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

Report run_in_batches(const Build& build, const std::string& list, const Words& options = {}) {
  const std::string image = fixture("batches", build);
  const Scratch scratch;
  return manx_run(Words{image, "--list", write_file("a.tests", list)} + options);
}

void check_rows(const Build& build) {
  std::string list;
  // The long one is too large for any batch.
  for (const std::string& action :
       Words{"pass", "fail", "pass", "leave", "skip", "note", "fault", "pass", "expect", "scribble", "pass",
             std::string(3000, 'x'), "pass", "hang", "pass"})
    list += fmt::format("row.acts {} {}\n", action, action.size());
  CHECK_EQ(run_in_batches(build, list).verdicts(),
           "pass fail pass fail skip pass fault pass pass pass pass pass pass timeout pass");
}

void check_scenarios(const Build& build) {
  std::string list;
  for (const char* action : {"pass", "fail", "note", "leave", "skip", "fault", "scribble", "pass"})
    list +=
        fmt::format("scenario \"{}\"\nstory.acts a\nstory.acts {}\nstory.acts b\nend\n", list.size(), action);
  const Report report = run_in_batches(build, list);
  REQUIRE_EQ(report.verdicts(), "pass fail pass fail skip fault pass pass");
  CHECK_EQ(report.results[0].output, "(apb)\n");
  CHECK_EQ(report.results[1].output, "(af)\n");
  CHECK(has(report.results[2].output, "b)\n"));
  CHECK_EQ(report.results[3].output, "(al)\n");
  CHECK_EQ(report.results[4].output, "(as)\n");
  CHECK_EQ(report.results[6].output, "(asb)\n");
  CHECK(has(report.results[5].failures.at(0).text, "step 2"));
}

}  // namespace

TEST_WITH(batches, give_each_row_and_step_its_verdict, (const char*, board), (const char*, flags)) {
  check_rows({board, flags});
  check_scenarios({board, flags});
}
CASE(batches, give_each_row_and_step_its_verdict, "pc", "-O0");
CASE(batches, give_each_row_and_step_its_verdict, "qemu-m3", "-Os");

TEST(batches, fit_a_small_board, "@flags") {
  check_rows({"qemu-m0", "-Os"});
  check_scenarios({"qemu-m0", "-Os"});
}

TEST(batches, take_24_bytes_for_a_row_of_two_integers) {
  std::mt19937 random(1);
  std::string list;
  for (int row = 0; row < 1000; ++row) {
    const auto number = static_cast<int>(random());
    list += fmt::format("row.mirrors {} {}\n", number, ~number);
  }
  const Report on_pc = run_in_batches({}, list);
  CHECK_EQ(on_pc.counts.at("pass"), 1000);
  CHECK_LE(on_pc.wire_bytes, 24 * 1000);
  // There the rows go straight into RAM.
  const Report emulated = run_in_batches({"qemu-m3", "-Os"}, list);
  CHECK_EQ(emulated.counts.at("pass"), 1000);
  CHECK_LE(emulated.wire_bytes, 9 * 1000);
}

// --fail-fast sends the cases one at a time.
TEST(batches, run_no_generated_case_after_a_failure) {
  const Words words{fixture("batches"), "-t", "search.finds", "--generate", "2000", "--seed", "3"};
  const Report batched = manx_run(words);
  const Report alone = manx_run(words + Words{"--fail-fast"});
  REQUIRE_EQ(batched.counts.at("fail"), 1);
  CHECK_GT(batched.results.size(), 10);
  CHECK_EQ(batched.names(), alone.names());
  CHECK_EQ(batched.results.back().output, alone.results.back().output);
  CHECK_EQ(manx_run(words + Words{"--isolate"}).names(), alone.names());
}
