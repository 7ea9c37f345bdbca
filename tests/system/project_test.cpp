// manx test: it builds, runs what CTest would, and is never green on old images.
#include <fmt/format.h>

#include <csignal>

#include "tests/support/builds.hpp"
#include "tests/support/keyboard.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

Words test_command(const Words& words) {
  return Words{runner_program(),
               "test",
               "--json",
               "r.jsonl",
               "-DCMAKE_PROJECT_INCLUDE=" + (source_folder() / "tests/support/cache_parts.cmake").string(),
               "-DPARTS_CACHE=" + (work_folder() / "parts_cache").string(),
               "--cmake=--no-warn-unused-cli",
               "-j1"} +
         words;
}

Report manx_test(const Words& words = {}) { return read_report("r.jsonl", run(test_command(words))); }

void write_project(const std::string& lines) {
  write_file("CMakeLists.txt",
             "cmake_minimum_required(VERSION 3.21)\nproject(app C)\nfind_package(Manx REQUIRED)\n" + lines);
}

void write_tests(const Path& path, const std::string& text) {
  write_file(path, "#include <manx/test.h>\n" + text + '\n');
}

// It has a suite of each framework, and does not name Manx.
void write_unedited_project() {
  write_file("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.12)
project(app C)
add_library(level level.c)
add_executable(application missing_start_up.c)
add_subdirectory(tests))");
  write_file("level.c", "int level(void) { return 2; }\n");
  write_file("missing_start_up.c", "");
  write_file("tests/CMakeLists.txt", R"(enable_language(CXX)
string(APPEND CMAKE_CXX_FLAGS " -DLEAST=3")
find_library(LIBRARY CppUTest)
add_executable(level_test level_test.cpp)
add_library(more_tests more.cpp)
target_link_libraries(level_test more_tests level ${LIBRARY} pthread)
target_link_options(level_test PRIVATE -Wl,--wrap=rand)
add_custom_command(TARGET level_test POST_BUILD COMMAND level_test)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/data.txt "")
find_package(GTest REQUIRED)
add_executable(meter_test meter_test.cpp)
target_link_libraries(meter_test GTest::gtest_main)
enable_testing()
add_test(level_test level_test)
add_test(style false)
include(GoogleTest)
gtest_discover_tests(meter_test))");
  write_file("tests/level_test.cpp", R"(#include <stdio.h>
#include <stdlib.h>
#include <CppUTest/TestHarness.h>
extern "C" int level();
extern "C" int __wrap_rand() { return 4; }
TEST_GROUP(Level){};
#ifdef LEAST
TEST(Level, is_too_low) { CHECK(level() >= LEAST); }
#endif
TEST(Level, finds_its_data) { CHECK(remove("data.txt") == 0); }
TEST(Level, is_wrapped) { LONGS_EQUAL(4, rand()); }
)");
  write_file("tests/more.cpp",
             "#include <CppUTest/TestHarness.h>\nTEST_GROUP(More){};\nTEST(More, is_kept) {}\n");
  write_file("tests/meter_test.cpp", "#include <gtest/gtest.h>\nTEST(Meter, Reads) { EXPECT_EQ(1, 1); }\n");
}

// Building both libraries for a board takes a minute, and adapters_test does that.
std::string commands_for_a_board(const Words& options = {}) {
  must_run(configure_command(".", "out", {"qemu-m3"}) + options +
           Words{"-C", installed_prefix() / "share/manx/ManxTestDefaults.cmake"});
  return must_run({"ninja", "-C", "out", "-t", "commands", "manx_images"});
}

void check_refused(const Report& report, int status, std::string_view cause) {
  CHECK_EQ(report.status, status);
  CHECK(has(report.output, cause));
  CHECK_EQ(report.names(), "");
  CHECK(has(file_text("r.jsonl"), cause));
}

}  // namespace

