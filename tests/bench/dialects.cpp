#include "dialects.hpp"

namespace bench {
namespace {

constexpr std::array<std::string_view, 7> manx_checks = {
    "CHECK_EQ({a}, {e})",  "CHECK_EQ({a}, {e})",     "CHECK({a})",        "CHECK_FALSE({a})",
    "CHECK_STR({a}, {e})", "CHECK_MEM({a}, {e}, 8)", "CHECK_LT({a}, {e})"};

constexpr std::string_view manx_cmake = R"(find_package(Manx REQUIRED)
manx_add_tests(tests SOURCES ${sources} subject.c))";

}  // namespace

const Dialect manx_c{.name = "manx",
                     .suffix = "c",
                     .head = "#include <manx/test.h>",
                     .test = "TEST({suite}, {name})",
                     .checks = manx_checks,
                     .cmake = manx_cmake};

const Dialect manx_cpp{.name = "manx-cpp",
                       .suffix = "cpp",
                       .head = "#include <manx/test.h>",
                       .test = "TEST({suite}, {name})",
                       .checks = manx_checks,
                       .cmake = manx_cmake};

const Dialect manx_semihosting{.name = "manx-semihosting",
                               .suffix = "c",
                               .head = manx_c.head,
                               .test = manx_c.test,
                               .checks = manx_checks,
                               .cmake =
                                   "find_package(Manx REQUIRED)\nmanx_add_tests(tests SOURCES ${sources} "
                                   "subject.c HOSTOPS semihosting)"};

// Unity's own spelling, built with Manx's unity.h. It takes one file.
const Dialect unity_layer{
    .name = "unity-layer",
    .suffix = "c",
    .head = "#include \"unity.h\"\nvoid setUp(void) {{}}\nvoid tearDown(void) {{}}",
    .test = "void test_{name}(void)",
    .checks = {"TEST_ASSERT_EQUAL_INT({e}, {a})", "TEST_ASSERT_EQUAL_HEX32({e}, {a})",
               "TEST_ASSERT_TRUE({a})", "TEST_ASSERT_FALSE({a})", "TEST_ASSERT_EQUAL_STRING({e}, {a})",
               "TEST_ASSERT_EQUAL_MEMORY({e}, {a}, 8)", "TEST_ASSERT_LESS_THAN_INT({e}, {a})"},
    .cmake = R"(find_package(Manx REQUIRED)
add_library(subject subject.c)
manx_add_tests(tests SOURCES ${sources} LINK subject UNITY))"};

// Debian has no Unity. This stands in for it: a call for each check, and Unity's line for each test.
const Dialect unity_text{
    .name = "text",
    .suffix = "c",
    .head = "#include <string.h>\nvoid expect(long actual, long expected, int line);",
    .test = "void test_{suite}_{name}(void)",
    .checks = {"expect({a}, {e}, __LINE__)", "expect({a}, {e}, __LINE__)", "expect({a}, 1, __LINE__)",
               "expect({a}, 0, __LINE__)", "expect(strcmp({a}, {e}), 0, __LINE__)",
               "expect(memcmp({a}, {e}, 8), 0, __LINE__)", "expect({a} < {e}, 1, __LINE__)"},
    .declaration = "void test_{suite}_{name}(void);",
    .entry = R"({{test_{suite}_{name}, "test_{suite}_{name}"}},)",
    .main = R"(void out(int c);
{declarations}
static int failed_line;
void expect(long actual, long expected, int line) {{ if (actual != expected) failed_line = line; }}
static void print(const char *text) {{ while (*text) out(*text++); }}
static const struct {{ void (*run)(void); const char *name; }} all[] = {{
{entries}
}};
int main(void) {{
  for (unsigned i = 0; i < sizeof all / sizeof *all; i++) {{
    failed_line = 0;
    all[i].run();
    print("test/test_module.c:123:");
    print(all[i].name);
    print(failed_line ? ":FAIL\n" : ":PASS\n");
  }}
  return 0;
}}
)",
    .cmake = R"(add_executable(tests ${sources} subject.c "${bare}/start.c")
