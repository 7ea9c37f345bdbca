// The real OpenOCD, on simulated Cortex-M3 and ARM7TDMI boards.
#include <fmt/format.h>

#include "tests/support/flashed_board.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

Words link_options(std::string_view back_end) {
  return back_end == "uart" ? Words{"--uart", SerialCable::port} : Words{};
}

}  // namespace

TEST_WITH(openocd, runs_the_led_suite, (const char*, core), (const char*, back_end)) {
  const Words suite = led_suite(jtag_build(core), back_end);
  const Scratch scratch;
  const JtagBoard board = flashed_board(core, suite[0]);
  Command command(Words{runner_program(), "run", "--json", "results.jsonl"} + suite + link_options(back_end));
  const Outcome outcome = command.wait();
  CHECK(has(outcome.output, "0 failed"));
  CHECK_EQ(outcome.status, 0);
  CHECK_EQ(read_report("results.jsonl").counts.at("pass"), led_passes);
  CHECK_EQ(command.processes().size(), 0);
}
CASE(openocd, runs_the_led_suite, "cortex-m3", "semihosting");
CASE(openocd, runs_the_led_suite, "arm7tdmi", "semihosting");

TEST_WITH(openocd, names_a_fault_and_a_hang, (const char*, core), (const char*, flags),
          (const char*, back_end)) {
  const std::string image = firmware(back_end, jtag_build(core, flags));
  const Scratch scratch;
  const JtagBoard board = flashed_board(core, image);
  const Report report = manx_run(Words{image, "-t", "board.*"} + link_options(back_end));
  REQUIRE(has(report.verdicts() + report.output, "pass fault timeout fault pass"));
  CHECK(has(report["board.faults"].failures.at(0).text, "undefined instruction"));
  CHECK_EQ(report["board.faults"].backtrace.at(0).text, "crash");
  CHECK_EQ(report["board.hangs"].backtrace.at(0).text, "spin");
  CHECK_EQ(report["board.hangs"].backtrace.at(1).text, "board.hangs");
  CHECK(has(report["board.resets"].failures.at(0).text, "reset"));
}
CASE(openocd, names_a_fault_and_a_hang, "cortex-m3", "-O0", "semihosting");
CASE(openocd, names_a_fault_and_a_hang, "cortex-m3", "-O0", "uart");
CASE(openocd, names_a_fault_and_a_hang, "arm7tdmi", "-O0 -mthumb", "semihosting");

TEST(openocd, a_breakpoint_instruction_is_a_fault) {
  const std::string image = firmware("semihosting", jtag_build("cortex-m3"));
  const Scratch scratch;
  const JtagBoard board = flashed_board("cortex-m3", image);
  const Report report = manx_run({image, "--list", write_file("list", "probe.breaks\nboard.passes_after")});
  REQUIRE_EQ(report.verdicts(), "fault pass");
  CHECK(has(report.results[0].failures.at(0).text, "breakpoint instruction"));
  CHECK_EQ(report.results[0].backtrace.at(0).text, "probe.breaks");
}

TEST(openocd, flashes_only_another_build) {
  const Build build = jtag_build("cortex-m3");
  const std::string image = firmware("uart", build);
  const std::string other = firmware("other", build);
  const Scratch scratch;
  const JtagBoard board("cortex-m3");
  const Words options = link_options("uart") + Words{"-t", "board.starts_fresh"};
  const Words unable_to_flash = jtag_board_with(R"("-c", "init; proc flash {args} { error forbidden }")");
  const Report blank = manx_run(options + Words{image, "--no-flash"});
  CHECK_EQ(blank.status, 3);
  CHECK(has(blank.output, "its firmware is stale"));
  CHECK_EQ(manx_run(options + Words{other}).verdicts(), "fail");
  CHECK_EQ(manx_run(options + unable_to_flash + Words{other}).verdicts(), "fail");
  CHECK(has(manx_run(options + unable_to_flash + Words{image}).output, "could not flash the image"));
  // Two images for the one board take turns.
  const Report both = manx_run(options + Words{"-j", "2", other, image});
  CHECK_EQ(both.counts.at("pass"), 1);
  CHECK_EQ(both.counts.at("fail"), 1);
}

