// `manx collect`, as a Makefile calls it: what it refuses, and where it finds tests.
#include <fmt/format.h>

#include <filesystem>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

Words collecting(const Words& compiler) {
  const Path include = installed_prefix() / "include";
  return Words{"collect", "--"} + compiler + Words{"-O2", "-I", include / "manx/compat", "-I", include};
}

Outcome compile_unity(const std::string& stem, const std::string& code, const Words& compiler = {"gcc"}) {
  return call_manx(collecting(compiler) +
                   Words{"-c", write_file(stem + ".c", "#include \"unity.h\"\n" + code)});
}

// Gives the outcome of the first step that fails, or of the link.
Outcome build_unity(const std::string& code, const Words& more = {}, const Words& compiler = {"gcc"}) {
  if (Outcome compiled = compile_unity("a", code, compiler); compiled.status != 0) return compiled;
  static const Words parts = [] {
    const Path folder =
        Path(build_image("tests/unity_fixtures", "groups", {})).parent_path() / "manx_parts/CMakeFiles";
    Words objects;
    for (const char* part : {"manx_target.dir", "manx_hostops_stdio.dir", "manx_unity.dir"}) {
      for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / part)) {
        if (entry.path().extension() == ".o") objects.push_back(entry.path());
      }
    }
    return objects;
  }();
  return call_manx(collecting({runner_program(), "link", "--", "gcc"}) + parts + Words{"a.o"} + more +
                   Words{"-Wl,--gc-sections", "-o", "image"});
}

constexpr const char* main_of_a =
    "\nint main(void) { UNITY_BEGIN(); RUN_TEST(test_a); return UNITY_END(); }\n";

}  // namespace

TEST_WITH(collect, refuses_what_would_not_run, (const char*, code), (const char*, message)) {
  const Scratch scratch;
  write_file("image", "from an earlier build");
  const Outcome outcome = build_unity(fmt::format("void test_a(void) {{}}\n{}", code));
  CHECK_EQ(outcome.status, 2);
  CHECK(has(outcome.output, message));
  CHECK(!std::filesystem::exists("image") || !std::filesystem::exists("a.o"));
}
CASE(collect, refuses_what_would_not_run, "int test_b(void) { return 1; }",
     "a.c:3: error: test_b would not run");
CASE(collect, refuses_what_would_not_run, "#if 0\nTEST_CASE(1)\n#endif\nvoid test_b(int n) {}",
     "it has parameters");
CASE(collect, refuses_what_would_not_run, "TEST_CASE(1) void check(int n) {}",
     "a.c:3: error: this TEST_CASE would not run");
CASE(collect, refuses_what_would_not_run, "TEST_RANGE(<1, 1, 1>) void test_b(int n) {}", "it has no rows");
CASE(collect, refuses_what_would_not_run, "static void test_b(void) { TEST_FAIL(); }", "it is static");
CASE(collect, refuses_what_would_not_run, "int main(void) { return 0; }", "main does not call UNITY_BEGIN");

TEST(collect, refuses_a_test_that_main_does_not_reach) {
  const Scratch scratch;
  const std::string tests = "void test_a(void) {}\nvoid test_b(void) { TEST_FAIL(); }\n";
  const Outcome outcome =
      build_unity(tests + "void forgotten(void) { RUN_TEST(test_b); }" + main_of_a, {"-rdynamic"});
  CHECK_EQ(outcome.status, 2);
  CHECK(has(outcome.output, "a.c:3: error: test_b would not run"));
  CHECK(has(build_unity("#include \"unity_fixture.h\"\nTEST_GROUP(g); TEST_SETUP(g) {} TEST_TEAR_DOWN(g) {}\n"
                        "TEST(g, lost) {}\nvoid test_a(void) {}" +
                        std::string(main_of_a))
                .output,
            "no RUN_TEST_CASE"));
  CHECK(has(build_unity("void run(void) { UNITY_BEGIN(); }").output, "needs a main"));
}

