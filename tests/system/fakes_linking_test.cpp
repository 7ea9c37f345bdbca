// `manx link`, as a Makefile calls it: a call reaches its fake, or there is no image.
#include <fmt/format.h>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

const std::string fake_header = "#include <manx/fake.h>\n";
const std::string faking_test =
    fake_header +
    "int ready(void);\nint poll_once(void);\nFAKE(int, ready);\n"
    "TEST(a, b) { FAKE_RETURNS(ready, 41); CHECK_EQ(poll_once(), 42); CHECK_EQ(FAKE_REAL(ready)(), 1); }\n";
const std::string real_function = "int ready(void) { return 1; }\n";
const std::string caller = "int ready(void);\nint poll_once(void) { return ready() + 1; }\n";

Words words_of(std::string_view text) {
  const std::vector<std::string_view> parts = manx::split(text, " ");
  return {parts.begin(), parts.end()};
}

Outcome try_compiling(const std::string& file, const std::string& text, const std::string& command) {
  return run(words_of(command) + Words{"-I", installed_prefix() / "include", "-c", write_file(file, text)});
}

std::string compile(const std::string& file, const std::string& text, const std::string& command = "gcc -g") {
  REQUIRE_EQ(try_compiling(file, text, command).output, "");
  return Path(file).filename().replace_extension(".o");
}

// The image has a command's name, which must not confuse the command line.
Outcome link(const Words& inputs, const std::string& command = "gcc") {
  return call_manx(Words{"link", "--"} + words_of(command) + Words{"-Wl,--gc-sections", "-o", "run"} +
                   target_objects() + inputs);
}

void check_passes(const Outcome& linked) {
  REQUIRE_EQ(linked.output, "");
  CHECK_EQ(manx_run({"run"}).verdicts(), "pass");
}

void check_refused(const Outcome& linked, const std::string& message) {
  CHECK_NE(linked.status, 0);
  CHECK(has(linked.output, message));
  CHECK_FALSE(fs::exists("run"));
}

}  // namespace

TEST_WITH(linking, sends_a_call_from_the_same_file_to_the_fake, (const char*, compiler),
          (const char*, linker)) {
  const Scratch scratch;
  const Words inputs{compile("a.c", faking_test), compile("real.c", real_function + caller, compiler)};
  const std::string before = file_text("real.o");
  check_passes(link(inputs, linker));
  CHECK(file_text("real.o") == before);
}
CASE(linking, sends_a_call_from_the_same_file_to_the_fake, "gcc -g", "gcc");
CASE(linking, sends_a_call_from_the_same_file_to_the_fake, "gcc -g -O2 -O0 -fvisibility=hidden",
     "gcc -fuse-ld=gold");
CASE(linking, sends_a_call_from_the_same_file_to_the_fake, "clang -g", "clang -fuse-ld=lld");

TEST_WITH(linking, refuses_a_call_that_would_miss, (const char*, compiler), (const char*, message)) {
  const Scratch scratch;
  write_file("run", "an image from before");
  check_refused(link({compile("a.c", faking_test), compile("real.c", real_function + caller, compiler)}),
                message);
}
CASE(linking, refuses_a_call_that_would_miss, "gcc -g -O2",
     "real.c:3: error: ready is called from its own file");
CASE(linking, refuses_a_call_that_would_miss, "gcc -g -Os -fno-inline", "real.c:3: error: ready is called");
CASE(linking, refuses_a_call_that_would_miss, "gcc -g1 -O2 -gno-record-gcc-switches", "ready is called");
CASE(linking, refuses_a_call_that_would_miss, "clang -g -O2", "real.c:3: error: ready is called");
CASE(linking, refuses_a_call_that_would_miss, "clang -gline-tables-only -O2", "real.o: error: without debug");
CASE(linking, refuses_a_call_that_would_miss, "gcc -O2", "real.o: error: without debug information");
CASE(linking, refuses_a_call_that_would_miss, "gcc -g -O2 -flto", "could inline the real ready");

TEST_WITH(linking, finds_a_call_that_a_header_hides, (const char*, compiler)) {
  const Scratch scratch;
  write_file("real.h", "#define IS_READY ready()\n#define POLL (IS_READY + 1)\n");
  const std::string real = "#include \"real.h\"\n" + real_function + "int poll_once(void) { return POLL; }\n";
  check_refused(link({compile("a.c", faking_test), compile("real.c", real, compiler)}), "ready is called");
}
CASE(linking, finds_a_call_that_a_header_hides, "gcc -g -O2");
CASE(linking, finds_a_call_that_a_header_hides, "clang -g -O2");

