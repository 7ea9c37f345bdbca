// manx init, doctor and completion.
#include <fmt/format.h>

#include <algorithm>

#include "tests/support/builds.hpp"
#include "tests/support/ctest.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

std::string offers(const std::string& line) {
  return squeeze(call_manx({"completion", "--line", line}).output);
}

std::string in_shell(const std::string& shell, const std::string& script) {
  return squeeze(
      must_run({"env", fmt::format("PATH={}:{}", runner_program().parent_path().string(), getenv("PATH")),
                "HOME=" + fs::current_path().string(), shell, "-c", script}));
}

}  // namespace

TEST(init, only_adds_to_a_project) {
  const Scratch scratch;
  const std::string before =
      "\xef\xbb\xbf"
      "cmake_minimum_required(VERSION 3.21)\r\nPROJECT(mine CXX) # no C, and no manx_add_tests";
  fs::permissions(write_file("CMakeLists.txt", before), fs::perms::owner_read | fs::perms::owner_write);
  write_file("test/first_test.cpp", "mine");
  CHECK_EQ(call_manx({"init"}).status, 0);

  const std::string after = file_text("CMakeLists.txt");
  CHECK(after.starts_with(before + "\r\n"));
  CHECK_EQ(std::count(after.begin(), after.end(), '\r'), std::count(after.begin(), after.end(), '\n'));
  CHECK((fs::status("CMakeLists.txt").permissions() & fs::perms::others_read) == fs::perms::none);
  CHECK_EQ(file_text("test/first_test.cpp"), "mine");
  must_run(configure_command(".", "build/pc", {}));
  CHECK(has(must_run({runner_program(), "test"}), "1 passed, 0 failed on pc"));
  CHECK_EQ(ctest_results("build/pc")["first.adds"], "Passed");

  CHECK_EQ(call_manx({"init"}).status, 2);
  CHECK_EQ(file_text("CMakeLists.txt"), after);
}

TEST(doctor, passes_a_machine_that_runs_these_tests, "@quick") {
  const Outcome outcome = call_manx({"doctor"});
  CHECK_EQ(outcome.status, 0);
  CHECK(has(outcome.output, "ok qemu-system-arm QEMU"));
}

TEST(doctor, names_what_is_missing_or_too_old, "@quick") {
  const Scratch scratch;
  fs::permissions(write_file("bin/cmake", "#!/bin/sh\necho cmake version 3.9.6\n"), fs::perms::owner_all);
  const Outcome outcome = run({"env", "PATH=" + fs::absolute("bin").string(), runner_program(), "doctor"});
  CHECK_EQ(outcome.status, 3);
  CHECK(has(outcome.output, "MISSING cmake install 3.21 or later; this is cmake version 3.9.6"));
  CHECK(has(outcome.output, "MISSING qemu-system-arm sudo apt install qemu-system-arm"));
  CHECK(has(outcome.output, "MISSING libc_nano.a sudo apt install libnewlib-arm-none-eabi"));

  const Outcome unplugged = call_manx({"doctor", "--port", "ttyGone"});
  CHECK_EQ(unplugged.status, 3);
  CHECK(has(unplugged.output, "MISSING ttyGone plug the board in"));
}

TEST(completion, offers_boards_and_tests_but_leaves_files_to_the_shell) {
  const std::string image = build_image("tests/fixtures/archives", "image", {});
  CHECK_EQ(offers("manx run " + image + " -t arch"), "archived.fails archived.had_its_setup");
  CHECK_EQ(offers("manx run x --board qemu-a"), "qemu-arm7");
  CHECK_EQ(offers("manx run x --junit "), "");
  CHECK_EQ(offers("manx run bu"), "");
}

// Bash and zsh complete only at a terminal, so there the hook is called as they would call it.
TEST(completion, works_in_each_shell) {
  const Scratch scratch;
  CHECK_EQ(in_shell("bash",
                    "source <(manx completion bash); COMP_LINE='manx run --shuf x' COMP_POINT=15; _manx manx;"
                    "echo ${COMPREPLY[@]}"),
           "--shuffle");
  CHECK_EQ(in_shell("zsh",
                    "compdef() {}; compadd() { echo ${(P)2} }; source <(manx completion zsh);"
                    "words=(manx run --shuf) CURRENT=3 PREFIX=--shuf; _manx"),
           "--shuffle");
  CHECK_EQ(in_shell("fish", "manx completion fish | source; complete -C 'manx run --shuf'"), "--shuffle");
}