TEST_WITH(collect, refuses_a_test_that_clang_drops, (const char*, code), (const char*, option)) {
  const Scratch scratch;
  const Outcome outcome =
      build_unity(fmt::format("void test_a(void) {{}}\n{}{}", code, main_of_a), {}, {"clang", option});
  CHECK_EQ(outcome.status, 2);
  CHECK(has(outcome.output, "a.c:3: error: test_b would not run"));
}
CASE(collect, refuses_a_test_that_clang_drops, "static void test_b(void) {}", "-w");
CASE(collect, refuses_a_test_that_clang_drops,
     "static void test_b(void) {} static void all(void) { RUN_TEST(test_b); }", "-Wno-unused");
CASE(collect, refuses_a_test_that_clang_drops,
     "static void test_b(void) {} static void (*const all)(void) = test_b;", "-Werror");
CASE(collect, refuses_a_test_that_clang_drops,
     "void test_b(void) { TEST_FAIL(); } void unused(void) { test_b(); }", "-Wall");

TEST(collect, adds_no_warning_and_finds_rows_behind_a_forced_header) {
  const Scratch scratch;
  REQUIRE_EQ(build_unity("static void unused(void) {}\nstatic void test_help(void) {}\n"
                         "TEST_CASE(1) void test_a(int n) { test_help(); }",
                         {}, {"clang", "-Werror", "-include", "unity.h"})
                 .output,
             "");
  CHECK_EQ(manx_run({"./image"}).names(), "a.test_a(1)");
}

TEST(collect, keeps_rows_when_a_fake_needs_the_file_compiled_again) {
  const Scratch scratch;
  REQUIRE_EQ(build_unity(R"(#include <manx/fake.h>
#include <string.h>
FAKE(size_t, strlen, (const char*, text));
TEST_CASE(3) TEST_CASE(1) void test_a(int n) { FAKE_RETURNS(strlen, 3); TEST_ASSERT_EQUAL(n, strlen("a")); })")
                 .output,
             "");
  CHECK_EQ(manx_run({"./image"}).verdicts(), "pass fail");
}

TEST(collect, leaves_unity_out_and_refuses_what_needs_it) {
  const Scratch scratch;
  must_run({"gcc", "-c", write_file("unity.c", "void UnityFail(void) {} void UnityBegin(void) {}"),
            write_file("b.c", "void UnityFail(void); void test_b(void) { UnityFail(); }")});
  must_run({"ar", "rcs", "libb.a", "b.o", "unity.o"});
  const std::string code = std::string("void test_a(void) {}") + main_of_a;
  CHECK_EQ(build_unity(code, {"unity.o"}).output, "");
  CHECK(has(build_unity(code, {"libb.a"}).output, "libb.a(b.o): error: it calls UnityFail"));
}

TEST(collect, finds_tests_in_files_without_the_header) {
  const Scratch scratch;
  must_run({"gcc", "-g", "-c", write_file("b.c", "void test_b(void) {}"),
            write_file("c.c", "void setUp(void) {} void help(void) {} void test_c(void) {}"),
            write_file("radio.c", "void radio_on(void) {} void test_carrier(void) {}")});
  REQUIRE_EQ(build_unity("void test_a(void) {}", {"b.o", "c.o", "radio.o"}).output, "");
  CHECK_EQ(manx_run({"./image"}).names(), "a.test_a b.test_b c.test_c");
}