set_target_properties(tests PROPERTIES SUFFIX .elf)
target_link_options(tests PRIVATE --specs=nano.specs -nostartfiles -Wl,--gc-sections "-T${bare}/link.ld"))"};

const Dialect cmocka{
    .name = "cmocka",
    .suffix = "c",
    .head = "#include <setjmp.h>\n#include <stdarg.h>\n#include <stddef.h>\n#include <cmocka.h>",
    .test = "void {suite}_{name}(void **state)",
    .checks = {"assert_int_equal({a}, {e})", "assert_int_equal({a}, {e})", "assert_true({a})",
               "assert_false({a})", "assert_string_equal({a}, {e})", "assert_memory_equal({a}, {e}, 8)",
               "assert_true({a} < {e})"},
    .declaration = "void {suite}_{name}(void **state);",
    .entry = "cmocka_unit_test({suite}_{name}),",
    .main = R"(#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <cmocka.h>
{declarations}
static const struct CMUnitTest all[] = {{
{entries}
}};
int main(void) {{ return cmocka_run_group_tests(all, NULL, NULL); }}
)",
    .cmake = "add_executable(tests ${sources} subject.c)\ntarget_link_libraries(tests cmocka)"};

const Dialect doctest{.name = "doctest",
                      .suffix = "cpp",
                      .head = "#include <cstring>\n#include <doctest/doctest.h>",
                      .test = R"(TEST_CASE("{suite}.{name}"))",
                      .checks = {"CHECK({a} == {e})", "CHECK({a} == {e})", "CHECK({a})", "CHECK_FALSE({a})",
                                 "CHECK(std::strcmp({a}, {e}) == 0)", "CHECK(std::memcmp({a}, {e}, 8) == 0)",
                                 "CHECK({a} < {e})"},
                      .main = "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n",
                      .cmake = "add_executable(tests ${sources} subject.c)"};

const Dialect googletest{
    .name = "googletest",
    .suffix = "cpp",
    .head = "#include <cstring>\n#include <gtest/gtest.h>",
    .test = "TEST({suite}, {name})",
    .checks = {"EXPECT_EQ({a}, {e})", "EXPECT_EQ({a}, {e})", "EXPECT_TRUE({a})", "EXPECT_FALSE({a})",
               "EXPECT_STREQ({a}, {e})", "EXPECT_EQ(std::memcmp({a}, {e}, 8), 0)", "EXPECT_LT({a}, {e})"},
    .cmake = "add_executable(tests ${sources} subject.c)\ntarget_link_libraries(tests gtest_main gtest)"};

const Dialect googletest_adapted = [] {
  Dialect dialect = googletest;
  dialect.name = "manx_googletest";
  dialect.cmake =
      "find_package(Manx REQUIRED)\nmanx_add_tests(tests GOOGLETEST SOURCES ${sources} subject.c)\n"
      "if(CMAKE_CROSSCOMPILING)\ninclude(\"${bare}/googletest.cmake\")\n"
      "add_googletest_alone(alone ${sources} subject.c)\nendif()";
  return dialect;
}();

const Dialect cpputest{
    .name = "cpputest",
    .suffix = "cpp",
    .head = "#include <CppUTest/TestHarness.h>\nTEST_GROUP({suite}){{}};",
    .test = "TEST({suite}, {name})",
    .checks = {"LONGS_EQUAL({e}, {a})", "UNSIGNED_LONGS_EQUAL({e}, {a})", "CHECK({a})", "CHECK_FALSE({a})",
               "STRCMP_EQUAL({e}, {a})", "MEMCMP_EQUAL({e}, {a}, 8)", "CHECK_COMPARE({a}, <, {e})"},
    .main = R"(#include <CppUTest/CommandLineTestRunner.h>
int main(int count, char **words) {{ return RUN_ALL_TESTS(count, words); }}
)",
    .cmake = "add_executable(tests ${sources} subject.c)\ntarget_link_libraries(tests CppUTest)"};

}  // namespace bench
