// Clang and lld build for a Cortex-M all that GCC does but coverage. faults_test has the mixed fault suite.
#include "tests/support/builds.hpp"
#include "tests/support/expectations.hpp"

using namespace tests;

namespace {

const Build clang_m3{"qemu-m3", "-Os", "clang"};

}  // namespace

TEST_WITH(clang, gives_the_verdicts_of, (const char*, name), "@flags") {
  check_fixture(fixture(name, clang_m3));
}
CASE(clang, gives_the_verdicts_of, "checks_c");
CASE(clang, gives_the_verdicts_of, "checks_cpp");
CASE(clang, gives_the_verdicts_of, "c_library");
CASE(clang, gives_the_verdicts_of, "budgets");

TEST(clang, keeps_the_tests_of_static_libraries, "@flags") {
  const Report report = manx_run({build_image("tests/fixtures/archives", "image", clang_m3)});
  CHECK_EQ(report.names(), "archived.had_its_setup archived.fails direct.has_its_fake");
  CHECK_EQ(report.verdicts(), "pass fail pass");
}

// lld sends a file's own calls to the fake even where FAKE_SPARES_OWN_FILE would let them pass it by.
TEST(clang, has_fakes_in_both_languages, "@flags") {
  for (const char* name : {"in_c", "in_cpp"}) {
    const Report report = manx_run({build_image("tests/fakes_fixtures", name, clang_m3)});
    CHECK_GT(report.results.size(), 20);
    for (const TestResult& result : report.results) {
      if (result.verdict != "skip" && !result.test.ends_with("keeps_its_own_file_on_request"))
        CHECK(has(result.test, '.' + result.verdict + '_'));
    }
  }
}

// For this name of the target Clang finds only the host's objcopy.
TEST(clang, takes_the_objcopy_of_the_toolchain_for_fakes, "@flags") {
  const Scratch scratch;
  write_file("CMakeLists.txt",
             "cmake_minimum_required(VERSION 3.21)\nproject(own C)\nfind_package(Manx REQUIRED)\n"
             "manx_add_tests(own SOURCES test.c real.c)\ntarget_link_options(own PRIVATE "
             "--target=thumbv7m-none-eabi)\n");
  write_file("real.c", "int inner(void) { return 1; }\nint outer(void) { return inner() + 1; }\n");
  write_file("test.c", R"(#include <manx/fake.h>
#include <manx/test.h>
int inner(void), outer(void);
FAKE(int, inner);
TEST(own, file) { CHECK_EQ(outer(), 1); CHECK_EQ(FAKE_REAL(inner)(), 1); }
)");
  must_run(configure_command(".", "build", {"qemu-m3", "-O0", "clang"}));
  must_run({"ninja", "-j2", "-C", "build"});
  CHECK_EQ(manx_run({"build/own.elf"}).verdicts(), "pass");
}
