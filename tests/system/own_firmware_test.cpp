// Firmware that has its own start-up code, linker script, handlers and scheduler.
#include <fmt/format.h>

#include <algorithm>

#include "tests/support/builds.hpp"
#include "tests/support/ctest.hpp"
#include "tests/support/expectations.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

constexpr const char* image = "build/m3/tests.elf";
constexpr const char* not_installed = "warning: fault capture is not installed";

// A copy of examples/makefile, in the working folder.
class Example : public Scratch {
 public:
  Example() {
    for (const char* part : {"Makefile", "firmware", "link", "queue", "test"})
      fs::copy(source_folder() / "examples/makefile" / part, part, fs::copy_options::recursive);
  }

  static void make(const Words& settings) {
    must_run(Words{"make", "-j2", "PLATFORM=m3", "PREFIX=" + installed_prefix().string()} + settings);
  }
};

// Builds own.c, in the working folder, and runs it.
Report run_source(const std::string& board, const std::string& options, const std::string& text) {
  write_file("CMakeLists.txt",
             "cmake_minimum_required(VERSION 3.21)\nproject(own C)\nfind_package(Manx REQUIRED)\n"
             "manx_add_tests(own SOURCES own.c " +
                 options + ")\n");
  write_file("own.c", text);
  must_run(configure_command(".", "build", {board}));
  must_run({"ninja", "-j2", "-C", "build"});
  return manx_run({"build/own.elf"});
}

Path fixtures() { return source_folder() / "tests/fixtures/firmware/own"; }

void check_faults_are_caught() {
  const Report report = manx_run({image, "-t", "faults.*"});
  CHECK_EQ(report.verdicts(), "pass pass");
  CHECK_FALSE(manx::contains(report.output, "warning"));
}

std::string start_of_run() { return manx_run({image, "-t", "queue.*"}).output; }

}  // namespace

TEST(own_firmware, needs_no_edit_of_its_linker_script) {
  const Example example;
  for (const std::string layout : {"load_address", "at_etext", "after_text"}) {
    Example::make({"LAYOUT=" + layout});
    const Report report = manx_run({image});
    CHECK_EQ(report["start_up.copies_initialised_data"].verdict, "pass");
    CHECK_EQ(report.counts.at("pass"), 8);
    CHECK_EQ(report.status, 0);
  }
}

TEST(own_firmware, keeps_the_tests_of_a_static_library) {
  const Example example;
  write_file("Makefile",
             file_text("Makefile") +
                 "$(IMAGE): libmore.a\nlibmore.a: $(BUILD)/more.o; $(AR) rcs $@ $^\nLDFLAGS += libmore.a\n");
  write_file(
      "more.c",
      "#include <manx/test.h>\nstatic int n;\nSETUP(more) { n = 1; }\nTEST(more, runs) { CHECK(n); }\n");
  Example::make({});
  CHECK_EQ(manx_run({image})["more.runs"].verdict, "pass");
}

// The firmware's C handler calls manx_fault_entry, or once optimised jumps to it.
TEST_WITH(own_firmware, runs_tests_in_a_task, (const char*, optimize)) {
  const Example example;
  Example::make({fmt::format("OPTIMIZE={}", optimize),
                 "SOURCES=" + (fixtures() / "in_tasks.c").string() +
                     " $(filter-out %/start.c,$(wildcard firmware/*.c))",
                 "MANX_LDFLAGS=-Wl,--gc-sections,--wrap=manx_hostops_read"});
  check_fixture(image);
  CHECK_FALSE(manx::contains(manx_run({image, "-t", "*restart"}).output, "warning"));
}
CASE(own_firmware, runs_tests_in_a_task, "-O0");
CASE(own_firmware, runs_tests_in_a_task, "-Os");

TEST(own_firmware, is_told_when_faults_would_miss_manx) {
  const Example example;
  write_file("firmware/hard_fault.c",
             "__asm__(\".syntax unified\\n.global HardFault_Handler\\n.thumb_func\\n"
             "HardFault_Handler: ldr r0, =manx_fault_entry\\nbx r0\\n.ltorg\");\n");
  Example::make({});
  check_faults_are_caught();

  write_file("firmware/hard_fault.c", "void HardFault_Handler(void) { for (;;) {} }\n");
  Example::make({"MANX_LDFLAGS="});
  CHECK(has(start_of_run(), not_installed));
  CHECK(has(start_of_run(), "leads to HardFault_Handler"));

  fs::remove("firmware/hard_fault.c");
  Example::make({});
  check_faults_are_caught();

  // Linked first, the vendor's weak handler wins.
  Example::make({"OBJECTS=$(MAIN) $(MANX_OBJECTS) $(SOURCES:%.c=$(BUILD)/%.o)"});
  CHECK(has(start_of_run(), not_installed));
}

