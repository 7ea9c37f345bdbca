// A vendor's project and drivers: manx_attach, CMSIS on the PC, and a suite that is too large for its chip.
#include <fmt/format.h>

#include "tests/support/builds.hpp"
#include "tests/support/ctest.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/keyboard.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

// Six tests of 90 KB each, for a chip with 256 KB.
void write_large_suite() {
  std::string text = R"(#include <manx/fake.h>
#include <manx/test.h>
int sensor(void);
int reading(void);
FAKE(int, sensor);
static volatile int set_up;
SETUP(big) { set_up = 1; }
#define BIG(n) TEST(big, t##n) { static const char table[90000] = {0, n}; \
  CHECK_EQ(table[set_up], n); CHECK_EQ(reading(), 1); CHECK_NE(n, 5); }
)";
  for (int number = 1; number <= 6; ++number) text += fmt::format("BIG({})\n", number);
  write_file("big.c", text +
                          "enum Colour { RED, BLUE };\n"
                          "TEST_WITH(big, with, (enum Colour, colour)) { CHECK_EQ(colour, BLUE); }\n"
                          "CASE(big, with, BLUE);\n");
  write_file("sensor.c", "int sensor(void) { return 7; }\nint reading(void) { return sensor() + 1; }\n");
  write_file(
      "CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.21)\nproject(big C)\nfind_package(Manx REQUIRED)\n"
      "manx_add_tests(big SOURCES big.c sensor.c SPLIT)\nmanx_add_tests(whole SOURCES big.c sensor.c)\n"
      "set_target_properties(whole PROPERTIES EXCLUDE_FROM_ALL ON)\n");
}

void build_driver_test() {
  const Words objects = target_objects();
  write_file("cmsis_gcc.h", "#ifndef __CMSIS_GCC_H\n#error this is for a Cortex-M\n#endif\n");
  write_file("driver.c", R"(#include <manx/registers.h>
  #include "cmsis_gcc.h"
#define CONTROL (*(volatile uint32_t*)0x40004000)
static volatile int is_done;
static void finish(void) { is_done = 1; }
SETUP(driver) { FAKE_REGISTERS(&CONTROL, 4); CONTROL = 1; }
TEST(driver, sets_a_bit_atomically) {
  __disable_irq();
  while (__STREXW(__LDREXW(&CONTROL) | 4, &CONTROL) != 0) {}
  CHECK_WRITES(CONTROL, 1, 5);
  CHECK_EQ(__STREXW(0, &CONTROL), 1);
  CHECK_EQ(__get_PRIMASK(), 1);
}
TEST(driver, starts_unmasked_and_waits) {
  CHECK_EQ(__get_PRIMASK(), 0);
  MANX_CORE.on_wait = finish;
  while (!is_done) __WFI();
}
TEST(driver, computes) {
  CHECK_EQ(__RBIT(6), 0x60000000); CHECK_EQ(__CLZ(0), 32); CHECK_EQ(__REV16(0x11223344), 0x22114433);
  CHECK_EQ(__ROR(1, 33), 0x80000000); CHECK_EQ(__SSAT(-200, 8), -128); CHECK_EQ(__USAT(300, 8), 255);
}
TEST(driver, crashes) {
  CONTROL = 2;
  is_done = CONTROL + CONTROL;
  is_done += 10;
  CONTROL = 3;
  *(volatile int*)0x50000000 = is_done;
}
)");
  must_run(Words{"gcc", "-g", "-I" + (installed_prefix() / "include").string(), "-includemanx/cmsis.h",
                 "driver.c", "-Wl,--gc-sections", "-o", "driver"} +
           objects);
}

}  // namespace

TEST(vendor, attaches_to_an_sdks_executable) {
  const Scratch scratch;
  const Path project = source_folder() / "tests/fixtures/vendor";
  must_run({"cmake", "-GNinja", "-S", project, "-B", ".", "--toolchain",
            project / "cmake/gcc-arm-none-eabi.cmake", "-DCMAKE_PREFIX_PATH=" + installed_prefix().string()});
  must_run({"ninja", "-j2"});
  check_fixture("blinky.elf", {"--board", "qemu-m3"});
  CHECK_EQ(ctest_results(".", {"-R", "fake"})["blinky.pass_with_a_fake"], "Passed");
}

TEST(vendor, splits_a_suite_that_does_not_fit) {
  const Scratch scratch;
  write_large_suite();
  must_run(configure_command(".", "build", {"qemu-m0", "-Os"}));
  CHECK(has(run({"ninja", "-j2", "-C", "build", "whole"}).output, "whole.elf does not fit: FLASH is 2"));
  write_file("build/big.elf.parts/4.elf", "of an earlier link");
  write_file("build/big.elf.parts/2.hex", "the user's");
  CHECK(has(must_run({"ninja", "-j2", "-C", "build"}), "split into 3 parts"));
  CHECK_FALSE(fs::exists("build/big.elf.parts/4.elf"));
  CHECK(fs::exists("build/big.elf.parts/2.hex"));

  const Report all = manx_run({"build/big.elf"});
  CHECK_EQ(all.names(), "big.t1 big.t2 big.t3 big.t4 big.t5 big.t6 big.with(BLUE)");
  CHECK_EQ(all.verdicts(), "pass pass pass pass fail pass pass");
  CHECK(has(all["big.t5"].failures.at(0).text, "5"));
  CHECK_EQ(manx_run({"build", "-t", "big.t4"}).names(), "big.t4");
  write_file("some.tests", "big.with RED\nbig.t1\nbig.t4\n");
  CHECK_EQ(manx_run({"build/big.elf", "--list", "some.tests"}).verdicts(), "fail pass pass");
  CHECK_EQ(ctest_results("build", {"-R", "t6"})["big.t6"], "Passed");

  CHECK(has(call_manx({"run", "build/big.elf.parts/2.elf"}).output, "a later part"));
  fs::rename("build/big.elf.parts/3.elf", "build/big.elf.parts/2.elf");
  CHECK(has(call_manx({"run", "build/big.elf"}).output, "from another build"));
  fs::remove_all("build/big.elf.parts");
  CHECK(has(call_manx({"run", "build/big.elf"}).output, "is missing"));
}

TEST(vendor, has_cmsis_on_the_pc_and_debugs_past_faked_accesses) {
  const Scratch scratch;
  build_driver_test();
  CHECK_EQ(manx_run({"./driver"}).verdicts(), "pass pass pass fault");

  Keyboard keyboard({"env", "TERM=dumb", runner_program(), "debug", "driver", "driver.crashes"});
  for (const auto& [shown, command] : {std::pair{"CONTROL = 2;", "next\n"},
                                       {"CONTROL + CONTROL;", "next\n"},
                                       {"is_done += 10;", "continue\n"},
                                       {"= is_done;", "print is_done\n"},
                                       {"$1 = 14", "quit\n"}}) {
    keyboard.answer(shown, "");
    keyboard.answer("(gdb) ", command);
  }
  CHECK_EQ(keyboard.finish().status, 0);
}