TEST(collect, tells_tests_with_no_assertion_of_their_own_from_code_under_test) {
  const Scratch scratch;
  write_file("more.c", "int made(void) { return 1; }\nvoid test_included(void) { expect(made() == 2); }");
  must_run(
      {"gcc", "-g", "-c",
       write_file("b.c", "void expect(int); void help(void) {} void test_b(void) { expect(0); }"),
       write_file("c.c",
                  "#include <assert.h>\nint one(void) { return 1; } void test_c(void) { assert(!one()); }"),
       write_file("radio.c",
                  "void send(void); void on(void) { send(); } void test_carrier(void) { send(); }")});
  REQUIRE_EQ(
      build_unity("void expect(int x) { TEST_ASSERT(x); }\nvoid send(void) { TEST_PASS(); TEST_FAIL(); }\n"
                  "#include \"more.c\"\nvoid test_a(void) {}",
                  {"b.o", "c.o"})
          .output,
      "");
  const Report report = manx_run({"./image"});
  CHECK_EQ(report.names(), "a.test_a b.test_b c.test_c a.test_included");
  CHECK_EQ(report.verdicts(), "pass fail fault fail");
  REQUIRE_EQ(
      build_unity(
          "int n; void on(void); void send(void) { TEST_ASSERT(n++ == 0); }\nvoid test_a(void) { on(); }",
          {"radio.o"})
          .output,
      "");
  CHECK_EQ(manx_run({"./image"}).names(), "a.test_a");
}

TEST(collect, runs_a_test_that_another_file_might_call) {
  const Scratch scratch;
  REQUIRE_EQ(compile_unity("b", "void test_b(void) {}\nvoid test_c(void) { TEST_FAIL(); }").status, 0);
  REQUIRE_EQ(
      build_unity("int is_on; void test_c(void); void test_a(void) { if (is_on) test_c(); }", {"b.o"}).output,
      "");
  CHECK_EQ(manx_run({"./image"}).verdicts(), "pass pass fail");
}

TEST_WITH(collect, reports_a_test_that_main_passes_over, (const char*, code)) {
  const Scratch scratch;
  REQUIRE_EQ(
      build_unity(fmt::format("int one = 1;\nvoid test_a(void) {{}}\nvoid test_b(void) {{ TEST_FAIL(); }}\n"
                              "int main(void) {{ UNITY_BEGIN();\n{}\nreturn UNITY_END(); }}",
                              code))
          .output,
      "");
  const Report report = manx_run({"./image"});
  CHECK_EQ(report.names(), "a.test_a a.test_b");
  CHECK_EQ(report.verdicts(), "pass skip");
}
CASE(collect, reports_a_test_that_main_passes_over,
     "static void (*all[])(void) = {test_a, test_b}; for (int i = 0; i < one; ++i) RUN_TEST(all[i]);");
CASE(collect, reports_a_test_that_main_passes_over,
     "RUN_TEST(test_a); if (!one) UnityDefaultTestRun(test_b, \"second test\", 0);");
CASE(collect, reports_a_test_that_main_passes_over,
     "RUN_TEST(test_a); if (!one) { if (TEST_PROTECT()) test_b(); UnityConcludeTest(); }");

TEST(collect, reports_a_runner_that_lacks_a_row) {
  const Scratch scratch;
  REQUIRE_EQ(build_unity(R"x(TEST_CASE(1) TEST_CASE(2) void test_a(int n) { TEST_ASSERT_EQUAL(1, n); }
static void first(void) { void (*volatile test)(int) = test_a; test(1); }
int main(void) { UNITY_BEGIN(); UnityDefaultTestRun(first, "test_a(1)", 0); return UNITY_END(); })x")
                 .output,
             "");
  const Report report = manx_run({"./image"});
  CHECK_EQ(report.verdicts(), "pass error");
  CHECK(has(report.output, "main ran 1 of the 2 rows of test_a"));
}

TEST(collect, takes_tests_from_any_object_and_leaves_helpers) {
  const Scratch scratch;
  REQUIRE_EQ(compile_unity("b", "#include <manx/fake.h>\nbool b; void test_b(void) { TEST_FAIL(); }").status,
             0);
  REQUIRE_EQ(compile_unity("c", "void test_help(void) {}").status, 0);
  must_run({"ar", "rcs", "libb.a", "b.o", "c.o"});
  REQUIRE_EQ(build_unity("void test_help(void); void test_a(void) { test_help(); }", {"-L.", "-lb"}).output,
             "");
  const Report report = manx_run({"./image"});
  CHECK_EQ(report.names(), "a.test_a b.test_b");
  CHECK_EQ(report.verdicts(), "pass fail");
}

