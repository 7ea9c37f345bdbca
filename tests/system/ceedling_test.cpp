// A Ceedling project is built as Ceedling builds it, and its mocks give CMock's verdicts.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

const std::string usual_paths = ":paths:\n  :test: [test/**]\n  :source: [src/**]\n  :include: [src/**]\n";

Outcome plan(const std::string& settings, const Words& more = {}) {
  if (!fs::exists("test")) write_file("test/test_a.c", "void test_a(void) {}\n");
  return call_manx(Words{"ceedling", write_file("project.yml", settings), "-o", "out"} + more);
}

// The line of the plan that has `start`.
std::string planned(const std::string& start) {
  const std::string script = file_text("out/plan.cmake");
  const size_t at = script.find(start);
  REQUIRE(at != std::string::npos);
  return script.substr(at, script.find('\n', at) - at);
}

std::string program(const std::string& stem) { return planned("program([==[" + stem + ']'); }

// What the response files on a line of the plan hold.
std::string flags_in(const std::string& line) {
  std::string flags;
  for (const std::string_view part : manx::split(line, "[]")) {
    if (manx::contains(part, "/out/flags/")) flags += file_text(part);
  }
  return flags;
}

}  // namespace

TEST_WITH(ceedling, example_passes, (const char*, board)) {
  const Report report = manx_run({build_image("examples/ceedling", "tests_test_checksum", {board}),
                                  build_image("examples/ceedling", "tests_test_event_log", {board})});
  CHECK_EQ(report.verdicts(), "pass pass pass pass");
}
CASE(ceedling, example_passes, "qemu-m3");

namespace {

void check_verdicts(const Build& build) {
  Words images;
  for (const char* stem : {"mocks", "building", "empty"})
    images.push_back(build_image("tests/ceedling_fixtures", fmt::format("ceedling_test_{}", stem), build));
  const Report report = manx_run(images);
  CHECK_EQ(report.results.size(), 43);
  for (const TestResult& result : report.results) {
    const std::string wanted = result.test.substr(result.test.find(".test_") + 6, 4);
    CHECK_EQ(result.test + ' ' + result.verdict,
             result.test + ' ' + (result.test == "test_empty.test_empty_warning" ? "skip" : wanted));
  }
  const Located& failure = report["test_mocks.test_fail_value"].failures.at(0);
  CHECK(failure.file.ends_with("test_mocks.c"));
  CHECK(has(failure.text, "bus_get"));
  CHECK(has(failure.text, "address"));
}

}  // namespace

TEST(ceedling, gives_ceedlings_verdicts) { check_verdicts({}); }

TEST(ceedling, gives_them_with_other_compilers, "@flags") {
  check_verdicts({"qemu-m3", "-Os"});
  check_verdicts({"pc", "-O2", "clang"});
}

TEST(ceedling, mocks_fit_a_small_board, "@flags") {
  CHECK_EQ(manx_run({build_image("examples/ceedling", "tests_test_event_log", {"qemu-m0", "-Os"})}).status,
           0);
}

TEST(ceedling, a_program_can_be_started_by_a_relative_path) {
  const Path image = build_image("tests/ceedling_fixtures", "ceedling_test_building", {});
  const Scratch scratch;
  must_run({fs::relative(image), "--json", "results.json"});
  CHECK_EQ(read_report("results.json").counts.at("pass"), 6);
}

TEST(ceedling, counts_the_coverage_of_modules_alone, "@flags") {
  const Scratch scratch;
  fs::copy(source_folder() / "tests/ceedling_fixtures", ".", fs::copy_options::recursive);
  write_file("CMakeLists.txt",
             "cmake_minimum_required(VERSION 3.21)\nproject(p C)\nfind_package(Manx REQUIRED)\n"
             "manx_add_ceedling(t project.yml COVERAGE)\n");
  must_run(configure_command(scratch.path(), "out", {}));
  must_run({"ninja", "-j2", "-C", "out", "t_test_building", "t_test_empty"});
  CHECK_EQ(manx_run({"out/t_test_building", "out/t_test_empty", "--coverage", "counts"}).status, 0);
  std::string files;
  for (const auto& entry : fs::recursive_directory_iterator("counts")) files += entry.path().string() + '\n';
  CHECK(has(files, "poller"));
  CHECK_FALSE(manx::contains(files, "mock_bus"));
}

