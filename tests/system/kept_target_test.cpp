// CTest's tests share an emulator or an OpenOCD, which is reset for each, and ends with ctest.
#include <fmt/format.h>

#include <csignal>

#include "tests/support/flashed_board.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

std::string kept_image(const std::string& back_end = "uart") {
  return fixture("spread", {"qemu-m3", "-Os"}, back_end);
}

// Each line is a command, or the name of one of the image's tests. They are called t1, t2 and so on.
void write_ctests(const std::string& arguments, const Words& lines) {
  std::string text;
  for (int number = 0; const std::string& line : lines) {
    const std::string command =
        manx::contains(line, " ")
            ? line
            : fmt::format("[[{}]] run {} --ctest-test={}", runner_program().string(), arguments, line);
    text += fmt::format("add_test(t{} {})\n", ++number, command);
  }
  write_file("CTestTestfile.cmake", text);
}

// "+" for each test that passes, and "-" for any other.
std::string course_of(const std::string& output) {
  std::string course;
  for (const std::string_view line : manx::split(output, "\n")) {
    if (manx::contains(line, " Test ") && manx::contains(line, " ..."))
      course += manx::contains(line, " Passed ") ? '+' : '-';
  }
  return course;
}

}  // namespace

TEST_WITH(kept_emulator, is_reset_for_each_test_and_never_runs_an_older_image, (const char*, back_end)) {
  std::string bytes = file_text(kept_image(back_end));
  const Scratch scratch;
  write_file("image.elf", bytes);
  write_file("newer.elf", bytes.replace(bytes.find("edition 1"), 9, "edition 2"));
  write_file("board.toml",
             "launcher = 'qemu'\n[qemu]\narguments = ['-M', 'mps2-an385', '-pidfile', 'qemu.pid']\n");
  write_ctests("image.elf --board board.toml",
               {"own.first", "cp qemu.pid first.pid", "own.second", "own.faults", "own.hangs",
                "own.is_first_edition", "own.first", "cmp qemu.pid first.pid", "rm qemu.pid",
                "cp -p newer.elf image.elf", "own.is_first_edition", "own.second"});
  Command ctest({"ctest"});
  CHECK_EQ(course_of(ctest.wait().output), "+++--+++++-+");
  wait_until([&] { return ctest.processes().empty(); });
}
CASE(kept_emulator, is_reset_for_each_test_and_never_runs_an_older_image, "uart");
CASE(kept_emulator, is_reset_for_each_test_and_never_runs_an_older_image, "semihosting");

static void check_clear_ram(const char* board, const char* machine) {
  const std::string image = fixture("spread", {board, "-Os"});
  const Scratch scratch;
  write_file(
      "board.toml",
      fmt::format("launcher = 'qemu'\n[qemu]\narguments = ['-M', '{}', '-pidfile', 'qemu.pid']\n", machine));
  write_ctests(image + " --board board.toml",
               {"own.finds_clear_ram", "cp qemu.pid first.pid", "own.finds_clear_ram", "own.finds_clear_ram",
                "cmp qemu.pid first.pid"});
  CHECK_EQ(course_of(run({"ctest"}).output), "+++++");
}

TEST(kept_emulator, has_the_clear_ram_of_a_new_one) { check_clear_ram("qemu-m3", "mps2-an385"); }

TEST(kept_emulator, clears_the_page_table_too, "@flags") {
  check_clear_ram("qemu-arm7", "versatilepb', '-cpu', 'ti925t");
}

TEST(kept_emulator, clears_ram_that_only_the_core_can_see, "@flags") {
  check_clear_ram("qemu-m33", "mps2-an505");
}

TEST_WITH(isolated_tests, find_the_memory_of_a_new_emulator, (const char*, test)) {
  const std::string image = kept_image();
  const Scratch scratch;
  const Words words{image, "-t", test, "--repeat", "3"};
  CHECK_EQ(manx_run(words).verdicts(), "flaky");
  CHECK_EQ(manx_run(words + Words{"--isolate"}).verdicts(), "pass");
  write_ctests(image, Words(3, test));
  CHECK_EQ(course_of(run({"ctest"}).output), "+++");
}
CASE(isolated_tests, find_the_memory_of_a_new_emulator, "own.finds_clear_ram");
CASE(isolated_tests, find_the_memory_of_a_new_emulator, "own.finds_other_ram_clear");