TEST_WITH(collect, shows_a_failure_around_the_tests, (const char*, code), (const char*, verdicts),
          (const char*, message)) {
  const Scratch scratch;
  REQUIRE_EQ(build_unity(fmt::format("void test_a(void) {{}}\n{}", code)).output, "");
  const Report report = manx_run({"./image"});
  CHECK_EQ(report.verdicts(), verdicts);
  CHECK(has(report.output, message));
}
CASE(collect, shows_a_failure_around_the_tests,
     "void suiteSetUp(void) { TEST_ASSERT_EQUAL(1, 2); } void test_b(void) {}", "fail fail",
     "a.c:3: error: a.test_b: TEST_ASSERT_EQUAL(1, 2)");
CASE(collect, shows_a_failure_around_the_tests, "int suiteTearDown(int n) { return 3; } void test_b(void) {}",
     "pass fail", "suiteTearDown returned 3");
CASE(collect, shows_a_failure_around_the_tests,
     "int suiteTearDown(int n) { TEST_FAIL(); } void test_b(void) { TEST_IGNORE(); }", "pass fault",
     "suiteTearDown");
CASE(collect, shows_a_failure_around_the_tests,
     "int main(void) { UNITY_BEGIN(); RUN_TEST(test_a); TEST_ASSERT_EQUAL(1, 2); return UNITY_END(); }",
     "pass fault", "TEST_ASSERT_EQUAL(1, 2)");

TEST(collect, waits_for_a_main_that_has_a_test_to_come) {
  const Scratch scratch;
  REQUIRE_EQ(build_unity(R"(#include <unistd.h>
void test_a(void) {}
void test_b(void) { TEST_FAIL(); }
__attribute__((noinline)) static void end(void) { UNITY_END(); }
int main(void) { UNITY_BEGIN(); RUN_TEST(test_a); end(); sleep(1); RUN_TEST(test_b); end(); })")
                 .output,
             "");
  CHECK_EQ(manx_run({"./image"}).verdicts(), "pass fail");
}

TEST_WITH(collect, follows_a_main_past_its_last_end, (const char*, rest), (const char*, verdicts)) {
  const Scratch scratch;
  REQUIRE_EQ(build_unity(
                 fmt::format(
                     "#include <signal.h>\n#include <stdlib.h>\n#include <unistd.h>\nvoid test_a(void) {{}}\n"
                     "int main(void) {{ UNITY_BEGIN(); RUN_TEST(test_a); UNITY_END(); {} }}",
                     rest))
                 .output,
             "");
  CHECK_EQ(manx_run({"./image", "--timeout", "2s"}).verdicts(), verdicts);
}
CASE(collect, follows_a_main_past_its_last_end, "usleep(700000); return 3;", "pass fail");
CASE(collect, follows_a_main_past_its_last_end, "usleep(700000); abort();", "pass fault");
CASE(collect, follows_a_main_past_its_last_end, "usleep(700000); return 0;", "pass");
CASE(collect, follows_a_main_past_its_last_end, "for (;;) pause();", "pass");
CASE(collect, follows_a_main_past_its_last_end,
     "static volatile int late; signal(SIGALRM, (void*)exit); alarm(1); while (!late) {}", "pass fail");
CASE(collect, follows_a_main_past_its_last_end, "for (;;) UNITY_END();", "pass");

TEST(collect, says_that_a_main_never_stopped_repeating) {
  const Scratch scratch;
  REQUIRE_EQ(
      build_unity(
          "#include <unistd.h>\nvoid test_a(void) {}\n"
          "int main(void) { for (;;) { UNITY_BEGIN(); RUN_TEST(test_a); UNITY_END(); usleep(600000); } }")
          .output,
      "");
  const Report report = manx_run({"./image", "--timeout", "2s"});
  CHECK(report.verdicts().ends_with("pass pass skip"));
  CHECK(has(report.output, "still repeating its tests"));
}

