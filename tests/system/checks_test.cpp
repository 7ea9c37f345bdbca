// Every kind of check passes and fails, with the right line and values, in C and C++.
//
// Each instruction set meets no optimisation and link-time optimisation, and each processor both back ends.
// Most of these builds also serve faults_test.cpp.
#include "tests/support/builds.hpp"
#include "tests/support/expectations.hpp"

using namespace tests;

namespace {

void check_all(const Build& build, const std::string& back_end = "") {
  for (const char* name : {"checks_c", "checks_cpp", "no_exceptions"})
    check_fixture(fixture(name, build, back_end));
}

}  // namespace

TEST(checks, on_the_pc, "@quick") { check_all({}); }
TEST(checks, on_cortex_m3, "@quick") { check_all({"qemu-m3", "-Os"}); }

TEST_WITH(checks, as_c23_and_cpp23, (const char*, board), (const char*, flags), "@quick") {
  for (const char* name : {"checks_c23", "checks_cpp23"}) check_fixture(fixture(name, {board, flags}));
}
CASE(checks, as_c23_and_cpp23, "pc", "-O0");
CASE(checks, as_c23_and_cpp23, "qemu-m3", "-Os");

TEST_WITH(checks, on_board, (const char*, board), (const char*, flags), (const char*, back_end), "@flags") {
  check_all({board, flags}, back_end);
}
CASE(checks, on_board, "pc", "-Os --coverage -no-pie -gz", "stdio");
CASE(checks, on_board, "pc", "-O2 -flto", "stdio");
CASE(checks, on_board, "qemu-arm7", "-O0", "uart");
CASE(checks, on_board, "qemu-arm7", "-Os -flto", "uart");
CASE(checks, on_board, "qemu-arm7", "-Os -mthumb", "semihosting");
CASE(checks, on_board, "qemu-m0", "-O0", "semihosting");
CASE(checks, on_board, "qemu-m0", "-Os -flto", "uart");
CASE(checks, on_board, "qemu-m3", "-O0", "semihosting");
CASE(checks, on_board, "qemu-m3", "-O3", "uart");
CASE(checks, on_board, "qemu-m4f", "-Os -flto", "uart");

TEST_WITH(checks, with_clang, (const char*, flags), "@flags") { check_all({"pc", flags, "clang"}); }
CASE(checks, with_clang, "-O0");
CASE(checks, with_clang, "-Os");
CASE(checks, with_clang, "-O2 -flto");
