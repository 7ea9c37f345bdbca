// `manx debug`, with the real gdb on a real terminal.
#include <fcntl.h>
#include <fmt/core.h>

#include <csignal>

#include "launch/interruption.hpp"
#include "support/output_file.hpp"
#include "tests/support/emulated_board.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

// `manx debug` with a pseudo-terminal as its controlling terminal, so that Ctrl-C is a real one.
class DebugTerminal {
 public:
  explicit DebugTerminal(const Words& words)
      : master_(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
    REQUIRE_EQ(unlockpt(master_.get()), 0);
    command_.emplace(Words{"env", "TERM=dumb", "sh", "-c", R"(exec "$@" <>"$0" >&0 2>&0)",
                           ptsname(master_.get()), runner_program(), "debug"} +
                     words);
  }

  void type(std::string_view keys) { manx::write_all(master_.get(), keys); }

  // What was shown from the end of the last call's text up to and with `text`.
  std::string await(std::string_view text) {
    const manx::Instant limit = manx::Clock::now() + std::chrono::seconds(30);
    while (!manx::contains(shown_, text) && manx::Clock::now() < limit) {
      if (!manx::read_available(master_.get(), shown_) || !manx::contains(shown_, text))
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    REQUIRE(has(shown_, text));
    const size_t end = shown_.find(text) + text.size();
    return std::exchange(shown_, shown_.substr(end)).substr(0, end);
  }

  std::string prompt() { return await("(gdb) "); }

  std::string ask(const std::string& command) {
    type(command + '\n');
    return prompt();
  }

  // The exit status, once no process is left.
  int wait() {
    const int status = command_->wait().status;
    wait_until([&] { return command_->processes().empty(); });
    return status;
  }

  int quit() {
    type("quit\n");
    return wait();
  }

 private:
  manx::Descriptor master_;
  std::optional<Command> command_;
  std::string shown_;
};

// An image, and the board that it needs if it needs one.
struct Bench {
  Bench(const std::string& board, const std::string& back_end) {
    const bool is_jtag = board == "cortex-m3" || board == "arm7tdmi";
    words = {firmware(back_end, is_jtag ? jtag_build(board) : Build{board})};
    scratch.emplace();
    if (is_jtag) jtag.emplace(board);
    if (is_jtag && back_end == "uart") words = words + Words{"--uart", SerialCable::port};
  }

  Words words;
  std::optional<Scratch> scratch;
  std::optional<JtagBoard> jtag;
};

}  // namespace

TEST_WITH(debug, stops_at_the_test_and_at_a_failed_check, (const char*, board), (const char*, back_end)) {
  const Bench bench(board, back_end);
  DebugTerminal terminal(bench.words + Words{"sum.of", "-2", "3", "two words"});
  CHECK(has(terminal.prompt(), "const int sum = first + second;"));
  CHECK(has(terminal.ask("print first"), "= -2"));
  terminal.ask("next");
  // NOTE sends a frame, which under semihosting halts the core.
  CHECK(has(terminal.ask("next"), "CHECK_EQ(sum, 5);"));
  CHECK(has(terminal.ask("continue"), "A check has failed"));
  CHECK(has(terminal.ask("print sum"), "= 1"));
  terminal.type("continue\n");
  CHECK(has(terminal.await("sum.of(-2, 3, \"two words\"): fail"), "| two words"));
  CHECK_EQ(terminal.quit(), 1);
}
CASE(debug, stops_at_the_test_and_at_a_failed_check, "pc", "uart");
CASE(debug, stops_at_the_test_and_at_a_failed_check, "qemu-m3", "uart");
CASE(debug, stops_at_the_test_and_at_a_failed_check, "qemu-arm7", "semihosting");
CASE(debug, stops_at_the_test_and_at_a_failed_check, "cortex-m3", "uart");
CASE(debug, stops_at_the_test_and_at_a_failed_check, "cortex-m3", "semihosting");
CASE(debug, stops_at_the_test_and_at_a_failed_check, "arm7tdmi", "semihosting");

TEST_WITH(debug, ctrl_c_stops_a_hang_that_has_no_time_limit, (const char*, board), (const char*, back_end)) {
  const Bench bench(board, back_end);
  DebugTerminal terminal(bench.words + Words{"board.hangs"});
  terminal.prompt();
  // Longer than the test's own limit.
  terminal.ask("shell sleep 1.5");
  terminal.ask("tbreak spin");
  terminal.ask("continue");
  terminal.type("continue\n");
  terminal.await("Continuing.");
  terminal.type("\x03");
  terminal.prompt();
  CHECK(has(terminal.ask("backtrace"), "spin ()"));
  CHECK_EQ(terminal.quit(), 0);
}
CASE(debug, ctrl_c_stops_a_hang_that_has_no_time_limit, "pc", "uart");
CASE(debug, ctrl_c_stops_a_hang_that_has_no_time_limit, "qemu-m3", "semihosting");
CASE(debug, ctrl_c_stops_a_hang_that_has_no_time_limit, "cortex-m3", "semihosting");

TEST(debug, stops_at_a_fault) {
  DebugTerminal terminal({firmware("uart", {"qemu-m3"}), "board.faults"});
  terminal.prompt();
  terminal.ask("continue");
  CHECK(has(terminal.ask("backtrace"), "crash ()"));
  CHECK(has(terminal.ask("continue"), "board.faults: fault"));
  CHECK_EQ(terminal.quit(), 1);
}

TEST_WITH(debug, an_ide_finds_the_test_at_its_first_line, (const char*, board), (const char*, back_end)) {
  const Bench bench(board, back_end);
  DebugTerminal terminal(bench.words +
                         Words{"sum.of", "first=2", "second=3", "remark=", "--server-port", "0"});
  terminal.await("Waiting for a debugger on ");
  const std::string address(manx::trim(terminal.await("\n")));
  CHECK(address.starts_with("127.0.0.1:"));
  const std::string said =
      must_run({"gdb-multiarch", "-batch", "-nx", bench.words[0], "-ex", "set sysroot /", "-ex",
                "target remote " + address, "-ex", "next", "-ex", "print sum", "-ex", "continue"});
  CHECK(has(said, "const int sum = first + second;"));
  CHECK(has(said, "$1 = 5"));
  CHECK(has(said, "exited normally"));
  terminal.await("): pass");
  CHECK_EQ(terminal.wait(), 0);
}
CASE(debug, an_ide_finds_the_test_at_its_first_line, "pc", "uart");
CASE(debug, an_ide_finds_the_test_at_its_first_line, "qemu-m3", "semihosting");
CASE(debug, an_ide_finds_the_test_at_its_first_line, "cortex-m3", "semihosting");

TEST(debug, refuses_what_it_cannot_debug, "@quick") {
  const std::string image = firmware("uart", {"qemu-m3"});
  const auto check = [&](const Words& words, int status, std::string_view message) {
    const Outcome outcome = call_manx(Words{"debug", image} + words);
    CHECK_EQ(outcome.status, status);
    CHECK(has(outcome.output, message));
  };
  check({"board.hags"}, 2, "did you mean 'board.hangs'?");
  check({"board.*"}, 2, "is not the name of one test");
  check({"sum.of", "1"}, 2, "sum.of(");
  check({"board.hangs", "--port", "./port"}, 2, "cannot work through a serial port");
  check({"board.hangs", "--gdb", "./no-gdb"}, 3, "cannot start ./no-gdb");
}
