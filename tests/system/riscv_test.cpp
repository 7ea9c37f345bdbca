// What works on a Cortex-M3 works on RISC-V. faults_test has the mixed fault suite.
#include <fmt/format.h>

#include "tests/support/builds.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/keyboard.hpp"

using namespace tests;

namespace {

const Build rv32{"qemu-rv32", "-Os"};

}  // namespace

// The linker shortens calls to 2 bytes, and each level of optimisation moves the labels in its own way.
TEST_WITH(riscv, gives_the_verdicts_of, (const char*, name), (const char*, flags), "@flags") {
  check_fixture(fixture(name, {"qemu-rv32", flags}));
}
CASE(riscv, gives_the_verdicts_of, "checks_c", "-Os");
CASE(riscv, gives_the_verdicts_of, "checks_c", "-O0");
CASE(riscv, gives_the_verdicts_of, "checks_c", "-O2 -flto");
CASE(riscv, gives_the_verdicts_of, "checks_bare_cpp", "-Os");
CASE(riscv, gives_the_verdicts_of, "division", "-Os");
CASE(riscv, gives_the_verdicts_of, "division", "-O2 -flto");
CASE(riscv, gives_the_verdicts_of, "quad", "-Os");
CASE(riscv, gives_the_verdicts_of, "no_exceptions", "-Os");
CASE(riscv, gives_the_verdicts_of, "c_library", "-Os");
CASE(riscv, gives_the_verdicts_of, "budgets_c", "-Os");

TEST(riscv, has_fakes_in_both_languages, "@flags") {
  for (const char* name : {"in_c", "in_cpp"}) check_fixture(build_image("tests/fakes_fixtures", name, rv32));
}

TEST(riscv, runs_unity_suites, "@flags") {
  for (const char* name : {"each_assertions", "each_collected", "each_own_main", "each_runner", "groups"})
    check_fixture(build_image("tests/unity_fixtures", name, rv32));
}

TEST(riscv, catches_each_kind_of_fault, "@flags") {
  const Report report = manx_run({build_image("src/conformance", "faults", rv32)});
  CHECK_GE(report.results.size(), 18);
  for (const TestResult& result : report.results)
    CHECK_EQ(result.test + ' ' + result.verdict, result.test + " pass");
  CHECK_EQ(manx_run({build_image("src/conformance", "hangs", rv32)}).verdicts(), "timeout pass timeout pass");
}

TEST(riscv, counts_instructions_exactly, "@flags") {
  const Report report = manx_run({fixture("counted_nops", rv32)});
  const TestResult& result = report["nops.are_counted"];
  CHECK_EQ(result.figure("more") - result.figure("few"), 100);
}

TEST(riscv, gives_the_coverage_that_the_pc_does, "@flags") {
  const Scratch scratch;
  const auto counts_on = [](const std::string& board) {
    const Report report =
        manx_run({build_image("tests/coverage_fixtures", "counted", {board, "-Os"}), "--coverage", board});
    CHECK_EQ(report.verdicts(), "pass pass fault timeout fault fault fail pass pass skip");
    must_run({"lcov", "-q", "-c", "-d", board, "--gcov-tool",
              board == "pc" ? "gcov" : "riscv64-unknown-elf-gcov", "-o", "run.info"});
    const std::string text = file_text("run.info");
    const size_t first = text.find("\nDA:", text.find("scale.c"));
    REQUIRE(first != std::string::npos);
    return text.substr(first, text.find("\nLF:", first) - first);
  };
  CHECK_EQ(counts_on("qemu-rv32"), counts_on("pc"));
}

TEST_WITH(riscv, is_debugged, (const char*, test), (const char*, line), (const char*, verdict), "@flags") {
  const std::string image = fixture("faults", {"qemu-rv32", "-O0"}, "semihosting");
  const Scratch scratch;
  Keyboard keyboard({"env", "TERM=dumb", runner_program(), "debug", image, test});
  keyboard.answer("(gdb) ", "continue\n");
  keyboard.answer("(gdb) ", "backtrace\n");
  keyboard.answer(line, "");
  keyboard.answer("(gdb) ", "continue\n");
  keyboard.answer(fmt::format("{}: {}", test, verdict), "quit\n");
  CHECK_EQ(keyboard.finish().status, 1);
}
CASE(riscv, is_debugged, "handler.fail_check", "in check ()", "fail");
CASE(riscv, is_debugged, "memory.fault_wild_write", "in call_write_wild ()", "fault");

// The firmware has picolibc's start-up code and linker script, and one of these for its traps.
TEST_WITH(riscv, serves_own_firmware_that_make_builds, (const char*, handler), "@flags") {
  const Scratch scratch;
  const auto make = [](const std::string& kind) {
    must_run({"make", "-j2", "-f", source_folder() / "tests/fixtures/riscv/Makefile", kind + ".elf",
              "PREFIX=" + installed_prefix().string()});
    return kind + ".elf";
  };
  check_fixture(make(handler));
  const Words passing{"-t", "*pass_*"};
  CHECK_FALSE(manx::contains(manx_run(Words{make(handler)} + passing).output, "manx_fault_entry"));
  CHECK(has(manx_run(Words{make("SPINS")} + passing).output, "nothing leads to manx_fault_entry"));
}
CASE(riscv, serves_own_firmware_that_make_builds, "NONE");
CASE(riscv, serves_own_firmware_that_make_builds, "CALLS");

TEST(riscv, has_fakes_with_a_makefile_that_is_all_c, "@flags") {
  const Scratch scratch;
  must_run({"make", "-j2", "-f", source_folder() / "tests/fixtures/riscv/Makefile", "faked",
            "MANX_HOSTOPS=semihosting", "PREFIX=" + installed_prefix().string()});
  CHECK_EQ(manx_run({"faked"}).verdicts(), "pass");
}

TEST(riscv, serves_own_firmware_that_cmake_builds, "@flags") {
  const Scratch scratch;
  const Path project = source_folder() / "tests/fixtures/riscv";
  must_run({"cmake", "-GNinja", "-S", project, "-B", "build", "--toolchain", project / "toolchain.cmake",
            "-DManx_DIR=" + (installed_prefix() / "share/manx").string()});
  must_run({"ninja", "-j2", "-C", "build"});
  check_fixture("build/firmware.elf");
}
