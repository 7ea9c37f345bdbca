// A file is compiled again only from the right source and command, and missing ones hide no lost call.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/manual_build.hpp"

using namespace tests;
using namespace tests::manual_build;
namespace fs = std::filesystem;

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

// Another file does call the fake.
TEST_WITH(linking, refuses_a_file_that_may_hide_a_call, (const char*, compiler), (const char*, start),
          (bool, has_source), (const char*, message)) {
  const Scratch scratch;
  const Words inputs{compile("a.c", hook_test + "void other(void);\nSETUP(a) { other(); }"),
                     compile("other.c", "void hook(void);\nvoid other(void) { hook(); }"),
                     compile("src/real.c", start + ('\n' + hook_caller), compiler)};
  if (!has_source) fs::remove("src/real.c");
  check_refused(link(inputs), message);
}
CASE(linking, refuses_a_file_that_may_hide_a_call, "gcc -g", "#define hook()", false,
     "whether hook is a macro");
CASE(linking, refuses_a_file_that_may_hide_a_call, "gcc -O2", "#define hook()", true, "hook is a macro");
CASE(linking, refuses_a_file_that_may_hide_a_call, "gcc -O2", "static inline void hook(void) {}", true,
     "whether hook is inline");
CASE(linking, refuses_a_file_that_may_hide_a_call, "gcc -g -DQUIET",
     "void hook(void);\n#ifdef QUIET\n#define hook()\n#endif", true,
     "source calls hook, but the object does not");
CASE(linking, refuses_a_file_that_may_hide_a_call, "gcc -g",
     "#pragma GCC optimize(\"O2\")\nvoid hook(void) {}", false, "whether a pragma has removed a call");

TEST(linking, refuses_a_prebuilt_file_if_the_function_is_inline_elsewhere) {
  const Scratch scratch;
  const std::string start = "inline void hook(void) {}\n";
  must_run({"ar", "qcs", "libvendor.a", compile("real.c", start + hook_caller, "gcc -O2")});
  fs::remove("real.c");
  check_refused(
      link({compile("a.c", hook_test + "void other(void);\nSETUP(a) { other(); }"),
            compile("other.c", start + "void other(void) { hook(); }", "gcc -g -O2"), "libvendor.a"}),
      "hook is inline in other files");
}

TEST(linking, keeps_a_recursive_call_for_a_spy_or_refuses) {
  const Scratch scratch;
  const std::string test =
      "int walk(int);\nFAKE_SPY(int, walk, (int, n));\nTEST(a, b) { walk(2); CHECK_EQ(FAKE_CALLS(walk), 3); "
      "}";
  const Words inputs{compile("a.c", fake_header + test),
                     compile("real.c", "int walk(int n) { return n == 0 ? 0 : walk(n - 1); }", "gcc -g -O2")};
  check_passes(link(inputs));
  fs::remove("real.c");
  check_refused(link(inputs), "real.o is optimised and has the real walk");
}

TEST(linking, accepts_binaries_that_only_call_the_fake_or_never_mention_it) {
  const Scratch scratch;
  const std::string code =
      "void hook(void), a(void), b(void), c(void);\nint poll_once(void) { hook(); a(); b(); c(); return 1; }";
  must_run({"ar", "qcs", "libvendor.a", compile("vendor/poll.c", code, "gcc -O2"),
            compile("vendor/a1.c", "void a(void) {}", "gcc -O2")});
  write_file("include/hook.h", "void hook(void);\n");
  const Words inputs{compile("a.c", hook_test), compile("vendor/b.c", "void b(void) {}", "gcc -O2"),
                     compile("src/c.c", "#include \"hook.h\"\nvoid c(void) {}", "gcc -O2 -Iinclude"),
                     "libvendor.a"};
  fs::remove_all("vendor");
  check_passes(link(inputs));
}

// The -D leaves no trace in the object's code. With no `message`, the link must succeed.
TEST_WITH(linking, uses_no_copy_that_may_lack_a_macro, (const char*, compiler), (const char*, start),
          (const char*, message)) {
  const Scratch scratch;
  const Outcome linked = link({compile("a.c", level_test), compile("real.c", start + level_code, compiler)});
  *message == '\0' ? check_passes(linked) : check_refused(linked, message);
}
#define DEFAULT_LEVEL "#ifndef LEVEL\n#define LEVEL 1\n#endif\n"
CASE(linking, uses_no_copy_that_may_lack_a_macro, "gcc -g -O2 -DLEVEL=2", DEFAULT_LEVEL,
     "which value LEVEL had");
CASE(linking, uses_no_copy_that_may_lack_a_macro, "gcc -g -O2 -DLOUD",
     "#if defined A || B\n#endif\n#ifdef LOUD\n#define LEVEL 2\n#else\n#define LEVEL 1\n#endif\n",
     "which value LOUD had");
CASE(linking, uses_no_copy_that_may_lack_a_macro, "gcc -g3 -O2 -DLEVEL=1",
     "#ifndef LEVEL\n#define LEVEL 2\n#endif\n", "");
CASE(linking, uses_no_copy_that_may_lack_a_macro, "gcc -g3 -O2 -DMAX_LEVEL=2", DEFAULT_LEVEL, "");
CASE(linking, uses_no_copy_that_may_lack_a_macro, "gcc -g3 -O2 -DLEVEL=2 -DLOUD",
     "#ifdef LEVEL\n#ifdef LOUD\n#endif\n#endif\n" DEFAULT_LEVEL, "its own -D for LOUD");
CASE(linking, uses_no_copy_that_may_lack_a_macro, "gcc -g3 -O2", DEFAULT_LEVEL, "");
CASE(linking, uses_no_copy_that_may_lack_a_macro, "gcc -g -O2",
     "#define LEVEL 1\n#ifndef SIZE\n#define SIZE 4\n#endif\nint size(void) { return SIZE; }\n", "");

TEST(linking, compiles_no_source_that_has_changed) {
  const Scratch scratch;
  const Words inputs{compile("a.c", faking_test), compile("real.c", real_function + caller, "gcc -g -O2")};
  write_file("real.c", real_function + "int poll_once(void) { return 42; }\n");
  check_refused(link(inputs), "real.o is optimised and has the real ready");
}

TEST(linking, refuses_a_prebuilt_library_unless_it_is_spared) {
  const Scratch scratch;
  must_run({"ar", "qcs", "libvendor.a",
            compile("real.c", "static void hook(void) {}\n" + hook_caller, "clang -O2")});
  const std::string test = fake_header +
                           "void hook(void);\nint poll_once(void);\nFAKE(void, hook);\n"
                           "TEST(a, b) { poll_once(); CHECK_EQ(FAKE_CALLS(hook), 0); }\n";
  check_refused(link({compile("a.c", test), "libvendor.a"}), "add FAKE_SPARES_LIBRARY(\"libvendor.a\")");
  check_passes(link({compile("a.c", test + "FAKE_SPARES_LIBRARY(\"libvendor.a\");"), "libvendor.a"}));
}