TEST(project, is_never_green_on_old_images) {
  const Scratch scratch;
  write_tests("a.c", "TEST(a, one) {}");
  write_tests("b.c", "TEST(b, one) {}");
  const std::string first = "manx_add_tests(a SOURCES a.c)\n";
  write_project(first);
  fs::rename("CMakeLists.txt", "backup.txt");
  write_tests("backup.c", "TEST(a, old) {}");
  write_project(first +
                "manx_add_tests(b SOURCES b.c)\nset_target_properties(b PROPERTIES EXCLUDE_FROM_ALL ON)");
  CHECK_EQ(manx_test().names(), "a.one b.one");
  CHECK(manx_test().output.starts_with("build/pc/a on pc: 1 passed"));

  fs::remove("build/pc/b");
  const Report partial = manx_run({"build"});
  CHECK_EQ(partial.status, 3);
  CHECK(has(partial.output, "build/pc/b: error: the build has this image, but it is not built"));

  write_tests("a.c", "TEST(a, one) { undeclared = 1; }");
  check_refused(manx_test({"--junit", "r.xml"}), 1, "a.c:2:16: error:");
  CHECK(has(file_text("r.xml"), "building for pc failed"));
  write_tests("a.c", "TEST(a, one) {}");
  write_project(first + "message(FATAL_ERROR broken)");
  for (int time = 0; time != 2; ++time) check_refused(manx_test(), 1, "broken");

  write_project(first + "manx_add_tests(b SOURCES b.c)");
  CHECK_EQ(manx_test().names(), "a.one b.one");
  // Both are older than what was built from the files that they replace.
  fs::rename("backup.txt", "CMakeLists.txt");
  fs::rename("backup.c", "a.c");
  CHECK_EQ(manx_test().names(), "a.old");
  CHECK(fs::exists("build/pc/b"));
  fs::copy("build/pc/b", "build/pc/made_by_hand");
  const Report folder = manx_run({"build"});
  CHECK_EQ(folder.results.size(), 2);
  CHECK(has(folder.output, "build/pc/b: warning: its target is gone from the build"));
  check_refused(manx_test({"--on", "pc,qemu-m33333"}), 2, "there is no board 'qemu-m33333'");
  write_project("");
  check_refused(manx_test(), 2, "the project has no tests for pc");
}

TEST(project, leaves_no_earlier_pass_as_the_latest_if_its_build_fails_or_is_killed) {
  const Scratch scratch;
  write_tests("a.c", "TEST(a, one) {}");
  write_project(R"(manx_add_tests(a SOURCES a.c ARGS --history ${CMAKE_SOURCE_DIR}/history.db)
add_custom_target(step ALL sh ${CMAKE_SOURCE_DIR}/step.sh))");
  write_file("step.sh", "");
  for (int time = 0; time != 2; ++time) CHECK_EQ(manx_test().status, 0);
  CHECK_EQ(call_manx({"history", "--failing"}).output, "failing: none\n");
  write_file("step.sh", "false");
  CHECK_EQ(manx_test().status, 1);
  CHECK(has(call_manx({"history", "--failing"}).output, "the latest run, 3, failed before any test ran"));
  write_file("step.sh", "touch stalled; while test -e stalled; do sleep 0.1; done");
  Command killed(test_command({}));
  wait_until([] { return fs::exists("build/pc/stalled"); });
  killed.signal(SIGKILL);
  fs::remove("build/pc/stalled");
  killed.wait();
  const std::string course = call_manx({"history", "-t", "a.one"}).output;
  CHECK(has(course, "the latest run, 4, is under way or was killed"));
  CHECK(has(course, "not-run in 2 runs from run 3"));
}