TEST_WITH(own_firmware, builds_with_cmake_and_no_board, (const char*, generator)) {
  const Scratch scratch;
  must_run({"cmake", "-G", generator, "-S", fixtures(), "-B", ".", "--toolchain",
            fixtures() / "toolchain.cmake", "-DCMAKE_PREFIX_PATH=" + installed_prefix().string()});
  must_run({"cmake", "--build", ".", "-j2"});
  check_fixture("firmware.elf", {"--board", "qemu-m3"});
  CHECK_EQ(ctest_results(".", {"-R", "restart"})["in_task.pass_after_a_restart"], "Passed");
}
CASE(own_firmware, builds_with_cmake_and_no_board, "Ninja");
CASE(own_firmware, builds_with_cmake_and_no_board, "Unix Makefiles");

TEST(own_firmware, may_bring_its_linker_script_to_a_shipped_board) {
  check_fixture(build_image("tests/fixtures/firmware/own", "firmware", {"qemu-m3", "-Os"}));
}

// CubeMX's _write is weak, as is the shipped boards' own. The link depends on a variable of main, which the
// report of a fault must not overwrite.
TEST_WITH(own_firmware, keeps_its_main_and_output_on_a_shipped_board, (const char*, board), (bool, spins)) {
  const Scratch scratch;
  const Report report = run_source(board, "OWN_MAIN HOSTOPS none", std::string(R"(#include <manx/port.h>
#include <manx/test.h>
#include <stdio.h>
static int written;
static volatile char* port;
void manx_hostops_open(void) { manx_uart_open(); }
void manx_hostops_write(const uint8_t* bytes, size_t count) { while (count) if (port[0] == 1 && port[199] == 1) if (manx_uart_try_write(*bytes)) ++bytes, --count; }
size_t manx_hostops_read(uint8_t* bytes, size_t capacity) { while (!manx_uart_try_read(bytes)) {} return 1; }
__attribute__((weak)) int _write(int file, const char* bytes, int count) { written += count; return count; }
int main(void) { volatile char opened[200]; for (int i = 0; i < 200; ++i) opened[i] = 1; port = opened; manx_main(); }
TEST(own, output) { puts("ab"); CHECK_EQ(written, 3); }
TEST(own, assert_is_reported) { manx_assert_failed(); }
)") + (spins ? "void Undef_Handler(void) { for (;;) {} }\n" : ""));
  CHECK_EQ(report.verdicts(), "pass fault");
  CHECK_EQ(manx::contains(report.output, not_installed), spins);
}
CASE(own_firmware, keeps_its_main_and_output_on_a_shipped_board, "qemu-arm7", true);
CASE(own_firmware, keeps_its_main_and_output_on_a_shipped_board, "qemu-arm7", false);
CASE(own_firmware, keeps_its_main_and_output_on_a_shipped_board, "qemu-m0", false);

// Such a main calls manx_main again after each test, which moves the place where a fault is reported.
TEST(own_firmware, keeps_a_deep_backtrace_under_a_unity_main) {
  const Scratch scratch;
  const Report report = run_source("qemu-m3", "UNITY", R"(#include "unity.h"
int deep(int n) { volatile char room[100] = {1}; if (n == 0) __builtin_trap(); return deep(n - 1) + room[0]; }
void test_first(void) {}
void test_deep(void) { deep(7); }
int main(void) { UNITY_BEGIN(); RUN_TEST(test_first); RUN_TEST(test_deep); return UNITY_END(); }
)");
  CHECK_EQ(std::ranges::count(report["own.test_deep"].backtrace, "deep", &Located::text), 8);
}

TEST(own_firmware, may_run_tests_without_privilege) {
  const Scratch scratch;
  const Report report = run_source("qemu-m3", "", R"(#include <manx/test.h>
SETUP(task) { __asm__ volatile("msr control, %0\n isb" ::"r"(1) : "memory"); }
TEST(task, passes) { CHECK_EQ(1, 1); }
TEST(task, fails) { CHECK_EQ(1, 2); }
TEST(task, reads_null) { CHECK_EQ(*(volatile int*)8, 2); }
)");
  CHECK_EQ(report.verdicts(), "pass fail fault");
}
