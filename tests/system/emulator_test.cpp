// The launcher for any emulator, with QEMU as one that Manx knows nothing of.
#include <fmt/format.h>

#include <csignal>

#include "tests/support/emulated_board.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

constexpr std::string_view qemu_line =
    "qemu-system-arm -M mps2-an385 -nodefaults -display none -kernel {image} "
    "-serial tcp:127.0.0.1:{tcp_port},server=on,wait=off,nodelay=on";

// The shell stays as the emulator's parent.
Words board_that_runs(std::string_view script, std::string_view more = "") {
  return {
      "--board",
      write_file("board.toml",
                 fmt::format("launcher = 'emulator'\n[emulator]\ncommand = ['sh', '-c', '{}; exit $?']\n{}",
                             script, more))};
}

}  // namespace

TEST(emulator, is_started_again_for_each_restart_and_runs_side_by_side) {
  const std::string image = firmware("uart", {"qemu-m3"});
  const Scratch scratch;
  std::filesystem::copy(image, "twin.elf");
  Command command(Words{runner_program(), "run", "--json", "results.jsonl", "-j", "2", "-t", "board.*", image,
                        "twin.elf"} +
                  board_that_runs(fmt::format("echo {{tcp_port}} >>ports; {}", qemu_line)));
  CHECK_EQ(command.wait().status, 1);
  const Report report = read_report("results.jsonl");
  CHECK_EQ(report.counts.at("pass"), 4);
  CHECK_EQ(report.counts.at("fault"), 4);
  CHECK_EQ(report.counts.at("timeout"), 2);
  // Each image starts once, and again after its fault, its hang, its reset and the repeat that confirms that.
  CHECK_EQ(manx::split(file_text("ports"), "\n").size(), 10);
  CHECK_EQ(command.processes().size(), 0);
}

TEST(emulator, is_reset_through_its_console) {
  const std::string image = firmware("uart", {"qemu-m3"});
  const Scratch scratch;
  const Words board =
      board_that_runs(fmt::format("echo once >>starts; {} -S -monitor stdio", qemu_line),
                      "prompt = '(qemu) '\nreset = ['stop', 'system_reset']\nresume = ['cont']");
  CHECK_EQ(manx_run(Words{image, "-t", "board.*"} + board).verdicts(), "pass fault timeout fault pass");
  CHECK_EQ(file_text("starts"), "once\n");
}

TEST(emulator, dies_with_a_runner_that_is_killed) {
  const std::string image = firmware("uart", {"qemu-m3"});
  const Scratch scratch;
  Command command(Words{"env", "TMPDIR=.", runner_program(), "run", image, "-t", "board.hangs"} +
                  board_that_runs(qemu_line));
  wait_until([&] { return !command.processes("qemu").empty(); });
  command.signal(SIGKILL);
  CHECK_EQ(command.wait().status, -SIGKILL);
  wait_until([&] { return command.processes().empty(); });
}

TEST_WITH(emulator, that_aborts_is_a_fault_only_if_it_says_so, (const char*, words), (int, status)) {
  const std::string image = firmware("uart", {"qemu-m3"});
  const Scratch scratch;
  // The shell aborts as soon as the test has begun, which QEMU's log of executed code shows.
  const std::string script = fmt::format(
      "ulimit -c 0; {} -d in_asm 2>&1 | (grep -q \"IN: spin\"; echo {} >&2; kill -ABRT 0)", qemu_line, words);
  const Report report = manx_run(Words{image, "-t", "board.hangs"} + board_that_runs(script));
  CHECK(has(report.output, words));
  CHECK_EQ(report.status, status);
}
CASE(emulator, that_aborts_is_a_fault_only_if_it_says_so, "qemu: fatal: Lockup", 1);
CASE(emulator, that_aborts_is_a_fault_only_if_it_says_so, "out of memory", 3);

TEST_WITH(emulator, that_fails_blames_no_test, (const char*, script), (const char*, cause)) {
  const std::string image = firmware("uart", {"qemu-m3"});
  const Scratch scratch;
  Command command(Words{runner_program(), "run", image} + board_that_runs(script, "timeout = '500ms'"));
  const Outcome outcome = command.wait();
  CHECK_EQ(outcome.status, 3);
  CHECK(has(outcome.output, cause));
  CHECK(has(outcome.output, "| no such chip"));
  CHECK_EQ(command.processes().size(), 0);
}
CASE(emulator, that_fails_blames_no_test, "echo no such chip {pty}; exit 7",
     "ended with status 7 as it started");
CASE(emulator, that_fails_blames_no_test, "echo no such chip {pty}; sleep 60",
     "did not offer its port within");
