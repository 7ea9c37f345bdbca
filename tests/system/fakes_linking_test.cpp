// Linking, as a Makefile does it: a call reaches its fake and a test is kept, or there is no image.
#include <fmt/format.h>
#include <fmt/ranges.h>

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
const std::string hook_test = fake_header +
                              "void hook(void);\nint poll_once(void);\nFAKE(void, hook);\n"
                              "TEST(a, b) { poll_once(); CHECK_EQ(FAKE_CALLS(hook), 1); }\n";
const std::string hook_caller = "int poll_once(void) { hook(); return 1; }\n";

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

// Each is a way for a compiler to lose the one call that poll_once makes.
TEST_WITH(linking, keeps_a_call_that_the_compiler_would_lose, (const char*, compiler), (const char*, start)) {
  const Scratch scratch;
  write_file("include/real.h", start);
  const Words inputs{compile("a.c", hook_test), compile("real.c", "#include \"real.h\"\n" + hook_caller,
                                                        compiler + std::string(" -Iinclude"))};
  const std::string before = file_text("real.o");
  check_passes(link(inputs, std::string(words_of(compiler)[0])));
  CHECK(file_text("real.o") == before);

  // Without the source, the object alone cannot prove it.
  fs::remove("real.c");
  check_refused(link(inputs, std::string(words_of(compiler)[0])), "hook");
}
CASE(linking, keeps_a_call_that_the_compiler_would_lose, "gcc -g -O2",
     "__attribute__((noinline)) void hook(void) {}");
CASE(linking, keeps_a_call_that_the_compiler_would_lose, "gcc -g -Os -flto", "void hook(void) {}");
CASE(linking, keeps_a_call_that_the_compiler_would_lose, "gcc -g1 -O2 -fdebug-prefix-map=/=/elsewhere/",
     "inline void hook(void) {}");
CASE(linking, keeps_a_call_that_the_compiler_would_lose, "clang -g -grecord-command-line -O2",
     "inline void hook(void) {}");
CASE(linking, keeps_a_call_that_the_compiler_would_lose, "clang -g -grecord-command-line -O2 -flto=thin",
     "void hook(void) {}");
CASE(linking, keeps_a_call_that_the_compiler_would_lose, "gcc -g -fPIC -fno-semantic-interposition",
     "void hook(void) {}");
CASE(linking, keeps_a_call_that_the_compiler_would_lose,
     "clang -g -grecord-command-line -O2 -fPIC -fno-semantic-interposition", "void hook(void) {}");

TEST_WITH(linking, keeps_a_call_in_a_file_that_needs_its_optimiser, (const char*, compiler),
          (const char*, code)) {
  const Scratch scratch;
  check_passes(link({compile("a.c", faking_test),
                     compile("default.c", "__attribute__((weak)) int ready(void) { return 9; }"),
                     compile("real.c", real_function + code, compiler)},
                    std::string(words_of(compiler)[0])));
}
CASE(linking, keeps_a_call_in_a_file_that_needs_its_optimiser, "gcc -g -O2",
     "inline int one(void) { return 1; }\nint poll_once(void) { return ready() + one(); }");
CASE(linking, keeps_a_call_in_a_file_that_needs_its_optimiser, "gcc -g -O2 -flto",
     "static inline int same(int n) { __asm__(\"\" : : \"i\"(n)); return n; }\n"
     "int poll_once(void) { return ready() + same(1); }");

TEST(linking, leaves_a_file_optimised_that_does_not_call_its_real_function) {
  const Scratch scratch;
  const std::string test = faking_test + "int is_optimised(void);\nSETUP(a) { CHECK(is_optimised()); }\n";
  const std::string code = "int is_optimised(void) { int n = 1; return __builtin_constant_p(n); }\n";
  check_passes(link({compile("a.c", test), compile("caller.c", caller),
                     compile("real.c", real_function + code, "gcc -g -O2")}));
}

TEST(linking, keeps_a_call_of_a_constexpr_function) {
  const Scratch scratch;
  const std::string code =
      "extern \"C\" {\nconstexpr " + real_function + "int poll_once() { return ready() + 1; }\n}";
  const std::string test = fake_header +
                           "int ready(void);\nint poll_once(void);\nFAKE(int, ready);\n"
                           "TEST(a, b) { CHECK_EQ(poll_once(), 1); }\n";
  check_passes(link({compile("a.c", test), compile("real.cpp", code, "gcc -g -O2")}));
}