TEST_WITH(collect, follows_a_sketch_into_its_loop, (const char*, later), (const char*, verdicts)) {
  const Scratch scratch;
  REQUIRE_EQ(build_unity(fmt::format("#include <stdlib.h>\n#include <unistd.h>\nint turn;\n"
                                     "void test_a(void) {{ TEST_ASSERT_EQUAL(0, turn); }}\n"
                                     "void setup(void) {{ UNITY_BEGIN(); RUN_TEST(test_a); UNITY_END(); }}\n"
                                     "void loop(void) {{ usleep(600000); if (++turn == 1) {}; }}",
                                     later))
                 .output,
             "");
  CHECK_EQ(manx_run({"./image", "--timeout", "2s"}).verdicts(), verdicts);
}
CASE(collect, follows_a_sketch_into_its_loop, "setup()", "pass fail");
CASE(collect, follows_a_sketch_into_its_loop, "abort()", "pass fault");

TEST_WITH(collect, tells_whether_main_left_tests_out_on_purpose, (const char*, rest),
          (const char*, verdicts)) {
  const Scratch scratch;
  REQUIRE_EQ(build_unity(fmt::format("#include <stdlib.h>\n#include <unistd.h>\nint is_up;\n"
                                     "__attribute__((noinline)) void stop(void) {{ for (;;) pause(); }}\n"
                                     "void test_a(void) {{}}\nvoid test_b(void) {{ TEST_FAIL(); }}\n"
                                     "int main(void) {{ UNITY_BEGIN(); RUN_TEST(test_a); {} }}",
                                     rest))
                 .output,
             "");
  CHECK_EQ(manx_run({"./image", "--timeout", "1s"}).verdicts(), verdicts);
}
CASE(collect, tells_whether_main_left_tests_out_on_purpose,
     "if (!is_up) exit(0); RUN_TEST(test_b); return UNITY_END();", "pass fail skip");
CASE(collect, tells_whether_main_left_tests_out_on_purpose,
     "UNITY_END(); if (!is_up) stop(); UNITY_BEGIN(); RUN_TEST(test_b); return UNITY_END();",
     "pass timeout skip");
CASE(collect, tells_whether_main_left_tests_out_on_purpose,
     "UNITY_END(); if (!is_up) for (;;) {}\nUNITY_BEGIN(); RUN_TEST(test_b); return UNITY_END();",
     "pass timeout skip");
CASE(collect, tells_whether_main_left_tests_out_on_purpose,
     "if (is_up) RUN_TEST(test_b); UNITY_END(); stop();", "pass skip");
CASE(collect, tells_whether_main_left_tests_out_on_purpose,
     "UNITY_END(); if (is_up) { UNITY_BEGIN(); RUN_TEST(test_b); UNITY_END(); }\nfor (;;) {}", "pass skip");

TEST_WITH(collect, does_not_run_a_main_again_that_has_come_to_rest, (const char*, entry)) {
  const Scratch scratch;
  REQUIRE_EQ(build_unity(
                 "#include <stdio.h>\nvoid test_a(void) { TEST_ASSERT(fclose(fopen(\"first\", \"w\")) == 0); "
                 "rename(\"second\", \"again\"); rename(\"first\", \"second\"); }\n" +
                 std::string(entry))
                 .output,
             "");
  CHECK_EQ(manx_run({"./image"}).verdicts(), "pass");
  CHECK(std::filesystem::exists("second"));
  CHECK_FALSE(std::filesystem::exists("again"));
}
CASE(collect, does_not_run_a_main_again_that_has_come_to_rest,
     "int main(void) { UNITY_BEGIN(); RUN_TEST(test_a); UNITY_END(); for (;;) {} }");
CASE(collect, does_not_run_a_main_again_that_has_come_to_rest,
     "void setup(void) { UNITY_BEGIN(); RUN_TEST(test_a); UNITY_END(); } void loop(void) {}");

TEST(collect, says_what_replaced_its_old_form, "@quick") {
  const Outcome outcome = call_manx({"collect", "test_sum.c", "-o", "entries.c"});
  CHECK_EQ(outcome.status, 2);
  CHECK(has(outcome.output, "put 'manx collect --' before each command"));
}
