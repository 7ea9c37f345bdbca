// Tests in libraries are kept, and other frameworks' tests are refused.
#include <fmt/format.h>

#include "tests/support/manual_build.hpp"

using namespace tests;
using namespace tests::manual_build;
namespace fs = std::filesystem;

// Two files of one name, with a test, a typed test and a fixture that nothing refers to.
TEST_WITH(libraries, keep_their_tests, (const char*, compiler), (const char*, linker),
          (bool, is_through_manx)) {
  const Scratch scratch;
  const auto archive = [&](const std::string& library, const std::string& file, const std::string& text) {
    must_run({"ar", "qc", library,
              compile(file, "#include <manx/typed.h>\nextern int level;\n" + text, compiler)});
  };
  archive("libx.a", "t.c", "TEST(x, fails) { CHECK_EQ(level, 4); }");
  archive("libx.a", "t.c", "TEST(x, passes) { CHECK_EQ(level, 3); }");
  archive("libx.a", "unused.c", "int level = 1;");
  archive("liby.a", "fixture.c", "SETUP(x) { level = 3; }");
  archive("liby.a", "typed.cpp",
          "TYPED_TEST(y, runs) { CHECK(sizeof(TestType) != 0); }\nTEST_TYPES(y, int);");
  const Words inputs{compile("a.c", "#include <manx/test.h>\nint level;\nTEST(a, b) {}"), "-L.", "-lx",
                     "-Wl,-l,y"};
  const Outcome linked =
      is_through_manx
          ? link(inputs, linker)
          : run(words_of(linker) + Words{"-Wl,--gc-sections", "-o", "run"} + target_objects() + inputs);
  REQUIRE_EQ(linked.output, "");
  const Report report = manx_run({"run"});
  CHECK_EQ(report.names(), "a.b x.fails x.passes y.runs<int>");
  CHECK_EQ(report.verdicts(), "pass fail pass pass");
}
CASE(libraries, keep_their_tests, "gcc -g", "g++", false);
CASE(libraries, keep_their_tests, "clang -g -O2 -flto", "clang++ -flto -fuse-ld=lld", true);
CASE(libraries, keep_their_tests, "gcc -g -O2 -flto", "g++ -flto", true);

TEST(libraries, may_hold_every_test_in_any_number_of_files) {
  const Scratch scratch;
  Words names;
  for (int file = 0; file != 12; ++file)
    names.push_back(write_file(fmt::format("t{}.c", file),
                               fmt::format("#include <manx/test.h>\nTEST(a, t{}) {{}}", file)));
  must_run(Words{"gcc", "-c", "-I", installed_prefix() / "include"} + names);
  for (std::string& name : names) name.back() = 'o';
  must_run(Words{"ar", "qcs", "libx.a"} + names);
  for (const char* linker : {"-fuse-ld=bfd", "-fuse-ld=gold", "-fuse-ld=lld"}) {
    must_run(Words{"gcc", linker, "-Wl,--gc-sections", "-o", "run"} + target_objects() + Words{"libx.a"});
    CHECK(has(manx_run({"run"}).output, "12 passed"));
  }
}

TEST(libraries, cannot_hide_a_test_behind_its_namesake) {
  const Scratch scratch;
  must_run({"ar", "qcs", "libx.a", compile("x.c", "#include <manx/test.h>\nTEST(a, b) { CHECK(0); }")});
  check_refused(link({compile("a.c", "#include <manx/test.h>\nTEST(a, b) {}"), "libx.a"}),
                "multiple definition");
}

TEST(libraries, that_are_shared_cannot_have_tests) {
  const Scratch scratch;
  const std::string object = compile("x.c", "#include <manx/test.h>\nTEST(a, b) { CHECK(0); }", "gcc -fPIC");
  for (const char* linker : {"-fuse-ld=bfd", "-fuse-ld=lld"})
    check_refused(run({"gcc", linker, "-shared", "-o", "run", object}), "not_in_a_shared_library");
}

// The functions stand for those of the frameworks, by their symbols. With no framework, the name only looks
// alike.
TEST_WITH(other_frameworks, are_refused, (const char*, symbol), (const char*, framework), (bool, is_shared)) {
  const Scratch scratch;
  std::string other = compile(
      "other.c", fmt::format("void {0}(void) {{}}\nvoid helper(void) {{ {0}(); }}\n", symbol), "gcc -fPIC");
  if (is_shared) must_run({"gcc", "-shared", "-o", "libother.so", other});
  const Words inputs = is_shared ? Words{"-L.", "-lother", "-Wl,-rpath,$ORIGIN"} : Words{other};
  must_run(Words{"gcc", "-Wl,--gc-sections", "-o", "run",
                 compile("a.c", "#include <manx/test.h>\nvoid helper(void);\nTEST(a, b) { helper(); }")} +
           target_objects() + inputs);
  const Outcome outcome = call_manx({"run", "run"});
  CHECK_EQ(outcome.status, *framework != '\0' ? 2 : 0);
  if (*framework != '\0') CHECK(has(outcome.output, fmt::format("this has {} in it", framework)));
}
CASE(other_frameworks, are_refused, "_ZNK7testing8internal12AssertHelperaSERKNS_7MessageE", "GoogleTest",
     true);
CASE(other_frameworks, are_refused, "_ZN10UtestShell10getCurrentEv", "CppUTest", false);
CASE(other_frameworks, are_refused, "UnityAssertEqualNumber", "Unity", false);
CASE(other_frameworks, are_refused, "_ZN7testing5benchEv", "", false);

TEST_WITH(other_frameworks, are_refused_in_a_library_that_nothing_uses, (const char*, symbol),
          (const char*, framework)) {
  const Scratch scratch;
  const std::string test = compile("a.c", "#include <manx/test.h>\nTEST(a, b) {}");
  must_run(
      {"ar", "qcs", "libframework.a", compile("framework.c", fmt::format("void {}(void) {{}}", symbol))});
  check_passes(link({test, "libframework.a"}));
  must_run({"ar", "qcs", "libold.a",
            compile("old.c", fmt::format("void {0}(void);\nvoid enter(void) {{ {0}(); }}", symbol))});
  check_refused(link({test, "libold.a", "libframework.a"}),
                fmt::format("libold.a(old.o): error: this file has tests of {}", framework));
}
CASE(other_frameworks, are_refused_in_a_library_that_nothing_uses,
     "_ZN7testing8internal23MakeAndRegisterTestInfoEPKcS2_", "GoogleTest");
CASE(other_frameworks, are_refused_in_a_library_that_nothing_uses,
     "_ZN13TestInstallerC1ER10UtestShellPKcS3_S3_m", "CppUTest");

TEST(other_frameworks, are_refused_in_their_real_form, "@flags") {
  const Scratch scratch;
  if (!fs::exists("/usr/include/gmock/gmock.h")) SKIP("GoogleTest is not installed");
  const std::string test =
      "#define MANX_NO_SHORT_NAMES\n#include <manx/test.h>\n#include <gtest/gtest.h>\nMANX_TEST(a, b) { "
      "EXPECT_EQ(1, 2); }";
  REQUIRE_EQ(link({compile("a.cpp", test, "g++"), "-lgtest"}, "g++").output, "");
  CHECK(has(call_manx({"run", "run"}).output, "this has GoogleTest in it"));
}
