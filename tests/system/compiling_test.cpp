// What compilers and linkers say of the headers, and what the runner says of images that were built amiss.
#include <fmt/format.h>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

const Words strict = {"-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"};

Words compiler_for(const std::string& program) { return {program, "-I", installed_prefix() / "include"}; }

// Builds the sources in the working folder into ./image, with the target library's objects.
Outcome build(const Words& sources, const Words& flags = {}) {
  return run(compiler_for("gcc") + Words{"-g", "-o", "image"} + flags + sources + target_objects());
}

Outcome build_source(const std::string& text, const Words& flags = {}) {
  return build({write_file("a.c", text)}, flags);
}

const std::string include = "#include <manx/test.h>\n";

}  // namespace

// The fixtures are built as C99 and C++14 with these warnings already.
TEST_WITH(compiling, gives_no_warning, (const char*, program), (const char*, standard),
          (const char*, level)) {
  const bool is_cpp = manx::contains(program, "++");
  Words words =
      compiler_for(program) + strict + Words{"-fsyntax-only", fmt::format("-std={}", standard), level};
  Words stems{"fixtures/checks", "fakes_fixtures/fakes", "fakes_fixtures/clock", "fakes_fixtures/registers"};
  if (is_cpp) stems = stems + Words{"fixtures/classes", "fakes_fixtures/classes", "fakes_fixtures/typed"};
  for (const std::string& stem : stems)
    words.push_back(source_folder() / "tests" / (stem + (is_cpp ? ".cpp" : ".c")));
  CHECK_EQ(must_run(words), "");
}
CASE(compiling, gives_no_warning, "gcc", "c11", "-O0");
CASE(compiling, gives_no_warning, "arm-none-eabi-gcc", "c17", "-Os");
CASE(compiling, gives_no_warning, "clang", "c17", "-Os");
CASE(compiling, gives_no_warning, "g++", "c++17", "-Os");
CASE(compiling, gives_no_warning, "g++", "c++20", "-O0");
CASE(compiling, gives_no_warning, "clang++", "c++20", "-Os");

TEST_WITH(compiling, takes_each_header_alone, (const char*, program), (const char*, standard)) {
  const Scratch scratch;
  Words words = compiler_for(program) + strict + Words{"-fsyntax-only", fmt::format("-std={}", standard)};
  for (const auto& header : fs::directory_iterator(installed_prefix() / "include/manx")) {
    if (!header.is_regular_file()) continue;
    words.push_back(
        write_file(header.path().stem().string() + (manx::contains(program, "++") ? ".cpp" : ".c"),
                   fmt::format("#include <manx/{}>\n", header.path().filename().string())));
  }
  CHECK_EQ(must_run(words), "");
}
CASE(compiling, takes_each_header_alone, "gcc", "c99");
CASE(compiling, takes_each_header_alone, "clang", "c11");
CASE(compiling, takes_each_header_alone, "g++", "c++14");
CASE(compiling, takes_each_header_alone, "clang++", "c++17");

TEST_WITH(compiling, refuses, (const char*, before), (const char*, after), (const char*, message)) {
  const Scratch scratch;
  const Outcome outcome = build_source(before + include + after);
  CHECK_NE(outcome.status, 0);
  CHECK(has(outcome.output, message));
}
CASE(compiling, refuses, "#define CHECK(x)\n", "TEST(a, b) { CHECK(0); }", "define MANX_NO_SHORT_NAMES");
CASE(compiling, refuses, "", "#undef CHECK\n#define CHECK(x)\nTEST(a, b) { CHECK(0); }",
     "define MANX_NO_SHORT_NAMES");
CASE(compiling, refuses, "", "#undef FAIL\n#define FAIL(x)\nTEST(a, b) { FAIL(\"x\"); }",
     "define MANX_NO_SHORT_NAMES");
CASE(compiling, refuses, "", "TEST(a, b) { CHECK(0, \"message\"); }", "passed 2 arguments");
CASE(compiling, refuses, "", "TEST(a, b) {}\nTEST(a, b) {}", "redefinition");
CASE(compiling, refuses, "", "TEST_WITH(a, b, (int, n)) { (void)n; }\nCASE(a, b, 1, 2);",
     "too many arguments");

