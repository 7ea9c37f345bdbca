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