TEST(project, runs_each_image_as_ctest_does) {
  const Scratch scratch;
  write_tests("part/rows.c", R"(#include <stdio.h>
TEST_WITH(rows, is_small, (int, n)) { CHECK_LT(n, 10); }
TEST(rows, finds_its_data) { CHECK(fopen("data.txt", "r")); }
TEST(rows, measures) { MEASURE("time", 5, "ms"); }
TEST(rows, is_not_listed) { FAIL("ran"); })");
  write_file("part/rows.tests", "rows.is_small 3\nrows.is_small 30\nrows.finds_its_data\nrows.measures\n");
  write_file("part/CMakeLists.txt", R"(file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/data.txt" "")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/limits.toml" "[pc.'rows.measures']\ntime = { max = 4 }\n")
manx_add_tests(rows SOURCES rows.c LIST rows.tests ARGS --limits limits.toml))");
  write_file("steps.c",
             "#include <manx/story.h>\nTHEN(\"{int} is even\", (int, n)) { CHECK_EQ(n % 2, 0); }\n");
  write_file("even.feature",
             "Feature: Even\nScenario: two\nThen 2 is even\nScenario: three\nThen 3 is even\n");
  write_project("add_subdirectory(part)\nmanx_add_tests(steps SOURCES steps.c STORIES even.feature)");

  const Report all = manx_test();
  CHECK_EQ(all.names(),
           "rows.is_small(3) rows.is_small(30) rows.finds_its_data rows.measures Even: two Even: three");
  CHECK_EQ(all.verdicts(), "pass fail pass fail pass fail");
  CHECK(has(all.output, "even.feature:5: Then 3 is even"));
  CHECK_EQ(call_manx({"report", "r.jsonl"}).status, 1);
  CHECK_EQ(manx_run({"build/pc/part"}).verdicts(), "pass fail pass fail");
  fs::rename("build", "moved");
  CHECK_EQ(manx_run({"moved/pc/part"}).verdicts(), "pass fail pass fail");
  fs::rename("moved", "build");
  CHECK_EQ(manx_run({"build", "-j1"}).verdicts(), all.verdicts());
  CHECK_EQ(manx_test({"--failed"}).names(), "rows.is_small(30) rows.measures Even: three");
  CHECK_EQ(manx_test({"--fail-fast"}).verdicts(), "pass fail not-run not-run not-run not-run");
  const Report some = manx_test({"-t", "*two", "-t", "rows.finds*"});
  CHECK_EQ(some.names(), "rows.finds_its_data Even: two");
  CHECK_EQ(some.status, 0);
  write_file("wide.toml", "[pc.'rows.measures']\ntime = { max = 9 }\n");
  CHECK_EQ(manx_test({"--limits", "wide.toml"}).verdicts(), "pass fail pass pass pass fail");
  check_refused(manx_test({"-t", "nothing"}), 2, "no test matches 'nothing'");
  write_file("even.feature", "Feature: Even\nScenario: odd\nThen 3 is odd\n");
  const Report undefined = manx_test({"-t", "odd", "-t", "rows.finds*"});
  CHECK_EQ(undefined.verdicts(), "pass not-run");
  CHECK_EQ(undefined.status, 3);
  CHECK(has(undefined.output, "THEN(\"{int} is odd\""));
  write_file("even.feature", "Feature: Even\nScenario: huge\nThen 99999999999 is even\n");
  check_refused(manx_test(), 2, "its stories cannot run");

  write_project("add_subdirectory(part)\nmanx_add_tests(steps SOURCES steps.c)");
  const Report idle = manx_test({"-t", "rows.finds*"});
  CHECK_EQ(idle.status, 3);
  CHECK(has(idle.output, "the image has only steps"));
  CHECK(has(run({"ctest", "--test-dir", "build/pc", "-R", "steps", "--output-on-failure"}).output,
            "the image has only steps"));
}