// Both values give the same optimised object.
const std::string level_test = fake_header +
                               "void hook(int);\nvoid step(void);\nFAKE(void, hook, (int, level));\n"
                               "TEST(a, b) { step(); CHECK_EQ(FAKE_LAST_CALL(hook).level, 1); }\n";
const std::string level_code = "void hook(int level) {}\nvoid step(void) { hook(LEVEL); }\n";

TEST(linking, uses_no_copy_from_before_an_edit_of_a_header) {
  const Scratch scratch;
  const std::string test = compile("a.c", level_test);
  write_file("level.h", "#define LEVEL 1\n");
  check_passes(link({test, compile("real.c", "#include \"level.h\"\n" + level_code, "gcc -g -O2")}));
  write_file("level.h", "#define LEVEL 2\n");
  must_run({"gcc", "-g", "-O2", "-c", "real.c"});
  REQUIRE_EQ(link({test, "real.o"}).output, "");
  CHECK_EQ(manx_run({"run"}).verdicts(), "fail");
}

TEST(linking, tells_apart_two_commands_that_give_one_object) {
  const Scratch scratch;
  write_file("real.c", level_code);
  Words entries;
  for (const auto& [name, level] : {std::pair("two", 2), std::pair("one", 1)}) {
    const std::string object = fmt::format("{}.dir/real.o", name);
    const std::string command = fmt::format("gcc -g -O2 -DLEVEL={} -c real.c -o {}", level, object);
    fs::create_directory(Path(object).parent_path());
    must_run(words_of(command));
    must_run({"ar", "qcs", fmt::format("lib{}.a", name), object});
    entries.push_back(
        fmt::format(R"({{"directory": "{}", "command": "{}"}})", fs::current_path().string(), command));
  }
  write_file("commands.json", fmt::format("[{}]", fmt::join(entries, ",")));
  const std::string test = compile("a.c", level_test);
  const auto link_with = [&](const std::string& input) {
    return call_manx(Words{"link", "--compile-commands", "commands.json", "--", "gcc", "-Wl,--gc-sections",
                           "-o", "run", test, input} +
                     target_objects());
  };
  check_passes(link_with("one.dir/real.o"));
  check_passes(link_with("libone.a"));
  fs::rename("libone.a", "libeither.a");
  check_refused(link_with("libeither.a"), "has the real hook");
}

TEST_WITH(linking, refuses_a_call_that_would_miss, (const char*, compiler), (const char*, start),
          (const char*, message)) {
  const Scratch scratch;
  write_file("run", "an image from before");
  check_refused(link({compile("a.c", hook_test), compile("real.c", start + ('\n' + hook_caller), compiler)},
                     std::string(words_of(compiler)[0])),
                message);
}
CASE(linking, refuses_a_call_that_would_miss, "gcc -g -Os", "static inline void hook(void) {}",
     "real.c:1: error: hook is static in real.o");
CASE(linking, refuses_a_call_that_would_miss, "gcc -g -O2 -flto", "static void hook(void) {}",
     "hook is static");
CASE(linking, refuses_a_call_that_would_miss, "clang -g -grecord-command-line",
     "static inline __attribute__((always_inline)) void hook(void) {}", "hook is static");
CASE(linking, refuses_a_call_that_would_miss, "gcc -g",
     "extern inline __attribute__((gnu_inline, always_inline)) void hook(void) {}",
     "hook is inline in real.o");
CASE(linking, refuses_a_call_that_would_miss, "gcc -g", "#define hook() (void)0", "hook is a macro");
CASE(linking, refuses_a_call_that_would_miss, "clang -g -grecord-command-line", "#define hook() (void)0",
     "hook is a macro");
CASE(linking, refuses_a_call_that_would_miss, "gcc -Os", "static inline void hook(void) {}",
     "real.o: error: without debug information");
CASE(linking, refuses_a_call_that_would_miss, "clang -g -O2", "static inline void hook(void) {}",
     "-grecord-command-line");
CASE(linking, refuses_a_call_that_would_miss, "clang -gline-tables-only -O2", "void hook(void) {}",
     "real.o may be optimised");
CASE(linking, refuses_a_call_that_would_miss, "gcc -g -O2 -gno-record-gcc-switches", "void hook(void) {}",
     "real.o is optimised");
