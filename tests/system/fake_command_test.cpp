// `manx fake` writes fakes that compile and work, for the kinds of declaration that vendors use.
#include <fmt/format.h>

#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

const Path vendor = source_folder() / "tests/fakes_fixtures/vendor";

void compile(const Words& command, const std::string& source) {
  CHECK_EQ(must_run(command + Words{"-fsyntax-only", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-I",
                                    installed_prefix() / "include", "-I", vendor, source}),
           "");
}

Outcome fake_uart(const Words& more = {}) {
  return call_manx(Words{"fake", vendor / "uart.h", "--include", "config.h", "-I", vendor} + more);
}

}  // namespace

TEST(fake_command, writes_fakes_for_both_languages, "@quick") {
  const Scratch scratch;
  const std::string said = fake_uart({"--out", "test"}).output;
  CHECK(has(said, "uart.h: warning: 4 functions cannot be faked"));
  CHECK(has(said, "11 fakes in test/fake_uart.h and test/fake_uart.c"));
  const std::string header = file_text("test/fake_uart.h");
  CHECK(has(header,
            "(PLAIN, UartStatus, uart_send, (Uart *, uart), (const uint8_t *, data), (size_t, size));"));
  CHECK(has(header, "(VARIADIC_NORETURN, void, uart_panic, (const char *, format));"));
  CHECK(has(header, "No fake of uart_is_idle: the header defines it"));
  CHECK(has(header, "No fake of uart_put: a macro of that name"));
  CHECK_FALSE(manx::contains(header, "clock_enable") || manx::contains(header, "uart_dma"));
  for (const char* compiler : {"gcc", "clang", "arm-none-eabi-gcc"}) compile({compiler}, "test/fake_uart.c");
  for (const char* compiler : {"g++", "clang++"})
    compile({compiler, "-xc++", "-DMANX_NO_SHORT_NAMES"}, "test/fake_uart.c");
}

TEST(fake_command, reads_as_a_cross_compiler_does) {
  const Scratch scratch;
  REQUIRE_EQ(
      fake_uart({"--compiler", "arm-none-eabi-gcc", "--", "-mcpu=cortex-m3", "-mthumb", "-Wall", "-MD"})
          .status,
      0);
  CHECK(has(file_text("fake_uart.h"), "uart_dma"));
  compile({"arm-none-eabi-gcc", "-mcpu=cortex-m3"}, "fake_uart.c");
}

TEST(fake_command, finds_the_header_from_a_new_folder) {
  const Scratch scratch;
  REQUIRE_EQ(call_manx({"fake", write_file("pins.h", "int pin_read(int pin);"), "-o", "test/fakes"}).status,
             0);
  compile({"gcc"}, "test/fakes/fake_pins.c");
  REQUIRE_EQ(call_manx({"fake", "/usr/include/libgen.h"}).status, 0);
  CHECK(has(file_text("fake_libgen.h"), "#include \"libgen.h\""));
}

TEST(fake_command, selects_functions) {
  const Scratch scratch;
  CHECK(has(fake_uart({"--nested", "--only", "clock_*", "--only", "uart_s*", "--skip", "*_send"}).output,
            "3 fakes"));
  CHECK(has(file_text("fake_uart.c"), "clock_enable"));
  CHECK_FALSE(manx::contains(file_text("fake_uart.c"), "uart_send"));
}

TEST(fake_command, writes_cpp_in_its_namespaces) {
  const Scratch scratch;
  REQUIRE_EQ(call_manx({"fake", vendor / "motor.hpp"}).status, 0);
  CHECK(has(file_text("fake_motor.h"), "No fake of drive: an earlier fake has that name"));
  CHECK(has(file_text("fake_motor.h"), "No fake of adopt: it passes a class by value"));
  for (const char* compiler : {"g++", "clang++"}) compile({compiler}, "fake_motor.cpp");
}

TEST(fake_command, reads_a_header_as_windows_saves_it) {
  const Scratch scratch;
  write_file("my pins.H", "\xef\xbb\xbf// \xb5s\r\nint pin_read(\\\r\nint pin);\r\n");
  CHECK(has(call_manx({"fake", "my pins.H"}).output, "1 fake in fake_my pins.h"));
  compile({"gcc"}, "fake_my pins.c");
}

TEST_WITH(fake_command, refuses, (const char*, text), (const char*, option), (int, status),
          (const char*, message)) {
  const Scratch scratch;
  const Outcome outcome = call_manx({"fake", write_file("a.h", text), option});
  CHECK_EQ(outcome.status, status);
  CHECK(has(outcome.output, message));
  CHECK_FALSE(fs::exists("fake_a.h") || fs::exists("fake_a.c"));
}
CASE(fake_command, refuses, "\n#include \"b.h\"\n", "-DX", 2,
     "a.h:2: error: 'b.h' file not found next: give the -I");
CASE(fake_command, refuses, "Status f(void);", "-DX", 2, "a.h:1: error: unknown type name 'Status'");
CASE(fake_command, refuses, "", "-DX", 4, "declares no function");
CASE(fake_command, refuses, "static inline void f(void) {}", "-DX", 4, "use register fakes");
CASE(fake_command, refuses, "void gpio_set(void);", "--only=gpio_sat", 2, "did you mean 'gpio_set'");
CASE(fake_command, refuses, "void f(void);", "--compiler=no-such-cc", 2, "cannot start no-such-cc");

TEST(fake_command, replaces_only_its_own_files) {
  const Scratch scratch;
  REQUIRE_EQ(fake_uart().status, 0);
  CHECK_EQ(fake_uart().status, 0);
  write_file("fake_uart.c", "// mine\n");
  CHECK(has(fake_uart().output, "fake_uart.c: error: the file is already there"));
  CHECK_EQ(file_text("fake_uart.c"), "// mine\n");
}
