// Every kind of check passes and fails, with the right line and values, in C and C++, on every board and
// back end, at each level of optimisation.
#include "tests/support/builds.hpp"
#include "tests/support/expectations.hpp"

using namespace tests;

namespace {

void check_all(const Build& build) {
  for (const std::string& back_end : back_ends(build)) {
    for (const char* name : {"checks_c", "checks_cpp", "no_exceptions"})
      check_fixture(fixture(name, build, back_end));
  }
}

}  // namespace

TEST(checks, on_the_pc, "@quick") { check_all({}); }
TEST(checks, on_cortex_m3, "@quick") { check_all({"qemu-m3", "-Os"}); }

TEST_WITH(checks, on_board, (const char*, board), (const char*, flags)) { check_all({board, flags}); }
CASE(checks, on_board, "pc", "-Os");
CASE(checks, on_board, "pc", "-O2 -flto");
CASE(checks, on_board, "pc", "-O2 -no-pie -gz");
CASE(checks, on_board, "pc", "-O0 --coverage");
CASE(checks, on_board, "qemu-arm7", "-O0");
CASE(checks, on_board, "qemu-arm7", "-Os");
CASE(checks, on_board, "qemu-arm7", "-Os -flto");
CASE(checks, on_board, "qemu-arm7", "-O0 -mthumb");
CASE(checks, on_board, "qemu-arm7", "-Os -mthumb");
CASE(checks, on_board, "qemu-arm7", "-Os -flto -mthumb");
CASE(checks, on_board, "qemu-m0", "-O0");
CASE(checks, on_board, "qemu-m0", "-Os");
CASE(checks, on_board, "qemu-m0", "-Os -flto");
CASE(checks, on_board, "qemu-m3", "-O0");
CASE(checks, on_board, "qemu-m3", "-O3");
CASE(checks, on_board, "qemu-m3", "-Os -flto");
CASE(checks, on_board, "qemu-m4f", "-O0");
CASE(checks, on_board, "qemu-m4f", "-Os");
CASE(checks, on_board, "qemu-m4f", "-Os -flto");

TEST_WITH(checks, with_clang, (const char*, flags)) { check_all({"pc", flags, "clang"}); }
CASE(checks, with_clang, "-O0");
CASE(checks, with_clang, "-Os");
CASE(checks, with_clang, "-O2 -flto");