CASE(linking, refuses_a_call_that_would_miss, "gcc -g", "#pragma GCC optimize(\"O2\")\nvoid hook(void) {}",
     "a pragma optimises real.o");
CASE(linking, refuses_a_call_that_would_miss, "gcc -g -O2", "__attribute__((optimize(2))) void hook(void) {}",
     "has removed a call of hook");
CASE(linking, refuses_a_call_that_would_miss, "gcc -g -O2",
     "__attribute__((weak)) void hook(void); inline void hook(void) {}", "hook is both weak and inline");
CASE(linking, refuses_a_call_that_would_miss, "clang -g -grecord-command-line -O2",
     "void hook(void) {} __attribute__((flatten)) int poll_once(void);", "an attribute inlines hook");
// Without its macro the file gives the same instructions, but has no call.
CASE(linking, refuses_a_call_that_would_miss, "gcc -g -O2 -DON",
     "__attribute__((noinline)) void hook(void) {}\nint poll_once(void) {\n#ifdef "
     "ON\nhook();\n#endif\nreturn 1; }\n#define poll_once other\n#define hook()",
     "real.o is optimised");

TEST_WITH(linking, keeps_the_calls_of_a_pure_function_apart, (const char*, compiler)) {
  const Scratch scratch;
  const std::string start = "__attribute__((pure)) int level(void);\nint rise(void);\n";
  const std::string test =
      "FAKE(int, level);\nTEST(a, b) { FAKE_RETURNS(level, 1, 5); CHECK_EQ(rise(), 4); }\n";
  const std::string code = "int rise(void) { const int before = level(); return level() - before; }\n";
  check_passes(
      link({compile("a.c", fake_header + start + test, compiler), compile("rise.c", start + code, compiler)},
           std::string(words_of(compiler)[0])));
}
CASE(linking, keeps_the_calls_of_a_pure_function_apart, "gcc -g -O2");
CASE(linking, keeps_the_calls_of_a_pure_function_apart, "clang -g -grecord-command-line -O2");

TEST_WITH(linking, keeps_a_pure_call_whose_result_is_unused, (const char*, compiler)) {
  const Scratch scratch;
  const std::string start = "__attribute__((pure)) int level(void);\nvoid step(void);\n";
  const std::string test = "FAKE(int, level);\nTEST(a, b) { step(); CHECK_EQ(FAKE_CALLS(level), 1); }\n";
  check_passes(link({compile("a.c", fake_header + start + test, compiler),
                     compile("step.c", start + "void step(void) { (void)level(); }\n", compiler)},
                    std::string(words_of(compiler)[0])));
}
CASE(linking, keeps_a_pure_call_whose_result_is_unused, "gcc -g");
CASE(linking, keeps_a_pure_call_whose_result_is_unused, "clang -g -grecord-command-line");

// The real function needs no aligned stack, and GCC counts on that.
TEST(linking, aligns_the_stack_for_a_fake) {
  const Scratch scratch;
  const std::string test =
      fake_header +
      "void hook(void);\nint step(int);\nFAKE(void, hook);\n"
      "static void body(void) { CHECK_EQ((uintptr_t)__builtin_frame_address(0) % 16, 0); }\n"
      "TEST(a, b) { FAKE_BODY(hook, body); step(1); }\n";
  check_passes(link({compile("a.c", test),
                     compile("real.c", "void hook(void) {}\nint step(int t) { hook(); return t; }")}));
}

TEST(linking, doubts_a_fake_that_nothing_calls_if_a_source_is_gone) {
  const Scratch scratch;
  const Words inputs{compile("a.c", hook_test), compile("real.c", "#define hook()\n" + hook_caller)};
  fs::remove("real.c");
  check_refused(link(inputs), "real.o: error: no file calls the fake of hook");
}

TEST(linking, compiles_no_source_that_has_changed) {
  const Scratch scratch;
  const Words inputs{compile("a.c", faking_test), compile("real.c", real_function + caller, "gcc -g -O2")};
  write_file("real.c", real_function + "int poll_once(void) { return 42; }\n");
  check_refused(link(inputs), "real.o is optimised and has the real ready");
}