TEST(project, repeats_what_came_before_a_story_that_failed) {
  const Scratch scratch;
  write_file("steps.c", R"(#include <manx/story.h>
#include <stdio.h>
static int level;
THEN("{int} is set", (int, n)) { level = n; }
THEN("it is not 1") { CHECK_NE(level, 1); }
TEST(plain, one) { CHECK(!fopen("broken", "r")); }
)");
  write_file("l.feature",
             "Feature: L\nScenario: up\nThen 1 is set\nScenario: down\nThen 2 is set\nScenario: end\nThen it "
             "is not 1\n");
  write_project("manx_add_tests(steps SOURCES steps.c STORIES l.feature)");
  CHECK_EQ(manx_test({"-t", "*up", "-t", "*end"}).verdicts(), "pass fail");
  CHECK(has(
      call_manx({"report", "r.jsonl", "--requirements", write_file("r.csv", "ID,Tests\nR-1,*down\n")}).output,
      "L: down on pc: not-run: it was not selected"));
  CHECK_EQ(manx_test({"--failed"}).names(), "L: up L: end");

  const Words stories{"story", "run", "l.feature", "--image", "build/pc/steps"};
  CHECK_EQ(call_manx(stories + Words{"--spread", "aba"}).status, 1);
  CHECK_EQ(manx_run({"build/pc/steps"}).status, 0);
  for (int time = 0; time != 2; ++time) CHECK_EQ(manx_test({"--failed"})["L: end"].verdict, "fail");

  write_file("build/pc/broken", "");
  CHECK_EQ(manx_test().verdicts(), "fail pass pass pass");
  CHECK_EQ(call_manx(stories).status, 0);
  CHECK_EQ(manx_test({"--failed"}).names(), "plain.one");
}

TEST(project, runs_its_own_test_executables_unedited) {
  const Scratch scratch;
  write_unedited_project();
  const Report report = manx_test();
  CHECK_EQ(report.names(), "More.is_kept Level.is_wrapped Level.finds_its_data Level.is_too_low Meter.Reads");
  CHECK_EQ(report.verdicts(), "pass pass pass fail pass");
  CHECK(has(report.output, "to be GoogleTest or CppUTest programs: application\n"));
  CHECK(has(report.output, "that add_test gave to: style\n"));
  CHECK_FALSE(fs::exists("build/pc/tests/level_test"));
}

TEST(project, looks_for_no_library_of_the_pc_for_a_board, "@flags") {
  const Scratch scratch;
  write_unedited_project();
  for (const char* file : {"src/CppUTest/Utest.cpp", "src/Platforms/Gcc/UtestPlatform.cpp"})
    write_file(Path("cpputest") / file, "");
  const std::string commands = commands_for_a_board({"-DMANX_CPPUTEST_DIR=cpputest"});
  for (const char* part : {"-o level_test_manx.elf", "-o meter_test_manx.elf", "gmock-all.cc", "Utest.cpp"})
    CHECK(has(commands, part));
  for (const char* part : {"libCppUTest.a", "libgtest.a", "-lpthread"})
    CHECK_FALSE(manx::contains(commands, part));
}

TEST(project, builds_its_own_googletest_for_a_board_without_threads, "@flags") {
  const Scratch scratch;
  write_file("a.cpp", "#include <gtest/internal/gtest-port.h>\n");
  write_file("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.14)
project(app C CXX)
add_subdirectory(/usr/src/googletest googletest)
add_executable(a a.cpp)
target_link_libraries(a GTest::gmock_main))");
  CHECK(has(commands_for_a_board(), "-o a_manx.elf"));
  must_run({"ninja", "-C", "out", "CMakeFiles/a_manx.dir/a.cpp.obj"});
}

TEST(project, counts_coverage_only_while_it_is_asked_for) {
  const Scratch scratch;
  write_tests("a.c", "TEST(a, one) {}");
  write_tests("b.c", "TEST(b, one) {}");
  const std::string first = "manx_add_tests(a SOURCES a.c)\n";
  write_project(first);
  CHECK_EQ(manx_test({"--coverage", "all"}).status, 0);
  CHECK(fs::exists("all/a-pc/tests/a.one.info"));
  CHECK_EQ(manx_test().status, 0);
  CHECK(has(manx_run({"build/pc/a", "--coverage", "none"}).output, "the image has no coverage counters"));
  write_project(first + "manx_add_tests(b SOURCES b.c COVERAGE)");
  CHECK_EQ(manx_test({"--coverage", "chosen"}).status, 0);
  CHECK(fs::exists("chosen/b-pc"));
  CHECK_FALSE(fs::exists("chosen/a-pc"));
}

