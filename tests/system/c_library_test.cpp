// The usual calls of the C library work on a board as they do on the PC, with newlib-nano and with picolibc.
#include "tests/support/builds.hpp"
#include "tests/support/expectations.hpp"

using namespace tests;

TEST(c_library, is_whole_on_cortex_m3) { check_fixture(fixture("c_library", {"qemu-m3", "-Os"})); }

TEST_WITH(c_library, is_whole_on_board, (const char*, board), (const char*, flags), "@flags") {
  check_fixture(fixture("c_library", {board, flags}));
}
CASE(c_library, is_whole_on_board, "qemu-arm7", "-O0");
CASE(c_library, is_whole_on_board, "qemu-m0", "-Os");
CASE(c_library, is_whole_on_board, "qemu-m4f", "-Os -flto");
CASE(c_library, is_whole_on_board, "qemu-m55", "-Os");

TEST(c_library, formats_numbers_as_the_pc_does) {
  const Report board = manx_run({fixture("formats", {"qemu-m3", "-Os"})});
  const std::string& text = board["formats.of_numbers"].output;
  CHECK_GT(text.size(), 4000);
  CHECK_EQ(text, manx_run({fixture("formats")})["formats.of_numbers"].output);
}

TEST(c_library, serves_the_streams_of_cpp, "@quick") {
  CHECK_EQ(manx_run({fixture("streams", {"qemu-m3", "-Os"})}).verdicts(), "pass pass");
}

TEST(c_library, costs_nothing_in_an_image_that_does_not_use_it) {
  const std::string symbols = must_run({"arm-none-eabi-nm", fixture("stray", {"qemu-m3", "-Os"})});
  CHECK(has(symbols, "manx_main"));
  for (const char* name : {"printf", "formatting", " T fflush", "_impure_ptr", "_gettimeofday", "malloc"}) {
    if (manx::contains(symbols, name)) CHECK_STR(name, "nothing");
  }
}

TEST(picolibc, works_on_a_shipped_board_and_with_its_own_start_up_code, "@flags") {
  for (const char* image : {"on_board", "in_firmware", "with_unity"})
    check_fixture(build_image("tests/fixtures/picolibc", image, {"qemu-m3", "-Os"}));
}

TEST(picolibc, works_with_make, "@flags") {
  const Scratch scratch;
  must_run({"make", "-j2", "-f", source_folder() / "tests/fixtures/picolibc/Makefile",
            "PREFIX=" + installed_prefix().string()});
  check_fixture("firmware.elf");
}
