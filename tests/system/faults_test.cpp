// One suite mixes every kind of crash, hang and reset among passing tests, and each gets its true verdict.
#include "tests/support/builds.hpp"
#include "tests/support/expectations.hpp"

using namespace tests;

TEST(faults, on_the_pc, "@quick") { check_fixture(fixture("faults")); }
TEST(faults, on_cortex_m3, "@quick") { check_fixture(fixture("faults", {"qemu-m3", "-Os"})); }
TEST(faults, on_cortex_m0) { check_fixture(fixture("faults", {"qemu-m0"}, "semihosting")); }
TEST(faults, on_arm7) { check_fixture(fixture("faults", {"qemu-arm7"})); }

// Each kind of core meets both back ends, and code with and without optimisation.
TEST_WITH(faults, on_board, (const char*, board), (const char*, flags), (const char*, back_end), "@flags") {
  check_fixture(fixture("faults", {board, flags}, back_end));
}
CASE(faults, on_board, "pc", "-O2 -flto", "stdio");
CASE(faults, on_board, "qemu-arm7", "-Os -mthumb", "semihosting");
CASE(faults, on_board, "qemu-m0", "-Os", "uart");
CASE(faults, on_board, "qemu-m3", "-O0", "semihosting");
CASE(faults, on_board, "qemu-m4f", "-Os -flto", "uart");
CASE(faults, on_board, "qemu-m7", "-O2", "uart");
CASE(faults, on_board, "qemu-m33", "-O0", "semihosting");
CASE(faults, on_board, "qemu-m55", "-Os", "uart");
CASE(faults, on_board, "qemu-rv32", "-Os", "uart");
CASE(faults, on_board, "qemu-rv32", "-O0", "semihosting");

// QEMU has no write buffer, so only the code can show that a late BusFault comes before the next message.
TEST(faults, of_a_buffered_write_are_waited_for) {
  const std::string code = must_run(
      {"arm-none-eabi-objdump", "--disassemble=manx_arch_lock", fixture("faults", {"qemu-m3", "-Os"})});
  REQUIRE(has(code, "cpsid"));
  CHECK_LT(code.find("dsb"), code.find("cpsid"));
}

TEST(faults, in_isolation, "@quick") { check_fixture(fixture("faults"), {"--isolate"}); }

TEST(faults, get_the_same_verdicts_with_the_sources_deleted) {
  const Words objects = target_objects();
  const Scratch scratch;
  std::filesystem::copy(source_folder() / "tests/fixtures", "sources");
  must_run(Words{"gcc", "-g", "-I", installed_prefix() / "include", "-o", "image", "sources/faults.c",
                 "sources/expected_faults.c"} +
           objects);
  std::filesystem::remove_all("sources");
  const Report report = manx_run({"./image"});
  CHECK_GT(report.results.size(), 60);
  for (const TestResult& result : report.results) CHECK(has(result.test, '.' + result.verdict + '_'));
}

TEST_WITH(faults, with_clang, (const char*, board), (const char*, flags), "@flags") {
  check_fixture(fixture("faults", {board, flags, "clang"}));
}
CASE(faults, with_clang, "pc", "-O0");
CASE(faults, with_clang, "qemu-m3", "-Os");
CASE(faults, with_clang, "qemu-m33", "-O0");

TEST_WITH(faults, belong_to_their_test_under_sanitizers, (const char*, compiler)) {
  check_fixture(fixture("sanitized", {"pc", "-O0 -fsanitize=address,undefined", compiler}));
}
CASE(faults, belong_to_their_test_under_sanitizers, "gcc");
CASE(faults, belong_to_their_test_under_sanitizers, "clang");

TEST_WITH(faults, before_hello_are_the_rigs, (const char*, board), (const char*, back_end)) {
  const Report report = manx_run({fixture("bad_start", {board}, back_end)});
  CHECK_EQ(report.status, 3);
  CHECK_EQ(report.verdicts(), "not-run");
  CHECK(has(report.output, "stopped before its first test: abort() was called"));
  CHECK(has(report.output, "bad_start.cpp:11"));
  CHECK(has(report.output, "| starting the driver"));
}
CASE(faults, before_hello_are_the_rigs, "pc", "stdio");
CASE(faults, before_hello_are_the_rigs, "qemu-m3", "uart");
CASE(faults, before_hello_are_the_rigs, "qemu-m0", "semihosting");
CASE(faults, before_hello_are_the_rigs, "qemu-arm7", "uart");

TEST_WITH(faults, a_check_outside_any_test_is_not_lost, (const char*, board)) {
  const Report report = manx_run({fixture("stray", {board})});
  CHECK_EQ(report.status, 3);
  CHECK(has(report.output, "a check failed outside any test"));
  CHECK(has(report.output, "stray.c:6"));
}
CASE(faults, a_check_outside_any_test_is_not_lost, "pc");
CASE(faults, a_check_outside_any_test_is_not_lost, "qemu-m3");

TEST(faults, in_an_exit_handler_fail_the_run, "@quick") {
  const Report report = manx_run({fixture("running"), "-t", "late.*"});
  CHECK_EQ(report.status, 1);
  CHECK_EQ(report.names(), "late.crashes_at_exit (exit)");
  CHECK_EQ(report.verdicts(), "pass fault");

  const Report isolated =
      manx_run({fixture("running"), "-t", "late.*", "-t", "many.*", "-t", "stuck.last", "--isolate"});
  CHECK_EQ(isolated.names(), "stuck.last late.crashes_at_exit (exit) many.failures");
  CHECK_EQ(isolated.verdicts(), "pass pass fault fail");
}

TEST(faults, firmware_reaches_no_file_and_no_shell) {
  const std::string image = fixture("host_access", {"qemu-m3"}, "semihosting");
  const Scratch scratch;
  write_file("kept.txt", "mine");
  CHECK_EQ(manx_run({image}).verdicts(), "pass pass pass pass");
  // With the default back end there is no semihosting at all.
  CHECK_EQ(manx_run({fixture("host_access", {"qemu-m3"})}).verdicts(), "fault fault fault fault");
  CHECK_EQ(file_text("kept.txt"), "mine");
  CHECK_FALSE(std::filesystem::exists("made.txt"));
  CHECK_FALSE(std::filesystem::exists("ran.txt"));
}