TEST(openocd, firmware_gets_no_file_or_shell) {
  const std::string image = fixture("host_access", jtag_build("cortex-m3"), "semihosting");
  const Scratch scratch;
  const JtagBoard board = flashed_board("cortex-m3", image);
  write_file("kept.txt", "kept");
  // Not even if the configuration turns OpenOCD's own service on.
  const Report report =
      manx_run(jtag_board_with(R"("-c", "lm3s.cpu configure -event reset-end {arm semihosting enable}")") +
               Words{image});
  CHECK_EQ(report.verdicts(), "pass pass pass pass");
  CHECK_EQ(file_text("kept.txt"), "kept");
  CHECK_FALSE(std::filesystem::exists("made.txt") || std::filesystem::exists("ran.txt"));
}

TEST(openocd, a_probe_that_goes_blames_no_test) {
  const std::string image = firmware("semihosting", jtag_build("cortex-m3"));
  const Scratch scratch;
  std::unique_ptr<JtagBoard> board(new JtagBoard(flashed_board("cortex-m3", image)));
  std::string list = "board.starts_fresh\n";
  for (int count = 0; count < 5000; ++count) list += "sum.of 2 3 again\n";
  Command command(
      {runner_program(), "run", image, "--json", "results.jsonl", "--list", write_file("list", list)});
  wait_until([] { return manx::contains(file_text("results.jsonl"), "\"pass\""); });
  board.reset();
  const Outcome outcome = command.wait();
  CHECK_EQ(outcome.status, 3);
  CHECK(has(outcome.output, "next:"));
  CHECK_EQ(command.processes().size(), 0);
}

// From the tenth look at a halted core's instruction on, so many reads fail or give noise.
TEST_WITH(openocd, a_probe_that_misreads_blames_no_test, (const char*, mishap), (int, reads), (int, status)) {
  const std::string image = firmware("semihosting", jtag_build("cortex-m3"));
  const Scratch scratch;
  const JtagBoard board = flashed_board("cortex-m3", image);
  const std::string script = fmt::format(
      R"("-c", "init; rename read_memory real_read; set looks 0; set left {}; proc read_memory {{at width count}} )"
      R"({{ if {{$width == 16}} {{ incr ::looks }}; if {{$::looks >= 10 && [incr ::left -1] >= 0}} {{ {} }}; )"
      R"(real_read $at $width $count }}")",
      reads, mishap);
  std::string list;
  for (int count = 0; count < 20; ++count) list += "sum.of 2 3 again\n";
  const Report report = manx_run(jtag_board_with(script) + Words{image, "--list", write_file("list", list)});
  CHECK_EQ(report.status, status);
  CHECK_FALSE(manx::contains(report.verdicts(), "fault"));
}
CASE(openocd, a_probe_that_misreads_blames_no_test, "error gone", 1000, 3);
CASE(openocd, a_probe_that_misreads_blames_no_test, "return 0xffff", 1000, 3);
CASE(openocd, a_probe_that_misreads_blames_no_test, "error glitch", 1, 0);

// Each shipped configuration is read by the real OpenOCD, which then looks for a probe that nobody has.
TEST_WITH(openocd, says_when_there_is_no_probe, (const char*, board), "@flags") {
  const Report report =
      manx_run(led_suite({board, "-Os"}, "semihosting") + Words{"--no-flash", "--probe", "none [exit 0]"});
  CHECK_EQ(report.status, 3);
  CHECK(has(report.output, "no debug probe with serial number none [exit 0] was found"));
  CHECK(has(report.output, "next: plug the probe in"));
}
CASE(openocd, says_when_there_is_no_probe, "microbit");
CASE(openocd, says_when_there_is_no_probe, "stm32vldiscovery");
CASE(openocd, says_when_there_is_no_probe, "lpc2148");
