// MEASURE and BENCH reach the reports, and are held to their limits.
#include "tests/support/emulated_board.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

Report run_with_limits(const std::string& limits) {
  return manx_run(
      {fixture("figures_c"), "-t", "figures.of_each_kind", "--limits", write_file("limits.toml", limits)});
}

}  // namespace

TEST_WITH(figures, keep_their_values, (const char*, name), (const char*, board), (const char*, flags)) {
  const Report report = manx_run({fixture(name, {board, flags}), "-t", "figures.*"});
  CHECK_EQ(report.verdicts(), "pass fail skip");
  const TestResult& result = report["figures.of_each_kind"];
  CHECK_EQ(result.figure("count"), -3);
  CHECK_EQ(result.figure("share"), 0.1);
  CHECK_EQ(result.figure("wide"), 1ULL << 40);
  CHECK(has(report.output, "\n    share = 0.1 V\n"));
  CHECK(has(report.output, "figures.inc:14: error: figures.of_no_number: measurement 'ratio' is "));
}
CASE(figures, keep_their_values, "figures_c", "pc", "-O0");
CASE(figures, keep_their_values, "figures_cpp", "pc", "-O0");
CASE(figures, keep_their_values, "figures_c", "qemu-m3", "-Os");
CASE(figures, keep_their_values, "figures_cpp", "qemu-m3", "-Os");

TEST(figures, are_held_to_the_limits_of_their_platform, "@quick") {
  const Scratch scratch;
  const std::string heading = "[pc.'figures.of_each_kind']\n";
  CHECK_EQ(run_with_limits(heading + "count = { min = -3, max = -3 }").status, 0);
  CHECK_EQ(run_with_limits("[qemu-m3.'figures.of_each_kind']\ncount = { min = 0 }").status, 0);
  CHECK_EQ(run_with_limits("elsewhere = ['figures2']\n[pc.'figures2.*']\ncount = { min = 0 }").status, 0);
  CHECK_EQ(run_with_limits(heading + "share = { value = 0.11, tolerance = '10%' }").status, 0);
  CHECK_EQ(run_with_limits(heading + "share = { max = 1, unit = 'mV' }").status, 1);

  const Report outside = run_with_limits(heading + "share = { value = 0.2, tolerance = '10%' }");
  CHECK_EQ(outside.status, 1);
  CHECK(has(outside.output,
            "figures.inc:8: error: figures.of_each_kind: measurement 'share' is outside its limits\n"
            "    actual    0.1 V\n    limits    0.18 to 0.22 (limits.toml:2)"));

  const Report missing = run_with_limits(heading + "shares = { max = 1 }");
  CHECK_EQ(missing.status, 1);
  CHECK(has(missing.output, "did you mean 'share'?"));
  const Outcome misspelt = call_manx({"run", fixture("figures_c"), "--limits",
                                      write_file("other.toml", "[pc.figures.of_each]\nshare = { max = 1 }")});
  CHECK_EQ(misspelt.status, 2);
  CHECK(has(misspelt.output, "other.toml:2: error: "));
}

TEST_WITH(figures, of_a_misspelt_heading_are_refused, (const char*, heading), (const char*, meant),
          "@quick") {
  const Scratch scratch;
  const std::string limits = std::string(heading) + "\ncount = { min = 0 }";
  const Report report = run_with_limits(limits);
  CHECK_EQ(report.status, 2);
  CHECK(has(report.output, "limits.toml:2: error: "));
  CHECK(has(report.output, std::string("did you mean '") + meant + "'?"));
  CHECK_EQ(run_with_limits("elsewhere = ['qemuu-m3', 'qmeu-m0', 'figurse', 'Figures']\n" + limits).status, 0);
}
CASE(figures, of_a_misspelt_heading_are_refused, "[qemuu-m3.'figures.of_each_kind']", "qemu-m3");
CASE(figures, of_a_misspelt_heading_are_refused, "['qmeu-m*'.'*']", "qemu-m0");
CASE(figures, of_a_misspelt_heading_are_refused, "[pc.'figurse.of_each_kind']", "figures.of_each_kind");
CASE(figures, of_a_misspelt_heading_are_refused, "[pc.'Figures.*']", "figures.*");

TEST(figures, survive_repeats_and_merging, "@quick") {
  const Scratch scratch;
  write_file("limits.toml", "['*'.'*']\ncount = { max = 5 }");
  must_run({runner_program(), "run", fixture("figures_c"), "-t", "figures.of_each_kind", "--repeat", "2",
            "--limits", "limits.toml", "--json", "a.jsonl"});
  must_run(
      {runner_program(), "report", "a.jsonl", "--json", "b.jsonl", "--junit", "b.xml", "--html", "b.html"});
  CHECK_EQ(read_report("b.jsonl").results.at(0).measurements.size(), 6);
  for (const char* file : {"b.xml", "b.html"}) CHECK(has(file_text(file), "count = -3 (at most 5)"));
}

TEST_WITH(figures, count_each_instruction, (const char*, board), (const char*, flags),
          (const char*, back_end)) {
  const Scratch scratch;
  write_file("a.tests", "figures.of_work 1000\nfigures.of_work 1001\nfigures.of_work 101000\n");
  const Words words{fixture("figures_c", {board, flags}, back_end), "--list", "a.tests"};
  const Report report = manx_run(words);
  REQUIRE_EQ(report.verdicts(), "pass pass pass");
  const auto loop = [&](size_t index) { return report.results[index].figure("loop"); };
  CHECK_NEAR(loop(1) - loop(0), 8, 4);
  CHECK_EQ(loop(2) - loop(0), 100'000 * (loop(1) - loop(0)));
  CHECK_LT(report.results[0].figure("nothing"), 80);
  CHECK(has(report.output, " instructions\n"));
  CHECK_EQ(manx_run(words + Words{"--isolate"}).results.at(2).figure("loop"), loop(2));
}
CASE(figures, count_each_instruction, "qemu-m3", "-Os", "uart");
CASE(figures, count_each_instruction, "qemu-m3", "-Os", "semihosting");
CASE(figures, count_each_instruction, "qemu-m0", "-O0", "uart");
CASE(figures, count_each_instruction, "qemu-arm7", "-Os -flto", "uart");

// QEMU's DWT does not count, as on a core that has none.
TEST(figures, of_a_counter_that_stands_still_prove_nothing) {
  const Scratch scratch;
  const std::string image = fixture("figures_c", {"qemu-m3", "-Os"});
  const EmulatedBoard board({"-M", "mps2-an385", "-kernel", image});
  const Report report =
      manx_run({image, "--port", SerialCable::port, "--list", write_file("a.tests", "figures.of_work 9")});
  CHECK_EQ(report.verdicts(), "error");
  CHECK(has(report.output, "define manx_cycles"));
}

TEST(figures, count_a_boards_cycles) {
  const Scratch scratch;
  const std::string image = fixture("figures_c", {"qemu-m0", "-O0"});
  const EmulatedBoard board({"-M", "microbit", "-kernel", image});
  const Report report = manx_run(
      {image, "--port", SerialCable::port, "--list", write_file("a.tests", "figures.of_work 1000000")});
  REQUIRE(has(report.output, " cycles\n"));
  CHECK_GT(report.results.at(0).figure("loop"), 0);
}
