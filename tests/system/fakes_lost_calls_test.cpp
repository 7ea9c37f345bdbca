// A call that the compiler would lose reaches its fake, or there is no image.
#include "tests/support/manual_build.hpp"

using namespace tests;
using namespace tests::manual_build;
namespace fs = std::filesystem;

// Each is a way for a compiler to lose the one call that poll_once makes.
TEST_WITH(linking, keeps_a_call_that_the_compiler_would_lose, (const char*, compiler), (const char*, start)) {
  const Scratch scratch;
  write_file("include/real.h", start);
  const Words inputs{compile("a.c", hook_test), compile("real.c", "#include \"real.h\"\n" + hook_caller,
                                                        compiler + std::string(" -Iinclude"))};
  const std::string before = file_text("real.o");
  check_passes(link(inputs, words_of(compiler)[0]));
  CHECK(file_text("real.o") == before);

  // Without the source, the object alone cannot prove it.
  fs::remove("real.c");
  check_refused(link(inputs, words_of(compiler)[0]), "hook");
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
                    words_of(compiler)[0]));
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

TEST_WITH(linking, refuses_a_call_that_would_miss, (const char*, compiler), (const char*, start),
          (const char*, message)) {
  const Scratch scratch;
  write_file("run", "an image from before");
  check_refused(link({compile("a.c", hook_test), compile("real.c", start + ('\n' + hook_caller), compiler)},
                     words_of(compiler)[0]),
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
           words_of(compiler)[0]));
}
CASE(linking, keeps_the_calls_of_a_pure_function_apart, "gcc -g -O2");
CASE(linking, keeps_the_calls_of_a_pure_function_apart, "clang -g -grecord-command-line -O2");

TEST_WITH(linking, keeps_a_pure_call_whose_result_is_unused, (const char*, compiler)) {
  const Scratch scratch;
  const std::string start = "__attribute__((pure)) int level(void);\nvoid step(void);\n";
  const std::string test = "FAKE(int, level);\nTEST(a, b) { step(); CHECK_EQ(FAKE_CALLS(level), 1); }\n";
  check_passes(link({compile("a.c", fake_header + start + test, compiler),
                     compile("step.c", start + "void step(void) { (void)level(); }\n", compiler)},
                    words_of(compiler)[0]));
}
CASE(linking, keeps_a_pure_call_whose_result_is_unused, "gcc -g");
CASE(linking, keeps_a_pure_call_whose_result_is_unused, "clang -g -grecord-command-line");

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
  check_passes(link(inputs, words_of(compiler)[0]));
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

// `declared` is what the code under test sees, and `for_fake` what the test does.
TEST_WITH(linking, keeps_calls_whatever_declares_them_pure, (const char*, compiler), (const char*, declared),
          (const char*, for_fake)) {
  const Scratch scratch;
  const std::string step = "\nint step(void);\n";
  const std::string test =
      "FAKE(int, level, (int, pin));\n"
      "TEST(a, b) { FAKE_RETURNS(level, 0, 1, 5); CHECK_EQ(step(), 4); CHECK_EQ(FAKE_CALLS(level), 3); }\n";
  const std::string code = "int step(void) { (void)level(1); int a = level(1); return level(1) - a; }\n";
  check_passes(
      link({compile("a.c", fake_header + (*for_fake != '\0' ? for_fake : declared) + step + test, compiler),
            compile("step.c", declared + step + code, compiler)},
           words_of(compiler)[0]));
}
CASE(linking, keeps_calls_whatever_declares_them_pure, "g++ -g -O2",
     "__attribute__((pure)) int level(int); int level(long);", "");
CASE(linking, keeps_calls_whatever_declares_them_pure, "gcc -g -std=c99",
     "int level(int) __attribute__((nothrow, const, aligned(4)));", "");
CASE(linking, keeps_calls_whatever_declares_them_pure, "clang -g -grecord-command-line -O2",
     "__attribute__((const)) int level(int);", "");
CASE(linking, keeps_calls_whatever_declares_them_pure, "gcc -g -O2 -flto",
     "__attribute__((const)) int level(int);", "int level(int);");
CASE(linking, keeps_calls_whatever_declares_them_pure, "gcc -g -O2",
     "__attribute__((const)) int level(int pin) { return pin; }", "int level(int);");
CASE(linking, keeps_calls_whatever_declares_them_pure, "gcc -g -O2", "[[gnu::pure]] int level(int);",
     "int level(int);");

TEST(linking, keeps_a_const_call_of_an_overload_in_the_file_of_its_fake) {
  const Scratch scratch;
  const std::string test =
      "int level(long); __attribute__((const)) int level(int);\nFAKE(int, level, (int, pin));\n"
      "TEST(a, b) { (void)level(1); CHECK_EQ(FAKE_CALLS(level), 1); }\n";
  check_passes(link({compile("a.cpp", fake_header + test, "g++ -g -Wall -Wextra")}, "g++"));
}

TEST_WITH(linking, refuses_a_const_call_that_it_cannot_keep, (const char*, compiler),
          (const char*, attribute), (bool, has_source)) {
  const Scratch scratch;
  const std::string start = attribute + std::string(" int level(int);\nint step(void);\n");
  const std::string test = "FAKE(int, level, (int, pin));\nTEST(a, b) { step(); }\n";
  const Words inputs{
      compile("a.c", fake_header + start + test, compiler),
      compile("step.c", start + "int step(void) { (void)level(1); return level(2); }", compiler)};
  if (!has_source) fs::remove("step.c");
  check_refused(link(inputs, words_of(compiler)[0]), "level is declared pure or const");
}
CASE(linking, refuses_a_const_call_that_it_cannot_keep, "gcc -g", "[[gnu::const]]", true);
CASE(linking, refuses_a_const_call_that_it_cannot_keep, "gcc -g", "__attribute__((const))", false);
CASE(linking, refuses_a_const_call_that_it_cannot_keep, "clang -g", "__attribute__((const))", false);