TEST(linking, reads_the_headers_that_clang_was_given) {
  const Scratch scratch;
  write_file("include/real.h", "#define POLL (ready() + 1)\n");
  const std::string real = "#include \"real.h\"\n" + real_function + "int poll_once(void) { return POLL; }\n";
  const std::string test = compile("a.c", faking_test);
  check_refused(link({test, compile("real.c", real, "clang -g -O2 -Iinclude")}), "Manx cannot find real.h");
  check_refused(link({test, compile("real.c", real, "clang -g -O2 -Iinclude -fdebug-macro")}),
                "real.c:3: error: ready is called");
  write_file("part.c", real_function + caller);
  check_refused(link({test, compile("unit.c", "#include \"part.c\"\n", "clang -g -O2")}),
                "part.c:3: error: ready is called");
}

// With no message, both calls reach the fake.
TEST_WITH(linking, sees_what_a_compiler_made_of_a_built_in, (const char*, compiler),
          (const char*, second_call), (const char*, message)) {
  const Scratch scratch;
  const std::string test =
      fake_header +
      "#include <stdio.h>\nvoid greet(int);\nFAKE_VARIADIC(int, printf, (const char*, format));\n"
      "TEST(a, b) { greet(1); CHECK_EQ(FAKE_CALLS(printf), 2); }\n";
  const std::string code =
      fmt::format("#include <stdio.h>\nvoid greet(int n) {{ printf(\"%d\", n); {}; }}\n", second_call);
  const Outcome linked = link({compile("a.c", test), compile("greet.c", code, compiler)});
  *message == '\0' ? check_passes(linked) : check_refused(linked, message);
}
CASE(linking, sees_what_a_compiler_made_of_a_built_in, "gcc -g -O2", "printf(\"%x\", n)", "");
CASE(linking, sees_what_a_compiler_made_of_a_built_in, "gcc -g", "printf(\"hi\\n\")",
     "greet.c:2: error: the compiler knows printf");
CASE(linking, sees_what_a_compiler_made_of_a_built_in, "clang -g -O2", "printf(\"hi\\n\")",
     "-fno-builtin-printf");
CASE(linking, sees_what_a_compiler_made_of_a_built_in, "gcc -g -O2 -fno-builtin-printf",
     "printf(\"hi\\n\"); if (0) printf(\"-\")", "");
CASE(linking, sees_what_a_compiler_made_of_a_built_in, "gcc -g -O2 -fno-builtin -D_FORTIFY_SOURCE=2",
     "printf(\"%x\", n)", "calls __printf_chk in place of printf");

TEST(linking, accepts_a_function_that_was_only_split) {
  const Scratch scratch;
  const std::string real =
      "#include <stdio.h>\nint is_up;\nint ready(void) {\n  if (__builtin_expect(!is_up, 1)) return 1;\n"
      "  for (int at = 0; at != is_up; ++at) printf(\"%d %d\", at, is_up);\n  puts(\"\");\n  return "
      "is_up;\n}\n"
      "int (*table[])(void) = {ready};\n__attribute__((constructor)) void start(void) { is_up = 0; }\n";
  const Words inputs{compile("a.c", faking_test), compile("caller.c", caller),
                     compile("ready.c", real, "gcc -g -O2")};
  REQUIRE(manx::contains(must_run({"readelf", "--debug-dump=info", "ready.o"}), "DW_AT_inline"));
  check_passes(link(inputs));
}

TEST(linking, lets_callers_be_optimised_at_link_time, "@quick") {
  const Scratch scratch;
  const Words others{compile("caller.c", caller, "gcc -O2 -flto"),
                     compile("real.c", real_function, "gcc -O2")};
  check_passes(link(Words{compile("a.c", faking_test)} + others, "gcc -O2 -flto"));
  fs::remove("run");
  check_refused(link(Words{compile("a.c", faking_test, "gcc -O2 -flto")} + others), "a.o: error: link-time");
}

