// The conformance suite tells a porter which faults a board catches, and MANX_GUARDS closes the usual gaps.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

// A copy of the template, in the working folder.
class Port : public Scratch {
 public:
  Port() { fs::copy(installed_prefix() / "share/manx/src/board/template", "board"); }

  static void change(const std::string& file, const std::string& old_text, const std::string& new_text) {
    std::string text = file_text("board/" + file);
    REQUIRE(manx::contains(text, old_text));
    write_file("board/" + file, text.replace(text.find(old_text), old_text.size(), new_text));
  }

  static Report run(const std::string& image) {
    must_run(configure_command(installed_prefix() / "share/manx/src/conformance", "build",
                               {fs::absolute("board")}));
    must_run({"ninja", "-j2", "-C", "build", image});
    return manx_run({"build/" + image + ".elf"});
  }
};

std::string kinds_missed(const Report& report) {
  CHECK_GE(report.results.size(), 17);
  Words kinds;
  for (const TestResult& result : report.results) {
    if (result.verdict != "pass") kinds.push_back(result.test.substr(result.test.find('.') + 1));
    if (result.verdict != "pass") CHECK_EQ(result.verdict, "fail");
  }
  return fmt::to_string(fmt::join(kinds, " "));
}

}  // namespace

// QEMU's LM3S6965 reads 0 from any address.
TEST(conformance, the_template_misses_only_what_its_machine_ignores) {
  const Port port;
  CHECK_EQ(kinds_missed(Port::run("faults")), "unmapped_read unmapped_write");
  CHECK_EQ(Port::run("hangs").verdicts(), "timeout pass timeout pass");
}

TEST(conformance, shows_what_a_port_with_no_guards_misses, "@flags") {
  const Port port;
  Port::change("board.cmake", "MANX_GUARDS ON", "MANX_GUARDS OFF");
  CHECK_EQ(
      kinds_missed(Port::run("faults")),
      "null_read null_write write_to_constant stack_overflow stack_overflow_by_a_large_frame unmapped_read "
      "unmapped_write");
}

TEST(conformance, a_stack_above_the_variables_is_guarded_from_within, "@flags") {
  const Port port;
  Port::change("memory.ld", "0x20000000, LENGTH = 8K", "0x20000000 + 56K, LENGTH = 8K");
  Port::change("memory.ld", "0x20000000 + 8K", "0x20000000");
  CHECK_EQ(kinds_missed(Port::run("faults")), "stack_overflow_by_a_large_frame unmapped_read unmapped_write");
}

// The machine's Cortex-M33 runs the code for both.
TEST_WITH(conformance, the_guards_fit_armv8m, (const char*, core), (const char*, missed), "@flags") {
  const Port port;
  fs::remove("board/board.cpp");
  fs::copy(source_folder() / "examples/trustzone/board/board.c", "board");
  fs::copy(installed_prefix() / "share/manx/src/board/qemu-m33/memory.ld", "board",
           fs::copy_options::overwrite_existing);
  Port::change("board.cmake", "cortex-m3", core);
  Port::change("board.toml", "lm3s6965evb", "mps2-an505");
  CHECK_EQ(kinds_missed(Port::run("faults")), missed);
}
CASE(conformance, the_guards_fit_armv8m, "cortex-m33", "");
CASE(conformance, the_guards_fit_armv8m, "cortex-m23", "division_by_zero");

TEST(conformance, a_non_secure_image_has_its_faults_caught, "@flags") {
  const Path image =
      build_image("examples/trustzone", "tests", {source_folder() / "examples/trustzone/board"});
  const Report report = manx_run({image, "--board", image.parent_path() / "board.toml"});
  CHECK_EQ(kinds_missed(report), "");
  CHECK(has(report.output, "non-secure access to secure memory"));
  CHECK(has(report.output, "SecureFault, SFSR 0x01 (INVEP)"));
}