TEST(ceedling, follows_each_edit_and_compiles_only_what_it_touches) {
  const Scratch scratch;
  fs::copy(source_folder() / "examples/ceedling", ".", fs::copy_options::recursive);
  fs::remove("CMakeLists.txt");
  CHECK(has(call_manx({"init"}).output, "wrote CMakeLists.txt, for project.yml"));
  must_run(configure_command(scratch.path(), "out", {}));
  const auto compiled = [] {
    const std::string output = must_run({"ninja", "-j2", "-C", "out"});
    Words names;
    for (const std::string_view line : manx::split(output, "\n")) {
      if (manx::contains(line, "Building C object")) names.push_back(Path(line).stem());
    }
    std::ranges::sort(names);
    return fmt::format("{}", fmt::join(names, " "));
  };
  CHECK_EQ(compiled(), "checksum.c event_log.c mock_flash.c start_up.c test_checksum.c test_event_log.c");
  CHECK_EQ(compiled(), "");

  write_file("test/more/test_new.c",
             "#include \"unity.h\"\nvoid test_new(void) { TEST_ASSERT_EQUAL(2, LEVEL); }\n");
  write_file("project.yml", file_text("project.yml") + ":flags: {test: {compile: {new: [-DLEVEL=2]}}}\n");
  compiled();
  CHECK_EQ(manx_run({"out/tests_test_new"}).verdicts(), "pass");

  write_file("test/test_checksum.c", "#include \"mock_flash.h\"\n" + file_text("test/test_checksum.c") +
                                         "void test_more(void) { flash_lock_Expect(); }\n");
  CHECK_EQ(compiled(), "test_checksum.c");
  CHECK_EQ(manx_run({"out/tests_test_checksum"}).verdicts(), "pass fail");

  write_file("src/flash.h", file_text("src/flash.h") + "void flash_erase(void);\n");
  write_file("test/test_late.c", "#include \"mock_flash.h\"\nvoid test_late(void) { flash_erase(); }\n");
  CHECK_EQ(compiled(), "event_log.c mock_flash.c test_checksum.c test_event_log.c test_late.c");
  CHECK_EQ(manx_run({"out/tests_test_late"}).verdicts(), "fail");
}

TEST(ceedling, compiles_again_only_for_a_new_header_that_may_hide_another) {
  const Scratch scratch;
  write_file("src/hal/config.h", "");
  const auto after_adding = [](const char* header) {
    write_file(header, "");
    REQUIRE_EQ(plan(":paths: {test: [test], source: [src/**], include: [src/hal]}\n").status, 0);
    return program("test_a");
  };
  const std::string first = after_adding("src/hal/uart.h");
  CHECK_EQ(after_adding("src/hal/spi.h"), first);
  const std::string hidden = after_adding("src/app/config.h");
  CHECK_NE(hidden, first);
  CHECK_NE(after_adding("test/errno.h"), hidden);
}

TEST(ceedling, compiles_again_for_a_header_that_a_file_tests_for) {
  const Scratch scratch;
  write_file("test/test_a.c", "#if __has_include(\"parts/option.h\")\nvoid test_a(void) {}\n#endif\n");
  const std::string settings = ":paths: {test: [test]}\n";
  REQUIRE_EQ(plan(settings).status, 0);
  CHECK(has(flags_in(program("test_a")), "MANX_SEEMS_TO_HAVE_NO_TESTS"));
  write_file("test/parts/option.h", "");
  REQUIRE_EQ(plan(settings).status, 0);
  CHECK_FALSE(manx::contains(flags_in(program("test_a")), "MANX_SEEMS_TO_HAVE_NO_TESTS"));
}

TEST(ceedling, refuses_a_value_that_does_not_fit_though_warnings_are_off) {
  const Scratch scratch;
  write_file("project.yml", ":paths: {test: [test]}\n:flags: {test: {compile: {'*': [-w]}}}\n");
  write_file("test/test_a.c", R"(#include "unity.h"
#include <manx/mock.h>
typedef struct { uint8_t level; } Setting;
FAKE_CALLBACK(void, apply, (Setting, setting));
void test_a(void) { FAKE_EXPECT(apply, (ARG_EQ({300}))); apply((Setting){44}); }
)");
  CHECK_EQ(call_manx({"init"}).status, 0);
  must_run(configure_command(scratch.path(), "out", {}));
  const Outcome build = run({"ninja", "-j2", "-C", "out"});
  CHECK_NE(build.status, 0);
  CHECK(has(build.output, "does not fit its type"));
}