TEST(linking, finds_the_functions_of_a_namespace, "@flags") {
  const Scratch scratch;
  const std::string test = compile("a.cpp",
                                   fake_header +
                                       "namespace hal { void hook(); FAKE(void, hook); }\nint poll_once();\n"
                                       "TEST(a, b) { poll_once(); CHECK_EQ(FAKE_CALLS(hal::hook), 1); }\n",
                                   "g++ -g");
  const auto link_with = [&](const std::string& start) {
    return link(
        {test, compile("real.cpp", start + "\nint poll_once() { hal::hook(); return 1; }\n", "g++ -g -O2")},
        "g++");
  };
  check_passes(link_with("namespace hal { inline void hook() {} }"));
  check_passes(
      link_with("namespace hal { void hook(); }\nstruct S { static void hook() {} };\nstatic void hook() { "
                "S::hook(); }\nvoid f() { hook(); }"));
  check_refused(link_with("namespace hal { namespace { void hook() {} } }"), "hook is static");
}

TEST_WITH(linking, keeps_the_calls_of_a_built_in, (const char*, compiler), (bool, needs_source)) {
  const Scratch scratch;
  const std::string test =
      fake_header +
      "#include <stdio.h>\nvoid greet(int);\nFAKE_VARIADIC(int, printf, (const char*, format));\n"
      "TEST(a, b) { greet(1); printf(\"a\\n\"); CHECK_EQ(FAKE_CALLS(printf), 3); }\n";
  const std::string code =
      "#include <stdio.h>\nvoid greet(int n) { printf(\"%d\", n); printf(\"hi\\n\"); }\n";
  must_run({"ar", "qcs", "libgreet.a", compile("greet.c", code, compiler)});
  const Words inputs{compile("a.c", test), "-L.", "-lgreet"};
  check_passes(link(inputs, std::string(words_of(compiler)[0])));
  fs::remove("greet.c");
  const Outcome linked = link(inputs);
  needs_source ? check_refused(linked, "libgreet.a(greet.o): error:") : check_passes(linked);
}
CASE(linking, keeps_the_calls_of_a_built_in, "gcc -g -O2 -flto", true);
CASE(linking, keeps_the_calls_of_a_built_in, "gcc -g -O2 -fno-builtin-printf", false);

TEST(linking, refuses_a_variant_of_a_library_function) {
  const Scratch scratch;
  const std::string test =
      fake_header +
      "#include <fcntl.h>\nint start(void);\n"
      "FAKE_VARIADIC(int, open, (const char*, path), (int, flags));\nTEST(a, b) { start(); }\n";
  const std::string code = "#include <fcntl.h>\nint start(void) { return open(\"none\", 0); }\n";
  check_refused(link({compile("a.c", test), compile("start.c", code, "gcc -g -D_FILE_OFFSET_BITS=64")}),
                "calls open64 in place of open");
}

TEST(linking, doubts_a_prebuilt_library_unless_it_is_spared) {
  const Scratch scratch;
  must_run({"ar", "qcs", "libvendor.a",
            compile("real.c", "static void hook(void) {}\n" + hook_caller, "clang -O2")});
  const std::string test = fake_header +
                           "void hook(void);\nint poll_once(void);\nFAKE(void, hook);\n"
                           "TEST(a, b) { poll_once(); CHECK_EQ(FAKE_CALLS(hook), 0); }\n";
  check_refused(link({compile("a.c", test), "libvendor.a"}), "add FAKE_SPARES_LIBRARY(\"libvendor.a\")");
  check_passes(link({compile("a.c", test + "FAKE_SPARES_LIBRARY(\"libvendor.a\");"), "libvendor.a"}));
}

TEST(linking, is_needed_by_every_fake, "@quick") {
  const Scratch scratch;
  const Words inputs{compile("a.c", hook_test), compile("caller.c", "void hook(void);\n" + hook_caller)};
  check_refused(run(Words{"gcc", "-Wl,--gc-sections", "-o", "run"} + target_objects() + inputs),
                "fakes_need_manx_link");
}

TEST(linking, compiles_the_sources_on_its_line) {
  const Scratch scratch;
  check_passes(link({"-O2", "-I", installed_prefix() / "include", write_file("a.c", faking_test),
                     write_file("real.c", real_function + caller)}));
}