TEST(linking, sees_fakes_in_intermediate_code_for_arm) {
  const Scratch scratch;
  const std::string object = compile("a.c", faking_test, "arm-none-eabi-gcc -Os -flto");
  check_refused(call_manx({"link", "--", "arm-none-eabi-gcc", object, "-o", "run"}), "-fno-lto");
}

TEST(linking, passes_an_image_without_fakes_straight_on) {
  const Scratch scratch;
  check_passes(
      link({compile("a.c", fake_header + "TEST(a, b) { CHECK(1); }", "gcc -g3 -O2 -flto")}, "gcc -flto"));
  CHECK_FALSE(fs::exists("run.fakes"));
}

TEST_WITH(linking, edits_a_member_of_an_archive, (const char*, inputs)) {
  const Scratch scratch;
  fs::rename(compile("first/real.c", "int unused;\n"), "first/real.o");
  must_run({"ar", "qcs", "libreal.a", "first/real.o", compile("real.c", real_function + caller)});
  must_run({"ar", "qcsT", "libthin.a", "real.o"});
  write_file("inputs", "'lib'real.a\n");
  check_passes(link(Words{compile("a.c", faking_test)} + words_of(inputs)));
}
CASE(linking, edits_a_member_of_an_archive, "@inputs");
CASE(linking, edits_a_member_of_an_archive, "-L. -lreal");
CASE(linking, edits_a_member_of_an_archive, "-Wl,--whole-archive libreal.a -Wl,--no-whole-archive");
CASE(linking, edits_a_member_of_an_archive, "libreal.a -fuse-ld=lld");
CASE(linking, edits_a_member_of_an_archive, "libthin.a");
CASE(linking, edits_a_member_of_an_archive, "libthin.a -fuse-ld=lld");

// The archive also has the real function, and a caller that may be compiled for link-time optimisation.
TEST_WITH(linking, takes_fakes_from_an_archive, (const char*, compiler)) {
  const Scratch scratch;
  const std::string start =
      fake_header + "int ready(void);\nint poll_once(void);\nFAKE_DECLARE(PLAIN, int, ready);\n";
  must_run({"ar", "qcs", "liball.a", compile("real.c", real_function), compile("caller.c", caller, compiler),
            compile("fakes.c", start + "FAKE_DEFINE(PLAIN, int, ready);\n")});
  const std::string test = "TEST(a, b) { CHECK_EQ(poll_once(), 1); CHECK_EQ(FAKE_REAL(ready)(), 1); }";
  check_passes(link({compile("a.c", start + test), "liball.a"}, compiler));
}
CASE(linking, takes_fakes_from_an_archive, "gcc");
CASE(linking, takes_fakes_from_an_archive, "gcc -O2 -flto");
CASE(linking, takes_fakes_from_an_archive, "clang -O2 -flto");

TEST_WITH(linking, takes_no_suite_for_a_part_of_manx, (const char*, suite)) {
  const Scratch scratch;
  const std::string start = fake_header + "int ready(void);\nFAKE_DECLARE(PLAIN, int, ready);\n";
  check_passes(link({compile("a.c", fmt::format("{}TEST({}, b) {{ CHECK_EQ(ready(), 0); }}", start, suite)),
                     compile("fakes.c", start + "FAKE_DEFINE(PLAIN, int, ready);\n"),
                     compile("real.c", real_function)}));
}
CASE(linking, takes_no_suite_for_a_part_of_manx, "uart");
CASE(linking, takes_no_suite_for_a_part_of_manx, "core_timer");

TEST(linking, keeps_fakes_from_a_port, "@quick") {
  const Scratch scratch;
  const std::string test =
      compile("a.c", fake_header +
                         "int ready(void);\nint manx_uart_poll(void);\nFAKE(int, ready);\n"
                         "TEST(a, b) { CHECK_EQ(manx_uart_poll(), 1); CHECK_EQ(FAKE_CALLS(ready), 0); }");
  const std::string port = "int ready(void);\nint manx_uart_poll(void) { return ready(); }\n";
  must_run({"ar", "qcs", "libboard.a", compile("port.c", port), compile("real.c", real_function)});
  check_passes(link({test, "libboard.a"}));
  check_refused(link({test, compile("port.c", port, "gcc -flto"), "real.o"}, "gcc -flto"),
                "port.o: error: link-time optimisation would give Manx itself the fake of ready");
}