TEST_WITH(ceedling, sees_a_header_that_hides_a_modules_from_outside_its_paths, (const char*, file),
          (const char*, watched)) {
  const Scratch scratch;
  for (const char* old : {"a/inc/pins.h", "a/common/clock.h", "a/inc/part.h", "src/led.h", "given/other.txt"})
    write_file(old, "");
  write_file("vendor/chip.h", "#include \"part.h\"\n");
  write_file("src/led.c",
             "#include \"pins.h\"\n#include \"../common/clock.h\"\n#include \"../vendor/chip.h\"\n");
  write_file("test/test_a.c", "#include \"led.h\"\nvoid test_a(void) {}\n");
  const auto planned_now = [] {
    REQUIRE_EQ(plan(":paths: {test: [test], source: [src], include: [src, a/inc]}\n",
                    {"--", "-I" + fs::absolute("given").string()})
                   .status,
               0);
    return program("test_a");
  };
  const std::string before = planned_now();
  CHECK(has(planned("_manx_watch("), fs::current_path().string() + watched + ']'));
  write_file(Path(file).replace_filename("harmless.h"), "");
  CHECK_EQ(planned_now(), before);
  write_file(file, "");
  CHECK_NE(planned_now(), before);
}
CASE(ceedling, sees_a_header_that_hides_a_modules_from_outside_its_paths, "given/pins.h", "/given");
CASE(ceedling, sees_a_header_that_hides_a_modules_from_outside_its_paths, "vendor/part.h", "/vendor");
CASE(ceedling, sees_a_header_that_hides_a_modules_from_outside_its_paths, "common/clock.h", "");

TEST_WITH(ceedling, sees_a_file_that_hides_another_in_an_unlisted_folder, (const char*, file)) {
  const Scratch scratch;
  for (const char* old : {"inc/hal/config.h", "inc/pins.inc"}) write_file(old, "");
  fs::create_directory("own");
  const std::string folder = Path(write_file(Path(file).replace_filename("other.txt"), "")).parent_path();
  write_file("test/test_a.c", "#include \"unity.h\"\nTEST_INCLUDE_PATH(\"own\")\n");
  const std::string settings =
      ":paths: {test: [test], include: [inc]}\n:flags: {test: {compile: [-Imore]}}\n";
  REQUIRE_EQ(plan(settings).status, 0);
  const std::string before = program("test_a");
  CHECK(has(planned("_manx_watch("), folder + ']'));
  write_file(file, "");
  REQUIRE_EQ(plan(settings).status, 0);
  CHECK_NE(program("test_a"), before);
}
CASE(ceedling, sees_a_file_that_hides_another_in_an_unlisted_folder, "test/hal/config.h");
CASE(ceedling, sees_a_file_that_hides_another_in_an_unlisted_folder, "test/sys/types.h");
CASE(ceedling, sees_a_file_that_hides_another_in_an_unlisted_folder, "own/hal/config.h");
CASE(ceedling, sees_a_file_that_hides_another_in_an_unlisted_folder, "more/pins.inc");

TEST(ceedling, follows_a_variable_of_the_environment) {
  const Scratch scratch;
  write_file("test/test_a.c", "#include \"unity.h\"\nvoid test_a(void) { TEST_ASSERT_EQUAL(1, LEVEL); }\n");
  write_file("project.yml", usual_paths + ":defines: {test: [\"LEVEL=#{ENV['A_LEVEL'] || 1}\"]}\n");
  CHECK(has(call_manx({"init"}).output, "for project.yml"));
  // What CMake itself sets is no change.
  write_file("project.yml", file_text("project.yml") + ":unity: {defines: [\"TOOL=#{ENV['CC']}\"]}\n");
  CHECK_EQ(call_manx({"test"}).status, 0);
  const Words build{"env", "A_LEVEL=3", "cmake", "--build", "build/pc"};
  const Outcome refused = run(build);
  CHECK_NE(refused.status, 0);
  CHECK(has(refused.output, "A_LEVEL has changed"));
  CHECK_EQ(run(build).status, 0);
  CHECK_EQ(manx_run({"build/pc/tests_test_a"}).verdicts(), "fail");
  CHECK_EQ(call_manx({"test"}).status, 0);
  CHECK_EQ(run({"env", "A_LEVEL=2", runner_program(), "test"}).status, 1);
  write_file("ci.yml", ":environment: [{a_level: 1}]\n");
  CHECK_EQ(run({"env", "A_LEVEL=2", "CEEDLING_MIXIN_1=ci.yml", runner_program(), "test"}).status, 0);
}