TEST(project, compiles_again_what_would_find_other_headers) {
  const Scratch scratch;
  write_file("late/hal/level.h", "#define LEVEL 1\n");
  fs::create_directories("early");
  fs::create_directory("app");
  fs::current_path("app");
  write_tests("a.c", "#include <hal/level.h>\nTEST(a, level) { CHECK_EQ(LEVEL, 1); }");
  write_tests("b.c", "#if __has_include(OPTION)\nTEST(b, more) {}\n#endif");
  write_project(R"(manx_add_tests(a SOURCES a.c b.c)
target_compile_definitions(a PRIVATE OPTION="parts/option.h")
target_include_directories(a PRIVATE ../early ../late))");
  CHECK_EQ(manx_test().verdicts(), "pass");
  const auto compiled = fs::last_write_time("build/pc/CMakeFiles/a.dir/a.c.o");
  write_file("parts/option.h", "");
  CHECK_EQ(manx_test().names(), "a.level b.more");
  CHECK(fs::last_write_time("build/pc/CMakeFiles/a.dir/a.c.o") == compiled);
  fs::remove("parts/option.h");
  write_file("../early/hal/level.h", "#define LEVEL 2\n");
  CHECK_EQ(manx_test().verdicts(), "fail");
}

TEST_WITH(project, refuses_a_value_that_does_not_fit_though_warnings_are_off, (const char*, compiler),
          (const char*, targets)) {
  const Scratch scratch;
  const auto expecting = [&](const char* level) {
    write_file("a.c", fmt::format(R"(#include <manx/mock.h>
typedef struct {{ uint8_t level; }} Setting;
FAKE_CALLBACK(void, apply, (Setting, setting));
TEST(a, one) {{ int unused; FAKE_EXPECT(apply, (ARG_EQ({{{}}}))); apply((Setting){{44}}); }}
)",
                                  level));
    return manx_test({fmt::format("-DCMAKE_C_COMPILER={}", compiler)});
  };
  write_file("empty.c", "");
  write_project(std::string(targets) + "\ntarget_compile_options(a PRIVATE -g -Wall -Werror -w)");
  CHECK_EQ(expecting("44").verdicts(), "pass");
  for (int time = 0; time != 2; ++time) check_refused(expecting("300"), 1, "does not fit its type");
}
CASE(project, refuses_a_value_that_does_not_fit_though_warnings_are_off, "gcc",
     "add_library(a a.c)\ntarget_link_libraries(a Manx::headers)\nmanx_add_tests(b SOURCES empty.c LINK a)");
CASE(project, refuses_a_value_that_does_not_fit_though_warnings_are_off, "clang",
     "manx_add_tests(a SOURCES a.c)");

TEST(project, starts_with_the_sources_that_compile_for_the_pc) {
  const Scratch scratch;
  write_file("include/lamp/level.h", "int level(void);\n");
  write_file("src/lamp/the level.c", "#include <lamp/level.h>\nint level(void) { return 3; }\n");
  write_file("main.c", "void start_clock(void);\nint main(void) { start_clock(); }\n");
  write_file("src/clock.c", "#include <chip.h>\n");
  CHECK(has(call_manx({"init"}).output, "left out what does not compile for the PC: src/clock.c\n"));
  write_tests("test/first_test.c", "#include \"level.h\"\nTEST(lamp, level) { CHECK_EQ(level(), 3); }");
  CHECK_EQ(manx_test().verdicts(), "pass");
}