// Its folder has a space in its name, and its launcher takes its first argument for the compiler.
TEST(linking, fits_into_a_project_with_a_launcher_and_link_time_optimisation) {
  const Scratch scratch;
  fs::copy(source_folder() / "tests/fakes_fixtures/launched", "a project");
  must_run(configure_command("a project", "a build", {"pc", "-O1"}));
  CHECK(has(must_run({"cmake", "--build", "a build"}), "the launcher ran"));
  CHECK_EQ(manx_run({"a build/plain"}).verdicts(), "pass");
  const Report report = manx_run({"a build/faking"});
  CHECK_EQ(report.verdicts(), "pass pass fail");
  CHECK_GT(report["library.is_real_for_manx"].figure("loop"), 0);
  CHECK(has(report.output, "the test leaks 5 bytes in 1 block"));
}

TEST(linking, refuses_callers_in_a_shared_library) {
  const Scratch scratch;
  must_run({"gcc", "-shared", "-o", "libreal.so", compile("real.c", real_function + caller, "gcc -g -fPIC")});
  check_refused(link({compile("a.c", faking_test), "-L.", "-lreal"}), "ready in a shared library would miss");
}

TEST(linking, refuses_a_fake_of_a_namesake) {
  const Scratch scratch;
  const std::string test = fake_header +
                           "int ready(void);\nFAKE(int, ready);\nMANX_C_LINKAGE int poll_once(void);\n" +
                           "TEST(a, b) { poll_once(); CHECK_EQ(FAKE_CALLS(ready), 0); }\n";
  check_refused(link({compile("a.cpp", test, "g++ -g"), compile("real.c", real_function + caller)}, "g++"),
                "inside extern \"C\"");
  check_refused(link({compile("a.c", test), compile("real.c", "static " + real_function + caller)}),
                "ready is static");
}

TEST(linking, refuses_response_files_without_end) {
  const Scratch scratch;
  write_file("a", "@a @a");
  check_refused(link({"@a"}), "over 2000 response files");
}

TEST(linking, says_that_the_real_function_is_missing) {
  const Scratch scratch;
  check_refused(link({compile("a.c", faking_test), compile("caller.c", caller)}),
                "Link the file that has it");
}

TEST_WITH(declaring, refuses, (const char*, compiler), (const char*, text), (const char*, message)) {
  const Scratch scratch;
  const Outcome outcome = try_compiling("a.c", fake_header + "#include <manx/typed.h>\n" + text, compiler);
  CHECK_NE(outcome.status, 0);
  CHECK(has(outcome.output, message));
}
CASE(declaring, refuses, "gcc", "FAKE(int, f);", "undeclared");
CASE(declaring, refuses, "gcc", "int f(int); FAKE(int, f, (long, n));", "conflicting types");
CASE(declaring, refuses, "g++", "int f(int); FAKE(int, f, (long, n));", "static_cast");
CASE(declaring, refuses, "gcc", "static inline int f(void) { return 1; } FAKE(int, f);", "redefinition");
CASE(declaring, refuses, "gcc", "int f(void), g(int); FAKE(int, f); TEST(a, b) { FAKE_BODY(f, g); }",
     "a body takes");
CASE(declaring, refuses, "g++", "struct S { ~S(); }; void f(S); FAKE(void, f, (S, s));", "by reference");
CASE(declaring, refuses, "g++", "TYPED_TEST(a, b) {} TEST_TYPES(a, int); TYPED_TEST(a, c) {}",
     "would never run");
CASE(declaring, refuses, "g++", "TYPED_TEST(a, b) {} TEST_TYPES(other, int);", "no TYPED_TEST of this suite");

TEST(declaring, a_typed_test_needs_types_and_each_only_once) {
  const Scratch scratch;
  const std::string suite = "#include <manx/typed.h>\nTYPED_TEST(a, b) {}\n";
  for (const char* linker : {"g++", "g++ -fuse-ld=lld"})
    check_refused(link({compile("a.cpp", suite, "g++ -g")}, linker), "b_needs_TEST_TYPES");
  const std::string with_int = suite + "TEST_TYPES(a, int);";
  check_refused(link({compile("b.cpp", with_int, "g++ -g"), compile("c.cpp", with_int, "g++ -g")}, "g++"),
                "multiple definition");
  check_passes(link({"a.o", compile("b.cpp", with_int, "g++ -g -O2 -flto")}, "g++ -O2 -flto"));
}