TEST(ceedling, takes_the_files_that_the_environment_names) {
  const Scratch scratch;
  write_file("test/test_a.c", "");
  write_file("project.yml", usual_paths + ":defines: {test: [USUAL]}\n");
  write_file("ci/main.yml", usual_paths + ":defines: {test: [MAIN]}\n");
  for (const std::string name : {"one", "two", "user", "mine"})
    write_file(name + ".yml", fmt::format(":defines: {{test: [{}]}}\n", name));
  const auto plan_with = [](const Words& variables, const Words& options) {
    return run(Words{"env"} + variables + Words{runner_program(), "ceedling", "project.yml", "-o", "out"} +
               options);
  };
  const Words old{"CEEDLING_MAIN_PROJECT_FILE=ci/main.yml", "CEEDLING_USER_PROJECT_FILE=mine.yml",
                  "CEEDLING_MIXIN_PROJECT_FILES=one.yml:lost.yml:two.yml"};
  REQUIRE_EQ(plan_with(old, {"--release", "0.31"}).status, 0);
  CHECK(has(flags_in(program("test_a")), "-DMAIN\"\n\"-Done\"\n\"-Dtwo\"\n\"-Dmine\"\n\"-DGNU"));
  CHECK(has(planned("_manx_watch_variables("), "CEEDLING_USER_PROJECT_FILE"));
  REQUIRE_EQ(plan_with(old, {"--release", "1.0"}).status, 0);
  CHECK(has(flags_in(program("test_a")), "-DUSUAL\"\n\"-DGNU"));
  CHECK(has(plan_with(old, {}).output, "CEEDLING_MAIN_PROJECT_FILE is set"));

  REQUIRE_EQ(plan_with({"CEEDLING_PROJECT_FILE=ci/main.yml"}, {}).status, 0);
  CHECK(has(flags_in(program("test_a")), "-DMAIN"));
  CHECK(has(plan_with({"CEEDLING_PROJECT_FILE=lost.yml"}, {}).output, "CEEDLING_PROJECT_FILE names"));
}

TEST(ceedling, takes_the_release_from_the_ceedling_that_the_project_has) {
  const Scratch scratch;
  CHECK(has(plan(usual_paths).output, "note: nothing states the release"));
  write_file("Gemfile.lock", "GEM\n  specs:\n    ceedling (1.0.1)\n");
  CHECK(has(plan(usual_paths).output, "rules of Ceedling 1.0"));
  write_file("vendor/ceedling/lib/ceedling/version.rb", "    GEM = \"0.31.1\"\n");
  CHECK(has(plan(usual_paths + ":project: {which_ceedling: vendor/ceedling}\n").output,
            "rules of Ceedling 0.31"));
}

TEST(ceedling, links_what_the_preprocessor_includes) {
  const Scratch scratch;
  for (const std::string name : {"on", "off", "nested", "mocked", "inside", "gone"}) {
    write_file("src/" + name + ".h",
               name == "mocked" ? "#define ON 1\n#include \"nested.h\"\nvoid f(void);\n" : "");
    write_file("src/" + name + ".c", "");
  }
  write_file("test/old/test_old.c", "");
  write_file(
      "test/test_a.c",
      "#include \"Mockmocked.h\"\n#include \"mocked.h\"\n#include \"inside.h\"\n#include \"inside.c\"\n"
      "#include \"gone.h\"\n#if ON\n#include \"on.h\"\n#else\n#include \"off.h\"\n#endif\n");
  REQUIRE_EQ(plan(":paths: {test: ['-:test/old', '+:test/**'], source: [src], include: [src]}\n"
                  ":files: {source: ['-:src/{gone,other}.c']}\n")
                 .status,
             0);
  const std::string line = program("test_a");
  CHECK(has(line, "[on_") && has(line, "[Mockmocked_"));
  for (const char* left_out : {"[off_", "[nested_", "[mocked_", "[inside_", "[gone_"})
    CHECK_FALSE(manx::contains(line, left_out));
  CHECK_FALSE(manx::contains(file_text("out/plan.cmake"), "program([==[test_old"));
}

