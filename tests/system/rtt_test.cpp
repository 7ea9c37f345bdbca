// HOSTOPS rtt, through the real OpenOCD on a simulated Cortex-M3.
#include <fmt/format.h>

#include "system/loopback.hpp"
#include "tests/support/flashed_board.hpp"
#include "tests/support/keyboard.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

// It is longer than either ring, and no part of it repeats.
std::string long_text() {
  std::string text;
  for (int number = 1000; number < 1150; ++number) text += std::to_string(number);
  return text;
}

}  // namespace

TEST(rtt, loses_nothing_to_a_full_ring_a_reset_or_a_fault) {
  const std::string image = firmware("rtt", jtag_build("cortex-m3"));
  const Scratch scratch;
  const JtagBoard board = flashed_board("cortex-m3", image);
  const std::string list = fmt::format(
      "ring.echoes \"{}\"\nring.fails_and_resets\nring.expects_a_reset\nring.fails_and_overwrites_the_block\n"
      "board.faults\nboard.hangs\nboard.passes_after",
      long_text());
  const Report report = manx_run({image, "--list", write_file("list", list)});
  REQUIRE(has(report.verdicts() + report.output, "pass fault pass fail fault timeout pass"));
  CHECK_EQ(report.results[0].output, long_text());
  REQUIRE_EQ(report.results[1].failures.size(), 2);
  CHECK(has(report.results[1].failures[0].text, "CHECK(zero)"));
  CHECK(has(report.results[1].failures[1].text, "reset"));
  CHECK_EQ(report["board.faults"].backtrace.at(0).text, "crash");
  CHECK_EQ(report["board.hangs"].backtrace.at(0).text, "spin");
  for (const TestResult& result : report.results) CHECK_LE(result.attempts, 1);
}

TEST(rtt, works_through_a_write_back_cache) {
  CHECK(has(must_run({work_folder().parent_path() / "rtt_cache"}), "50000 bytes came back"));
}

TEST(rtt, lives_beside_the_firmwares_own, "@flags") {
  const std::string image = firmware("rtt_beside", jtag_build("cortex-m3"));
  const Scratch scratch;
  const JtagBoard board = flashed_board("cortex-m3", image);
  CHECK_EQ(manx_run({image, "-t", "ring.*"}).verdicts(), "pass");
}

// Its reader knows only SEGGER's layout, and finds the block by its id.
TEST(rtt, is_read_by_openocds_own_server, "@flags") {
  const std::string image = firmware("rtt", jtag_build("cortex-m3"));
  const Scratch scratch;
  const JtagBoard board = flashed_board("cortex-m3", image);
  const manx::ReservedPort port;
  const unsigned long block =
      std::stoul(must_run({"sh", "-c", "arm-none-eabi-nm \"$0\" | grep ' manx_rtt$'", image}), nullptr, 16);
  const Command openocd(
      {"openocd", "-c", "bindto 127.0.0.1; gdb_port disabled; tcl_port disabled; telnet_port disabled", "-c",
       "adapter driver remote_bitbang; remote_bitbang host jtag.sock; transport select jtag", "-f",
       "target/stellaris.cfg", "-c",
       fmt::format("init; reset run; sleep 300; rtt setup {} 64 {{SEGGER RTT}}; rtt start; "
                   "rtt polling_interval 10; rtt server start {} 0; close [open ready w]",
                   block, port.number())});
  wait_until([] { return std::filesystem::exists("ready"); });
  const Report report = manx_run({image, "--port", fmt::format("tcp://127.0.0.1:{}", port.number()), "--list",
                                  write_file("list", "board.starts_fresh\nsum.of 1 1 no")});
  CHECK(has(report.verdicts() + report.output, "pass fail"));
}

TEST(rtt, works_under_the_debugger, "@flags") {
  const std::string image = firmware("rtt", jtag_build("cortex-m3"));
  const Scratch scratch;
  const JtagBoard board = flashed_board("cortex-m3", image);
  Keyboard keyboard({"env", "TERM=dumb", runner_program(), "debug", image, "sum.of", "-2", "3", "two words"});
  for (const auto& [text, command] : {std::pair("const int sum = first + second;", "next\n"),
                                      {"NOTE(", "next\n"},
                                      {"CHECK_EQ(sum, 5);", "continue\n"},
                                      {"A check has failed", "continue\n"}}) {
    keyboard.answer(text, "");
    keyboard.answer("(gdb) ", command);
  }
  keyboard.answer("| two words", "");
  keyboard.answer("): fail", "quit\n");
  CHECK_EQ(keyboard.finish().status, 1);
}

TEST(rtt, is_refused_where_no_probe_can_read_it) {
  const std::string image = firmware("rtt", jtag_build("cortex-m3"));
  const Scratch scratch;
  for (const Words& launch : {Words{"--board", "qemu-m3"}, Words{"--port", "./port"}}) {
    const Report report = manx_run(Words{image} + launch);
    CHECK_EQ(report.status, 2);
    CHECK(has(report.output, "RTT, which needs a debug probe"));
    CHECK(has(report.output, "next: build it with HOSTOPS uart"));
  }
}

TEST(rtt, is_refused_on_an_arm7, "@flags") {
  const Report report = manx_run({firmware("rtt", jtag_build("arm7tdmi"))});
  CHECK_EQ(report.status, 2);
  CHECK(has(report.output, "cannot read this core's memory while it runs"));
}