TEST(project, is_watched) {
  const Scratch scratch;
  write_file("value.h", "#define VALUE 1\n");
  fs::create_directory("app");
  fs::current_path("app");
  // The second test fails only after the first.
  write_tests("a.c", R"(#include "../value.h"
static int state;
TEST(a, first) { state = VALUE; }
TEST(a, second) { CHECK_EQ(state, 0); })");
  write_project("manx_add_tests(a SOURCES a.c)");
  Keyboard person(test_command({"--watch", "--color", "never"}));
  const auto round_gives = [&](std::string_view summary) {
    person.answer(summary, "");
    person.answer("watching for changes", "");
  };
  round_gives("1 passed, 1 failed");
  write_file("../value.h", "#define VALUE 2\n");
  person.answer("2 passed, 0 failed", "");
  person.answer("usual order", "");
  round_gives("1 passed, 1 failed");
  write_file("../value.h", "#define VALUE ]\n");
  round_gives("building for pc failed");
  write_file("../value.h", "#define VALUE 0\n");
  person.answer("usual order", "");
  person.answer("2 passed, 0 failed", "");
  person.answer("watching for changes", "\x03");
  CHECK_EQ(person.finish().status, 130);
}

TEST_WITH(project, compiles_again_what_was_saved_meanwhile, (const char*, generator), "@flags") {
  const Scratch scratch;
  write_tests("a b.c", "TEST(a, one) {}");
  write_tests("later.c", "TEST(a, one) { FAIL(\"edited\"); }");
  // It saves the source after the compiler has read it, and before the object is written.
  write_file("slow.cmake", R"(foreach(index RANGE 4 ${CMAKE_ARGC})
  list(APPEND command ${CMAKE_ARGV${index}})
endforeach()
execute_process(COMMAND ${command})
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/later.c")
  file(RENAME "${CMAKE_CURRENT_LIST_DIR}/later.c" "${CMAKE_CURRENT_LIST_DIR}/a b.c")
  file(TOUCH "${CMAKE_CURRENT_LIST_DIR}/a b.c" "CMakeFiles/a.dir/a_b.c.o")
endif())");
  write_project(R"(manx_add_tests(a SOURCES "a b.c")
set_property(TARGET a PROPERTY C_COMPILER_LAUNCHER cmake -P ${CMAKE_SOURCE_DIR}/slow.cmake --))");
  CHECK_EQ(manx_test({fmt::format("--cmake=-G{}", generator)}).verdicts(), "fail");
}
CASE(project, compiles_again_what_was_saved_meanwhile, "Ninja");
CASE(project, compiles_again_what_was_saved_meanwhile, "Unix Makefiles");

TEST(project, builds_for_each_board_with_the_options_of_one_command, "@flags") {
  const Scratch scratch;
  fs::create_directories("one/boards");
  fs::current_path("one");
  fs::copy(installed_prefix() / "share/manx/src/board/template", "boards/mine");
  write_tests("a.c", "TEST(a, one) {\n#ifdef BROKEN\nFAIL(\"broken\");\n#endif\n}");
  write_project("manx_add_tests(a SOURCES a.c)");
  const Report boards = manx_test({"--on", "qemu-m3,boards/mine/board.toml"});
  CHECK(has(boards.output, "build/qemu-m3/a.elf on qemu-m3: 1 passed"));
  CHECK(has(boards.output, "build/mine/a.elf on mine: 1 passed"));
  CHECK(has(manx_test({"--on", "boards/mine/"}).output, "1 passed, 0 failed on mine"));
  CHECK_EQ(manx_test({"-DCMAKE_C_FLAGS=-DBROKEN"}).verdicts(), "fail");
  CHECK_EQ(manx_test().verdicts(), "pass");

  // The copy's build folder still names the sources of the original.
  fs::copy("../one", "../two", fs::copy_options::recursive);
  fs::current_path("../two");
  write_tests("a.c", "TEST(a, one) { FAIL(\"the copy\"); }");
  CHECK_EQ(manx_test().verdicts(), "fail");
}
