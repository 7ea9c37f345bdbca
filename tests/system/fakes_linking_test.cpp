// `manx link` puts fakes in the place of real functions, in any form of link command.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/manual_build.hpp"

using namespace tests;
using namespace tests::manual_build;
namespace fs = std::filesystem;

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

TEST(linking, takes_a_fake_that_is_only_a_callback) {
  const Scratch scratch;
  const std::string test = fake_header +
                           "void done(void);\nvoid start(void (*)(void));\nFAKE(void, done);\n"
                           "TEST(a, b) { start(done); CHECK_EQ(FAKE_CALLS(done), 1); }\n";
  check_passes(link({compile("a.c", test, "gcc -g -O2"),
                     compile("real.c", "void start(void (*callback)(void)) { callback(); }")}));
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

// One file that is not named after the header has all of its functions.
TEST_WITH(linking, tells_a_module_from_callbacks, (const char*, file), (const char*, more),
          (const char*, body), (bool, is_module)) {
  const Scratch scratch;
  write_file("rtc.h", "void rtc_on_wake(void);\n");
  REQUIRE_EQ(call_manx({"fake", "rtc.h"}).status, 0);
  const Outcome linked = link(
      {compile("a.c", fmt::format("#include \"fake_rtc.h\"\nvoid step(void);\nTEST(a, b) {{ {} }}", body)),
       compile("fake_rtc.c", file_text("fake_rtc.c")),
       compile("step.c", "void rtc_on_wake(void), run(void);\n" + std::string(more)),
       compile(file, "void rtc_on_wake(void) {}\nvoid run(void) { rtc_on_wake(); }")});
  is_module ? check_passes(linked) : check_refused(linked, "this file defines rtc_on_wake");
}
CASE(linking, tells_a_module_from_callbacks, "stm32.c", "void step(void) { rtc_on_wake(); }",
     "step(); CHECK_EQ(FAKE_CALLS(rtc_on_wake), 1);", true);
CASE(linking, tells_a_module_from_callbacks, "app.c", "", "rtc_on_wake();", false);
CASE(linking, tells_a_module_from_callbacks, "app.c", "void step(void) { run(); }", "step();", false);

TEST(linking, names_a_callback_in_a_file_that_has_the_name_of_the_header) {
  const Scratch scratch;
  write_file("rtc.h", "void rtc_arm(int ticks);\nvoid rtc_on_wake(void);\n");
  REQUIRE_EQ(call_manx({"fake", "rtc.h"}).status, 0);
  check_refused(link({compile("a.c", "#include \"fake_rtc.h\"\nTEST(a, b) { rtc_on_wake(); }"),
                      compile("fake_rtc.c", file_text("fake_rtc.c")),
                      compile("rtc.c", "#include \"rtc.h\"\nvoid rtc_on_wake(void) { rtc_arm(5); }")}),
                "rtc.o: error: this file defines rtc_on_wake");
}
