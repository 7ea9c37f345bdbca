// stack= and HEAP give the right verdicts, on each kind of core.
#include <filesystem>
#include <fstream>

#include "tests/support/builds.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/keyboard.hpp"

using namespace tests;

TEST(budgets, on_the_pc, "@quick") { check_fixture(fixture("budgets")); }

TEST(budgets, with_the_firmwares_own_new) { check_fixture(fixture("budgets_pool")); }

TEST_WITH(budgets, on_board, (const char*, board), (const char*, flags), (const char*, compiler)) {
  const std::string image = fixture("budgets", {board, flags, compiler});
  check_fixture(image);
  check_fixture(image, {"--isolate"});
}
CASE(budgets, on_board, "pc", "-Os", "clang");
CASE(budgets, on_board, "qemu-m3", "-Os", "gcc");
CASE(budgets, on_board, "qemu-m0", "-O0", "gcc");
CASE(budgets, on_board, "qemu-arm7", "-Os -flto", "gcc");

TEST(budgets, leave_the_program_its_own_names) {
  const Scratch scratch;
  write_file("own.c", R"(#include <stdlib.h>
    int valloc = 7;
    int getline(char* line, int most) { line[0] = 'a'; return most; }
    void* getcwd(int bytes) { return malloc(bytes); })");
  write_file("late.c", "#include <stdlib.h>\nvoid* take(void) { return malloc(3); }");
  write_file("a.c", R"(#include <dlfcn.h>
    #include <manx/test.h>
    extern int valloc;
    int getline(char* line, int most);
    void* getcwd(int bytes);
    TEST(own, line) { char line[1]; CHECK_EQ(getline(line, 5), 5); CHECK_EQ(valloc, 7); }
    TEST(own, leak) { getcwd(9); }
    TEST(loaded, leak) { ((void* (*)(void))dlsym(dlopen("./late.so", RTLD_NOW), "take"))(); })");
  must_run({"gcc", "-shared", "-fPIC", "late.c", "-o", "late.so"});
  must_run({"gcc", "-std=c99", "-g", "-c", "-I", installed_prefix() / "include", "a.c", "own.c"});
  must_run({"ar", "rc", "own.a", "own.o"});
  Words link =
      Words{runner_program(), "link", "--", "g++", "-Wl,--gc-sections", "a.o", "own.a"} + target_objects();
  const Path heap = Path(fixture("budgets")).parent_path() / "manx_parts/CMakeFiles/manx_heap.dir";
  for (const auto& entry : std::filesystem::recursive_directory_iterator(heap)) {
    if (entry.path().extension() == ".o") link.push_back(entry.path());
  }
  std::ifstream names(source_folder() / "src/heap/wrapped.txt");
  for (std::string name; names >> name;) link.push_back("-Wl,--wrap=" + name);
  must_run(link + Words{"-o", "image"});
  const Report report = manx_run({"image"});
  CHECK_EQ(report.verdicts(), "pass fail fail");
  CHECK(has(report.output, "the test leaks 9 bytes in 1 block"));
  CHECK(has(report.output, "the test leaks 3 bytes in 1 block"));
}

TEST(budgets, span_a_whole_scenario, "@quick") {
  const Scratch scratch;
  write_file(
      "a.tests",
      "scenario \"tidy\"\nowned.takes 5\nowned.gives_back\nend\nscenario \"not\"\nowned.takes 7\nend\n");
  const Report report = manx_run({fixture("budgets"), "--list", "a.tests", "--stack"});
  CHECK_EQ(report.verdicts(), "pass fail");
  CHECK(has(report.output, "the test leaks 7 bytes in 1 block"));
  CHECK_EQ(report["tidy"].figure("heap"), 13);
  CHECK_GT(report["tidy"].figure("stack"), 0);
}

TEST(budgets, span_a_scenario_that_is_typed) {
  const Scratch scratch;
  Keyboard person({runner_program(), "run", fixture("budgets"), "--step", "--json", "r.jsonl"});
  for (const char* keys :
       {"owned.takes 7\n", "heap.pass_keeps_a_block\n", "owned.takes 5\n", "owned.gives_back\n", "quit\n"})
    person.answer("manx> ", keys);
  const Report report = read_report("r.jsonl", person.finish());
  CHECK_EQ(report.names(),
           "owned.takes(7) TEARDOWN(owned) heap.pass_keeps_a_block owned.takes(5) owned.gives_back "
           "TEARDOWN(owned)");
  CHECK_EQ(report.verdicts(), "pass fail pass pass pass pass");
  CHECK(has(report.output, "the test leaks 7 bytes in 1 block"));
}

TEST(budgets, report_every_tests_stack_when_asked) {
  const Scratch scratch;
  const std::string image = fixture("budgets", {"qemu-m3", "-Os"});
  const Report report = manx_run({image, "--stack", "-t", "stack.pass*", "-t", "heap.pass_keeps_a_block"});
  CHECK_EQ(report.status, 0);
  CHECK_NEAR(report["stack.pass_within_its_budget"].figure("stack"), 1530, 30);
  CHECK_LT(report["heap.pass_keeps_a_block"].figure("stack"), 200);

  write_file("limits.toml", "[qemu-m3.'*']\nstack = { max = 1000 }\n");
  CHECK_EQ(manx_run({image, "--limits", "limits.toml", "-t", "stack.pass*"}).verdicts(), "fail pass");
}

TEST(budgets, are_refused_where_they_could_not_be_held, "@quick") {
  const Scratch scratch;
  const Outcome stack = call_manx({"run", fixture("plans"), "--stack"});
  CHECK_EQ(stack.status, 2);
  CHECK(has(stack.output, "#include <manx/stack.h>"));
  const Outcome heap = call_manx(
      {"run", fixture("plans"), "--limits", write_file("limits.toml", "[pc.'*']\nheap = { max = 1 }")});
  CHECK_EQ(heap.status, 2);
  CHECK(has(heap.output, "add HEAP"));
}