// The header's own library may be replaced, but not what the application defines.
TEST(linking, names_a_callback_that_a_written_fake_would_displace) {
  const Scratch scratch;
  write_file("rtc.h", "void rtc_arm(int ticks);\nvoid rtc_on_wake(void);\n");
  const std::string test =
      "#include \"fake_rtc.h\"\nTEST(a, b) { rtc_on_wake(); CHECK_EQ(FAKE_CALLS(rtc_arm), 1); }\n";
  must_run({"ar", "qcs", "libapp.a",
            compile("app.c", "#include \"rtc.h\"\nvoid rtc_on_wake(void) { rtc_arm(5); }\n"),
            compile("rtc.c", "void rtc_arm(int ticks) {}\n")});
  const auto link_with = [&](const Words& options) {
    REQUIRE_EQ(call_manx(Words{"fake", "rtc.h"} + options).status, 0);
    return link({compile("a.c", test), compile("fake_rtc.c", file_text("fake_rtc.c")), "libapp.a"});
  };
  check_refused(link_with({}), "libapp.a(app.o): error: this file defines rtc_on_wake");
  check_passes(link_with({"--skip", "rtc_on_wake"}));
  REQUIRE_EQ(link_with({"--replace"}).output, "");
  CHECK_EQ(manx_run({"run"}).verdicts(), "fail");
}

TEST(linking, takes_files_for_link_time_optimisation, "@quick") {
  const Scratch scratch;
  const std::string compiler = "gcc -g -O2 -flto";
  check_passes(link({compile("a.c", faking_test, compiler), compile("caller.c", caller, compiler),
                     compile("real.c", real_function, compiler)},
                    compiler));
}

TEST(linking, passes_an_image_without_fakes_straight_on) {
  const Scratch scratch;
  check_passes(
      link({compile("a.c", fake_header + "TEST(a, b) { CHECK(1); }", "gcc -g3 -O2 -flto")}, "gcc -flto"));
  CHECK(has(must_run({"readelf", "--debug-dump=info", "run"}), "-fltrans"));
}

TEST_WITH(linking, edits_a_member_of_an_archive, (const char*, inputs)) {
  const Scratch scratch;
  fs::rename(compile("first/real.c", "int level;\n"), "first/real.o");
  must_run({"ar", "qcs", "libreal.a", "first/real.o", compile("real.c", real_function + caller)});
  must_run({"ar", "qcsT", "libthin.a", "first/real.o", "real.o"});
  write_file("inputs", "'lib'real.a\n");
  const std::string test = faking_test + "extern int level;\nSETUP(a) { level = 1; }\n";
  check_passes(link(Words{compile("a.c", test)} + words_of(inputs)));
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
  check_passes(link({test, compile("port.c", port, "gcc -flto"), "real.o"}, "gcc -flto"));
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
  CHECK_EQ(manx_run({"a build/optimised"}).verdicts(), "pass pass");
  // Only copies were compiled otherwise.
  CHECK(has(must_run({"readelf", "--debug-dump=info", "a build/plain"}), "-O1"));
}

// The Makefile's own macro reaches the copy that is compiled again. Its tests are in a library of LDLIBS.
TEST(linking, fits_into_a_makefile) {
  const Scratch scratch;
  write_file("a.c", faking_test);
  write_file("real.c", real_function + "int poll_once(void) { return ready() + RISE; }\n");
  write_file("x.c", "#include <manx/test.h>\nTEST(x, fails) { CHECK(0); }\n");
  write_file(
      "Makefile",
      fmt::format(
          "MANX_ARCH = pc\ninclude {0}/share/manx/src/manx.mk\nCFLAGS = -O2 -flto '-DRISE=(0 + 1)' "
          "$(MANX_CFLAGS)\n"
          "LDFLAGS = -L. $(MANX_LDFLAGS)\nLDLIBS = -lx\nlibx.a: x.o; gcc-ar rcs $@ $^\n"
          "run: a.o real.o | libx.a; {0}/bin/manx link -- $(CC) $(PARTS) $^ $(LDFLAGS) $(LDLIBS) -o $@\n"
          "plain: | libx.a; $(CC) $(PARTS) $(LDFLAGS) $(LDLIBS) -o $@\n",
          installed_prefix().string()));
  must_run({"make", "run", "plain", fmt::format("PARTS={}", fmt::join(target_objects(), " "))});
  CHECK_EQ(manx_run({"run"}).verdicts(), "pass fail");
  CHECK_EQ(manx_run({"plain"}).verdicts(), "fail");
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
CASE(declaring, refuses, "g++", "TYPED_TEST(a, b) {} TEST_TYPES(a, int); namespace n { TYPED_TEST(a, c) {} }",
     "stand_in_one_namespace");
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