TEST(compiling, takes_15_parameters_and_names_its_limit) {
  const Scratch scratch;
  const auto compile = [](int count) {
    std::string types;
    std::string pairs;
    for (int at = 0; at != count; ++at) {
      types += "int, ";
      pairs += fmt::format(", (int, p{})", at);
    }
    const std::string text = fmt::format(
        "#include <manx/fake.h>\nint f({0}...);\nFAKE_VARIADIC(int, f{1});\nTEST_WITH(a, b{1}) {{}}\n", types,
        pairs);
    return run(compiler_for("gcc") + Words{"-fsyntax-only", write_file("a.c", text)}).output;
  };
  CHECK_EQ(compile(15), "");
  CHECK(has(compile(16), "AT_MOST_16_ITEMS"));
}

TEST(compiling, refuses_one_name_in_two_files) {
  const Scratch scratch;
  CHECK(
      has(build({write_file("a.c", include + "TEST(a, b) {}"), write_file("b.c", include + "TEST(a, b) {}")})
              .output,
          "multiple definition"));
}

TEST(compiling, leaves_short_names_to_a_vendor_on_request) {
  const Scratch scratch;
  CHECK_EQ(build_source("#define CHECK(x)\n#define FAIL 1\n#define TEST 2\n" + include +
                            "static int n;\nMANX_SETUP(a) { n = 1; }\nMANX_TEARDOWN(a) { n = 0; }\n"
                            "MANX_TEST(a, b) { MANX_CHECK_EQ(FAIL, TEST); }\n"
                            "MANX_TEST_WITH(a, c, (int, m)) { MANX_CHECK_EQ(n, m); }\nMANX_CASE(a, c, 1);",
                        strict + Words{"-DMANX_NO_SHORT_NAMES"})
               .output,
           "");
  CHECK_EQ(manx_run({"image"}).verdicts(), "fail pass");
  CHECK_EQ(build_source("enum { PASS, FAIL, SKIP, TEST };\n" + include + "TEST(a, b) { CHECK_EQ(FAIL, 1); }",
                        strict)
               .output,
           "");
}

TEST_WITH(compiling, leaves_the_runner_to_refuse, (const char*, source), (int, status),
          (const char*, message)) {
  const Scratch scratch;
  REQUIRE_EQ(build_source(include + source).status, 0);
  const Report report = manx_run({"image"});
  CHECK_EQ(report.status, status);
  CHECK(has(report.output, message));
}
CASE(compiling, leaves_the_runner_to_refuse, "TEST(a, b, \"timeot=1s\") {}", 2,
     "a.c:2: error: 'timeot=1s' is not an option");
CASE(compiling, leaves_the_runner_to_refuse, "TEST_WITH(a, b, (uint8_t, n)) {}\nCASE(a, b, 256);", 2,
     "a.c:3: error: argument 'n'");
CASE(compiling, leaves_the_runner_to_refuse, "", 4, "nothing ran");

TEST(compiling, starts_from_an_empty_list_file) {
  const Scratch scratch;
  write_file("CMakeLists.txt", "\n");
  CHECK_EQ(call_manx({"init"}).status, 0);
  CHECK(has(file_text("CMakeLists.txt"), "project("));
}

TEST(compiling, says_that_an_image_is_stripped) {
  const Scratch scratch;
  build_source(include + "TEST(a, b) {}", {"-s"});
  CHECK(has(call_manx({"list", "image"}).output, "the image is stripped"));
}

TEST(compiling, shows_no_text_from_a_source_that_changed) {
  const Scratch scratch;
  build_source(include + "TEST(a, b) { CHECK_EQ(1, 2); }");
  CHECK(has(manx_run({"image"}).output, "a.c:2: error: a.b: CHECK_EQ(1, 2) actual 1"));
  write_file("a.c", include + "TEST(a, b) { CHECK_EQ(3, 4); }");
  fs::last_write_time("a.c", fs::last_write_time("image") + std::chrono::seconds(1));
  CHECK(has(manx_run({"image"}).output, "a.c:2: error: a.b: CHECK_EQ failed actual 1"));
}

TEST(compiling, names_each_check_that_the_linker_merged) {
  const Scratch scratch;
  REQUIRE_EQ(build_source(include + "TEST(a, b) { CHECK(0); }\nTEST(a, c) { CHECK(0); }",
                          {"-ffunction-sections", "-fuse-ld=lld", "-Wl,--icf=all"})
                 .output,
             "");
  const Report report = manx_run({"image"});
  CHECK_EQ(report["a.c"].failures.at(0).line, 3);
  CHECK(has(report["a.c"].failures.at(0).text, "/a.c:2"));
}