TEST(ceedling, matches_as_each_release_does) {
  const Scratch scratch;
  write_file("src/uart.h", "");
  write_file("src/uart.c", "");
  write_file("test/test_a.c", "#include \"uart.h\"\n");
  write_file("more.yml", ":defines: {test: [MIXED]}\n");
  const std::string settings =
      usual_paths +
      ":defines: {common: &common [COMMON], test: [*common, 'HOME=#{ENV[\"NO_SUCH\"] || \"here\"}'], "
      "test_a: [OWN]}\n"
      ":flags: {test: {compile: {'*': [-DALL], uart: [-DUART], test_.*: [-DREGEX], 'te*_a': [-DGLOB]}}}\n"
      ":libraries: {system: [z]}\n";
  CHECK(has(plan(settings, {"--mixin", "more"}).output, "Ceedling 1.1"));
  CHECK(has(flags_in(planned("object([==[uart_")),
            "\"-DALL\"\n\"-DGLOB\"\n\"-DMIXED\"\n\"-DCOMMON\"\n\"-DHOME=here\"\n"));
  CHECK(has(flags_in(program("test_a")), "\"-lz\""));
  CHECK(has(flags_in(program("test_a")), "LEAVES_EXCEPTIONS"));

  CHECK(has(plan(settings + ":project: {use_test_preprocessor: TRUE}\n").output, "Ceedling 0.31"));
  CHECK_FALSE(manx::contains(flags_in(program("test_a")), "LEAVES_EXCEPTIONS"));
  CHECK(has(flags_in(planned("object([==[uart_")), "\"-DUART\"\n\"-DOWN\"\n\"-DGNU_COMPILER\""));
  CHECK(has(flags_in(program("test_a")), "\"-DREGEX\"\n\"-DOWN\"\n"));
}

TEST(ceedling, takes_the_arguments_of_a_tool) {
  const Scratch scratch;
  write_file("src/first.h", "");
  const std::string settings = usual_paths +
                               ":defines: {test: [ON]}\n:tools:\n  :test_compiler:\n    :executable: gcc\n"
                               "    :arguments:\n      - -include src/first.h -c \"${1}\" -o \"${2}\"\n";
  REQUIRE_EQ(plan(settings).status, 0);
  CHECK(has(flags_in(program("test_a")),
            fmt::format("\"-include\"\n\"{}/src/first.h\"\n\"-I", fs::current_path().string())));
  CHECK_FALSE(manx::contains(flags_in(program("test_a")), "-DON"));
  REQUIRE_EQ(plan(settings + "      - -D\"${6}\"\n").status, 0);
  CHECK(has(flags_in(program("test_a")), "-DON"));
}

TEST(ceedling, notes_report_settings_once) {
  const Scratch scratch;
  const std::string settings =
      usual_paths + ":plugins: {enabled: [gcov, report_tests_pretty_stdout]}\n:gcov: {}\n";
  CHECK(has(plan(settings).output, "passes over them: gcov, report_tests_pretty_stdout, :gcov"));
  CHECK_FALSE(manx::contains(plan(settings).output, "note"));
}

TEST_WITH(ceedling, refuses_a_setting_at_its_line, (const char*, setting), (const char*, cause)) {
  const Scratch scratch;
  const Outcome outcome = plan(usual_paths + setting);
  CHECK_EQ(outcome.status, 2);
  CHECK(has(outcome.output, "project.yml:6: error: "));
  CHECK(has(outcome.output, cause));
}
CASE(ceedling, refuses_a_setting_at_its_line, ":project:\n  :use_partials: TRUE", ":use_partials");
CASE(ceedling, refuses_a_setting_at_its_line, ":plugins:\n  :enabled: [fff]", "the plugin fff");
CASE(ceedling, refuses_a_setting_at_its_line, ":cmock:\n  :plugins: [mine]", "choice mine");
CASE(ceedling, refuses_a_setting_at_its_line, ":test_runner:\n  :test_prefix: check", ":test_prefix");
CASE(ceedling, refuses_a_setting_at_its_line, ":tools:\n  :test_compiler: {executable: xc8}", "xc8");
CASE(ceedling, refuses_a_setting_at_its_line, ":defines:\n  :test: ['A=#{1 + 1}']", "no Ruby");
CASE(ceedling, refuses_a_setting_at_its_line, ":defines:\n  :test: ['A=`date`']", "no command");
CASE(ceedling, refuses_a_setting_at_its_line, ":files:\n  :test: [test_lost.c]", "nothing matches");
CASE(ceedling, refuses_a_setting_at_its_line, ":cmock:\n\t:plugins: []", "not YAML");

TEST(ceedling, refuses_what_a_test_asks_for_in_vain) {
  const Scratch scratch;
  for (const char* line :
       {"#include \"Mocklost.h\"", "TEST_SOURCE_FILE(\"lost.c\")", "TEST_INCLUDE_PATH(\"lost\")"}) {
    write_file("test/test_a.c", fmt::format("#include \"unity.h\"\n{}\n", line));
    CHECK(has(plan(usual_paths).output, "test/test_a.c:2: error: there is no "));
  }
}