TEST(kept_emulator, serves_one_test_at_a_time) {
  const std::string image = kept_image();
  const Scratch scratch;
  write_ctests(image, Words(9, "own.first"));
  Command ctest({"ctest", "-j3"});
  CHECK_EQ(course_of(ctest.wait().output), "+++++++++");
  wait_until([&] { return ctest.processes().empty(); });
}

TEST(kept_emulator, has_ended_after_the_last_test_of_its_image) {
  const std::string image = kept_image();
  const Scratch scratch;
  write_ctests(image, {"own.first", "own.last", "sleep 60"});
  Command ctest({"ctest"});
  wait_until([&] { return !ctest.processes("sleep").empty(); });
  CHECK_EQ(ctest.processes("qemu").size(), 0);
}

TEST(kept_emulator, ends_with_a_ctest_that_is_killed) {
  const std::string image = kept_image();
  const Scratch scratch;
  write_ctests(image, {"own.first", "sleep 60"});
  Command ctest({"ctest"});
  wait_until([&] { return !ctest.processes("sleep").empty(); });
  CHECK_EQ(ctest.processes("qemu").size(), 1);
  ctest.signal(SIGKILL);
  wait_until([&] { return ctest.processes("qemu").empty() && ctest.processes("manx").empty(); });
}

TEST(kept_emulator, ends_with_a_test_that_ctest_kills) {
  const std::string image = kept_image();
  const Scratch scratch;
  write_ctests(image, {"own.first", "own.waits", "own.second"});
  write_file("CTestTestfile.cmake",
             file_text("CTestTestfile.cmake") + "set_tests_properties(t2 PROPERTIES TIMEOUT 0.3)\n");
  Command ctest({"ctest"});
  CHECK_EQ(course_of(ctest.wait().output), "+-+");
  wait_until([&] { return ctest.processes().empty(); });
}

TEST(kept_openocd, is_started_once_and_gives_way_to_another_run, "@flags") {
  const std::string image = firmware("semihosting", jtag_build("cortex-m3"));
  const Scratch scratch;
  const JtagBoard board = flashed_board("cortex-m3", image);
  std::string text = file_text(source_folder() / "tests/jtag_board/cortex-m3/board.toml");
  write_file("board.toml", text.insert(text.rfind(']'), R"("-c", "exec mktemp started.XXXXXX")"));
  const auto starts = [] { return manx::split(must_run({"find", "-name", "started.*"}), "\n").size(); };
  const std::string arguments = image + " --board board.toml";
  write_ctests(arguments,
               {"board.starts_fresh", "board.faults", "board.starts_fresh",
                fmt::format("{} run {} -t board.starts_fresh", runner_program().string(), arguments),
                "board.starts_fresh"});
  Command ctest({"env", "TMPDIR=" + scratch.path().string(), "ctest"});
  CHECK_EQ(course_of(ctest.wait().output), "+-+++");
  CHECK_EQ(starts(), 3);
  wait_until([&] { return ctest.processes().empty(); });
}

// Breakpoints, watchpoints and QEMU's monitor outlast the runner that set them up.
TEST_WITH(kept_emulator, gives_the_verdicts_of_a_new_one, (const char*, name), (const char*, board),
          "@flags") {
  const std::string image = fixture(name, {board, "-Os"});
  const Scratch scratch;
  Words tests;
  std::string expected;
  const Report isolated = manx_run({image, "--isolate", "--timeout", "1s"});
  for (const TestResult& result : isolated.results) {
    if (result.test.find_first_of(" (") != std::string::npos || result.verdict == "timeout") continue;
    tests.push_back(result.test);
    expected += result.verdict == "pass" ? '+' : '-';
  }
  write_ctests(image, tests);
  CHECK_EQ(course_of(run({"ctest"}).output), expected);
}
CASE(kept_emulator, gives_the_verdicts_of_a_new_one, "figures_c", "qemu-m3");
CASE(kept_emulator, gives_the_verdicts_of_a_new_one, "faults", "qemu-arm7");
