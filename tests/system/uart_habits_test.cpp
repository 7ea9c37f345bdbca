// What real UARTs and watchdogs do, on QEMU at the end of a pseudo-terminal.
#include <fmt/format.h>

#include "tests/support/emulated_board.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

struct Bench {
  explicit Bench(const std::string& name, const Words& qemu_arguments = {})
      : image(firmware(name, jtag_build("cortex-m3"))),
        board(Words{"-M", "lm3s6965evb", "-kernel", image} + qemu_arguments) {}

  [[nodiscard]] Report run(const Words& words) const {
    return manx_run(Words{image, "--port", SerialCable::port} + words);
  }

  std::string image;
  Scratch scratch;
  EmulatedBoard board;
};

void check_resets(const std::string& image) {
  const Bench bench(image);
  const Report report = bench.run({"-t", "sent.*"});
  REQUIRE_EQ(report.verdicts(), "pass pass fault pass fail fail pass pass");
  CHECK(has(report["sent.resets_by_mistake"].failures.at(0).text, "reset"));
  for (const TestResult& result : report.results) CHECK_FALSE(manx::contains(result.output, "\\xff"));

  for (const char* second : {"once.*", "once.resets_if_armed"}) {
    const Report once = bench.run({"--list", write_file("list", fmt::format("arming.arms\n{}", second))});
    CHECK(has(once.output, "the target reset"));
    CHECK_EQ(once.status, 1);
  }
  const Report first = bench.run({"-t", "first.*"});
  CHECK(has(first.output, "the target reset"));
  CHECK_EQ(first.status, 1);
}

}  // namespace

TEST(uart_habits, a_reset_destroys_a_drivers_buffer) { check_resets("fifo_1024"); }
TEST(uart_habits, a_reset_destroys_two_bytes, "@flags") { check_resets("fifo_2"); }
TEST(uart_habits, a_reset_destroys_a_fifo, "@flags") { check_resets("fifo_16"); }

TEST_WITH(uart_habits, a_watchdog_that_destroys_a_failure_gives_no_pass, (const char*, image)) {
  const Report report = Bench(image).run({"-t", "watchdog.*", "-t", "sent.expects_resets"});
  CHECK_EQ(report.verdicts(), "pass error");
  CHECK(has(report.output, "may have been a failure"));
  CHECK_FALSE(manx::contains(report.output, "warning"));
}
CASE(uart_habits, a_watchdog_that_destroys_a_failure_gives_no_pass, "fifo_1024");
CASE(uart_habits, a_watchdog_that_destroys_a_failure_gives_no_pass, "fifo_in_task");

TEST(uart_habits, start_up_code_that_would_hide_such_a_failure_is_named, "@flags") {
  const Report report = Bench("fifo_on_cleared_stack").run({"-t", "sent.expects_resets"});
  CHECK_EQ(report.verdicts(), "pass");
  CHECK(has(report.output, "define manx_stack_bottom"));
}

TEST(uart_habits, nothing_is_sent_to_a_target_that_is_starting_or_at_work, "@flags") {
  Bench bench("receiver");
  bench.board.cable.slow_down_to(9600);
  const Report report = bench.run({"-t", "busy.*", "--baud", "9600", "--timeout", "20s"});
  CHECK(has(report.verdicts() + report.output, "pass fault pass"));
}

TEST(uart_habits, a_slow_wire_does_not_use_up_a_tests_time, "@flags") {
  Bench bench("receiver");
  bench.board.cable.slow_down_to(1200);
  const Report report = bench.run({"-t", "slow.*", "--baud", "1200"});
  REQUIRE(has(report.verdicts() + report.output, "fail"));
  CHECK_EQ(report.verdicts(), "fail");
  CHECK(has(report.results[0].failures.at(0).text, "aaaa"));
}

TEST(uart_habits, a_link_may_need_its_interrupt, "@flags") {
  const Bench bench("interrupt_link");
  const Report report = bench.run({"-t", "board.*", "-t", "!board.hangs"});
  REQUIRE_EQ(report.verdicts(), "pass fault fault pass");
  CHECK_EQ(report["board.faults"].backtrace.at(0).text, "crash");
}

TEST(uart_habits, a_watchdog_is_fed_outside_tests, "@flags") {
  const Bench bench("watchdog", {"-icount", "shift=6"});
  const Report report = bench.run({});
  CHECK(has(report.verdicts() + report.output, "pass pass pass pass pass pass fault"));
  CHECK_EQ(report.results.size(), 7);
}

TEST_WITH(uart_habits, the_shipped_globs_find_each_probe, (const char*, board), (const char*, name),
          "@flags") {
  const Bench bench("uart");
  std::string text = file_text(source_folder() / "src/board" / board / "board.toml");
  text.erase(0, text.find("usb-"));
  std::filesystem::rename(SerialCable::port, name);
  const Words words{bench.image, "-t", "board.passes_after", "--port", "./" + text.substr(0, text.find('"'))};
  CHECK_EQ(manx_run(words).verdicts(), "pass");
}
CASE(uart_habits, the_shipped_globs_find_each_probe, "microbit", "usb-MBED_MBED_CMSIS-DAP_99000234-if01");
CASE(uart_habits, the_shipped_globs_find_each_probe, "microbit", "usb-ARM_DAPLink_CMSIS-DAP_99000000-if01");
CASE(uart_habits, the_shipped_globs_find_each_probe, "microbit", "usb-ARM_BBC_micro:bit_CMSIS-DAP_9901-if01");
CASE(uart_habits, the_shipped_globs_find_each_probe, "template",
     "usb-STMicroelectronics_STM32_STLink_06-if02");
CASE(uart_habits, the_shipped_globs_find_each_probe, "template", "usb-STMicroelectronics_STLINK-V3_00-if02");
