// `manx mutate` on the PC and under QEMU.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <random>
#include <set>
#include <span>
#include <utility>

#include "elf/elf_file.hpp"
#include "tests/support/browser.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/hand_build.hpp"
#include "tests/support/report.hpp"

using namespace tests;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

std::string source(const std::string& name) { return source_folder() / "tests/mutate_fixtures" / name; }

std::string built(const std::string& name, const Build& build = {}) {
  return build_image("tests/mutate_fixtures", name, build);
}

struct Mutation : Outcome {
  json report;

  // The status of the first mutant with that description.
  [[nodiscard]] std::string status_of(std::string_view description) const {
    for (const json& file : report.at("files")) {
      for (const json& mutant : file.at("mutants")) {
        if (mutant.at("description") == description) return mutant.at("status");
      }
    }
    return "no such mutant";
  }
};

Mutation mutate(const Words& words) {
  Mutation mutation{call_manx(Words{"mutate", "-v", "--json", "mutants.json"} + words), {}};
  mutation.report = json::parse(file_text("mutants.json"), nullptr, false);
  return mutation;
}

bool is_detected(const json& mutant) {
  return mutant.at("status") == "Killed" || mutant.at("status") == "Timeout";
}

size_t offset_of(const std::string& text, const json& position) {
  size_t offset = 0;
  for (int line = 1; line < position.at("line"); ++line) offset = text.find('\n', offset) + 1;
  return offset + position.at("column").get<size_t>() - 1;
}

// The mutants that got away must be those that the comments list, in order.
void check_against_comments(const Mutation& mutation) {
  for (const json& file : mutation.report.at("files")) {
    const std::string text = file.at("source");
    std::map<int, std::string> found;
    for (const json& mutant : file.at("mutants")) {
      if (is_detected(mutant)) continue;
      std::string& line = found[mutant.at("location").at("start").at("line")];
      const std::string status = mutant.at("status");
      line += !line.empty()            ? " | "
              : status == "Survived"   ? "survives: "
              : status == "NoCoverage" ? "unreached: "
                                       : status;
      line += manx::trim(mutant.at("replacement").get<std::string>());
    }
    for (size_t at = 0, number = 1; at < text.size(); at = text.find('\n', at) + 1, ++number) {
      const std::string line = text.substr(at, text.find('\n', at) - at);
      const size_t comment = std::min(line.find("survives: "), line.find("unreached: "));
      CHECK_EQ(line.substr(0, comment) + found[static_cast<int>(number)], line);
    }
  }
}

std::map<Path, fs::file_time_type> files_below(const Path& folder) {
  std::map<Path, fs::file_time_type> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) files[entry] = entry.last_write_time();
  return files;
}

// A copy of the fixtures, built in build/.
void build_copy(const Words& targets, const Build& build = {}, const Words& options = {}) {
  if (!fs::exists("code")) fs::copy(source(""), "code");
  must_run(configure_command("code", "build", build) + options);
  must_run(Words{"ninja", "-C", "build", "-j2"} + targets);
}

// A project of one source and its test, built with no CMake. Returns the words for manx mutate.
Words build_larger(const std::string& code) {
  write_file("src/larger.c", code);
  write_file("test.c",
             "#include <manx/test.h>\nint larger(int, int);\n"
             "TEST(larger, chooses) { CHECK_EQ(larger(1, 2), 2); CHECK_EQ(larger(4, 3), 4); }\n");
  build_by_hand("tests", {"test.c", "src/larger.c"});
  return {"src", "--image", "tests"};
}

}  // namespace

TEST_WITH(mutate, finds_the_survivors_in_c, (const char*, board), (const char*, flags),
          (const char*, compiler)) {
  const Scratch scratch;
  const std::string image = built("gauge_tests", {board, flags, compiler});
  const Mutation mutation = mutate({source("gauge.c"), source("gauge.h"), "--image", image});
  REQUIRE_EQ(mutation.status, 0);
  check_against_comments(mutation);
  CHECK(has(mutation.output,
            "gauge.c:6:3: warning: no test fails if `registers->data = 0` is removed [assignment]\n"));
  CHECK(has(mutation.output, "gauge.c: note: an #if leaves out 1 line of code"));
  CHECK(has(mutation.output, "timed out: `count >>= 1` is removed: gauge.sums runs into an endless loop"));
  CHECK(has(mutation.output, "\n1 build with switches, and 6 for one mutant\n"));
  CHECK(has(mutation.output, "\nmutation score: 84.5% (60 of 71)\n"));
}
CASE(mutate, finds_the_survivors_in_c, "pc", "-O0", "gcc");
CASE(mutate, finds_the_survivors_in_c, "qemu-m3", "-Os", "gcc");

TEST_WITH(mutate, finds_the_survivors_in_cpp, (const char*, board), (const char*, flags),
          (const char*, compiler)) {
  const Scratch scratch;
  const std::string image = built("queue_tests", {board, flags, compiler});
  const Mutation mutation = mutate({source("queue.cpp"), source("queue.hpp"), "--image", image});
  REQUIRE_EQ(mutation.status, 0);
  check_against_comments(mutation);
  CHECK(has(mutation.output, "\n38 mutants: 35 killed, 2 survived, 1 not reached\n"));
}
CASE(mutate, finds_the_survivors_in_cpp, "pc", "-O0", "gcc");

TEST_WITH(mutate, works_with_other_builds, (const char*, board), (const char*, flags),
          (const char*, compiler), (bool, is_cpp), "@flags") {
  const Scratch scratch;
  const Mutation mutation = mutate({source(is_cpp ? "queue.cpp" : "gauge.c"), "--image",
                                    built(is_cpp ? "queue_tests" : "gauge_tests", {board, flags, compiler})});
  REQUIRE_EQ(mutation.status, 0);
  check_against_comments(mutation);
}
CASE(mutate, works_with_other_builds, "pc", "-O2 -flto", "gcc", false);
CASE(mutate, works_with_other_builds, "pc", "-O2", "clang", true);
CASE(mutate, works_with_other_builds, "qemu-m3", "-Os", "gcc", true);

TEST(mutate, gives_the_fates_of_real_edits_and_leaves_the_build_alone) {
  const Scratch scratch;
  build_copy({"full_tests"}, {"pc", "-w"});
  const auto before = files_below("build");
  const Mutation mutation = mutate({"code/gauge.c", "--image", "build/full_tests", "--only", "gauge_[ls]*"});
  CHECK(files_below("build") == before);
  const std::string text = file_text("code/gauge.c");
  std::vector<json> sample = mutation.report.at("files").at("code/gauge.c").at("mutants");
  std::ranges::shuffle(sample, std::mt19937(23));
  std::set<bool> fates;
  for (const json& mutant : std::span(sample).first(8)) {
    const json& place = mutant.at("location");
    write_file("code/gauge.c", text.substr(0, offset_of(text, place.at("start"))) +
                                   mutant.at("replacement").get<std::string>() +
                                   text.substr(offset_of(text, place.at("end"))));
    must_run({"ninja", "-C", "build", "full_tests"});
    const int status = call_manx({"run", "--timeout", "2s", "build/full_tests"}).status;
    CHECK_EQ(fmt::format("{}: {}", mutant.at("description").dump(), status),
             fmt::format("{}: {}", mutant.at("description").dump(), is_detected(mutant) ? 1 : 0));
    fates.insert(is_detected(mutant));
  }
  CHECK_EQ(fates.size(), 2U);
}

TEST(mutate, uses_several_images_if_one_would_not_fit) {
  const Scratch scratch;
  const Words words{"code/gauge.c", "--only",  "gauge_level",         "--only",
                    "gauge_sum",    "--image", "build/full_tests.elf"};
  const Build build{"qemu-m3", "-Os"};
  build_copy({"full_tests"}, build);
  const Mutation roomy = mutate(words);
  CHECK(has(roomy.output, "\n1 build with switches, and 0 for one mutant\n"));
  const manx::Segment last = manx::ElfFile("build/full_tests.elf").loaded_segments().back();
  constexpr size_t flash_bytes = 4 << 20;
  const size_t added = std::stoul(roomy.output.substr(roomy.output.find("the switches add ") + 17));
  CHECK_LE(added, 1200U);
  build_copy({"full_tests"}, build,
             {fmt::format("-DPADDING={}", flash_bytes - last.address - last.bytes.size() - added + 32)});
  const Mutation full = mutate(words);
  CHECK(has(full.output, "\n2 builds with switches, and 0 for one mutant\n"));
  CHECK_EQ(full.report.at("files").dump(), roomy.report.at("files").dump());
}

TEST_WITH(mutate, works_with_other_frameworks, (const char*, first), (const char*, second),
          (const char*, of_abort)) {
  const Scratch scratch;
  Words words{source("clamp.c"), "--image", built(first)};
  if (*second != 0) words = words + Words{"--image", built(second)};
  const Mutation mutation = mutate(words);
  REQUIRE_EQ(mutation.status, 0);
  CHECK_EQ(mutation.status_of("`value > 9` becomes `1`"), "Killed");
  CHECK_EQ(mutation.status_of("`value > 9` becomes `0`"), "Killed");
  CHECK_EQ(mutation.status_of("`value > 9` becomes `value >= 9`"), "Survived");
  CHECK_EQ(mutation.status_of("`abort()` is removed"), of_abort);
}
CASE(mutate, works_with_other_frameworks, "clamp_unity_test_clamp", "clamp_unity_test_clamp_main",
     "NoCoverage");
CASE(mutate, works_with_other_frameworks, "clamp_googletest", "", "Killed");
CASE(mutate, works_with_other_frameworks, "clamp_cpputest", "", "NoCoverage");

TEST(mutate, takes_a_folder_that_make_built_with_its_lists) {
  const Scratch scratch;
  write_file("code/CMakeLists.txt",
             "cmake_minimum_required(VERSION 3.21)\nproject(code C)\nfind_package(Manx REQUIRED)\n"
             "add_subdirectory(lib)\nmanx_add_tests(tests SOURCES test.c LINK twice LIST my.tests)\n");
  write_file("code/lib/CMakeLists.txt", "add_library(twice twice.c)\n");
  write_file("code/lib/twice.c", "int twice(int value) { return value * 2; }\n");
  write_file("code/test.c",
             "#include <manx/test.h>\nint twice(int);\n"
             "TEST_WITH(twice, adds, (int, value)) { CHECK_EQ(twice(value), value + value); }\n");
  write_file("code/my.tests", "twice.adds(5)\n");
  Words configure = configure_command("code", "build", {});
  std::ranges::replace(configure, std::string("-GNinja"), std::string("-GUnix Makefiles"));
  must_run(configure);
  must_run({"make", "-C", "build"});
  const Mutation mutation = mutate({"code", "--image", "build"});
  CHECK(has(mutation.output, "code/test.c: note: it holds tests, checks or fakes, so it is not mutated\n"));
  CHECK(has(mutation.output, "\n3 mutants: 3 killed\n"));
}

TEST(mutate, refuses_tests_that_fail) {
  const Scratch scratch;
  const Mutation mutation = mutate({source("unruly.c"), "--image", built("unruly_tests"), "--require", "0"});
  CHECK_EQ(mutation.status, 1);
  CHECK(has(mutation.output, "error: unruly.always_fails: CHECK_EQ(ignored(1), 0)"));
  CHECK(has(mutation.output, "error: the tests fail on the unmutated code"));
  CHECK_EQ(mutation.report.at("summary").at("detected").get<int>(), 0);
}

TEST(mutate, stops_when_a_mutant_leaves_damage) {
  const Scratch scratch;
  const Mutation mutation =
      mutate({source("unruly.c"), "--image", built("unruly_tests"), "-t", "*clean_folder"});
  CHECK_EQ(mutation.status, 1);
  CHECK(has(mutation.output, "error: unruly.needs_a_clean_folder now fails on the unmutated code"));
  CHECK(has(mutation.output, "unruly.c:9\n"));
  CHECK_EQ(mutation.report.at("summary").at("detected").get<int>(), 0);
}

TEST(mutate, takes_no_chance_failure_for_a_kill) {
  const Scratch scratch;
  const Mutation mutation =
      mutate({source("unruly.c"), "--image", built("unruly_tests"), "-t", "*fails_once"});
  CHECK_EQ(mutation.status, 0);
  CHECK_GT(file_text("runs").size(), 3U);
  CHECK_EQ(mutation.report.at("summary").at("detected").get<int>(), 0);
}

TEST(mutate, ends_a_wait_before_its_own_limit_and_counts_unread_code, "timeout=50s") {
  const Scratch scratch;
  const Mutation mutation = mutate({source("unruly.c"), "--image", built("unruly_tests"), "-t", "*waits"});
  CHECK(has(mutation.output, "timed out: `1` becomes `0`: unruly.waits hangs"));
  CHECK(has(mutation.output,
            "unruly.c:18:3: warning: undecided: 1 line of code cannot be mutated: the compiler takes"));
}

TEST(mutate, needs_a_yes_for_hardware) {
  const Scratch scratch;
  const Words words{source("gauge.c"), "--image", built("gauge_tests", {"qemu-m3", "-Os"}), "--port",
                    "./missing"};
  const Mutation refused = mutate(words);
  CHECK_EQ(refused.status, 2);
  CHECK(has(refused.output, "give --allow-hardware"));
  const Mutation broken = mutate(words + Words{"--allow-hardware"});
  CHECK_EQ(broken.status, 3);
  CHECK(has(broken.output, "./missing"));
}

TEST(mutate, holds_the_score_and_its_marks) {
  const Scratch scratch;
  const std::string code = "int larger(int a, int b) {\r\n  return a > b ? a : b;\r\n}\r\n";
  const Words words = build_larger("\xef\xbb\xbf" + code) + Words{"--require", "100"};
  const Mutation unmarked = mutate(words);
  CHECK_EQ(unmarked.status, 1);
  CHECK(has(unmarked.output, "error: the mutation score is 75%, and 100% is required"));

  const auto marked = [&](const std::string& change) {
    build_larger(
        std::string(code).insert(code.find('\n') + 1, "// manx: equivalent `" + change + "` because so\n"));
    return mutate(words);
  };
  const Mutation right = marked("a>=b");
  CHECK_EQ(right.status, 0);
  CHECK_EQ(right.status_of("`a > b` becomes `a >= b`"), "Ignored");
  CHECK(has(marked("1").output,
            "larger.c:2: error: the mutant is marked equivalent, but larger.chooses fails"));
  const Mutation unknown = marked("a == b");
  CHECK(has(unknown.output, "larger.c:2: error: line 3 has no such mutant"));
  CHECK(unknown.report.contains("error"));

  build_larger(
      "int larger(int a, int b) { return a > b ? a : b; }  // manx: equivalent `a >= b` because so\n");
  fs::last_write_time("src/larger.c", fs::file_time_type::clock::now() + std::chrono::seconds(1));
  CHECK(has(mutate(words).output, "src/larger.c: error: the file has changed since tests was built"));
  CHECK(has(mutate({"test.c", "--image", "tests"}).output, "test.c: error: this file holds tests"));
}

TEST(mutate, a_mark_excuses_one_mutant) {
  const Scratch scratch;
  const Mutation mutation = mutate(build_larger(
      "int x, y;\nint larger(int a, int b) {\n  x = a; y = b;  // manx: equivalent `(void)0` because so\n"
      "  return a > b ? a : b;\n}\n"));
  CHECK_EQ(mutation.status_of("`x = a` is removed"), "Ignored");
  CHECK_EQ(mutation.status_of("`y = b` is removed"), "Survived");
}

TEST(mutate, counts_all_the_code_that_it_cannot_try) {
  const Scratch scratch;
  write_file("src/unlinked.c", "int unlinked(int a) { return a + 2; }\n");
  write_file("src/unused.h", "static inline int unused(void) { return 1; }\n");
  write_file("src/chip.c", "#include <chip.h>\nvoid start(void) {\n  clock_on();\n  pins_on();\n}\n");
  const Words words = build_larger(
      "int larger(int a, int b) {\n#ifndef __clang__\n  if (a == 77)\n    return 0;\n#endif\n"
      "  return a > b ? a : b;\n}\n");
  const std::string said = mutate(words).output;
  CHECK(has(said, "src/unlinked.c: warning: none of the images has this file\n"));
  CHECK(has(said, "src/chip.c:3:1: warning: undecided: 2 lines of code cannot be mutated: libclang cannot"));
  CHECK(has(said, "\n12 mutants: 3 killed, 1 survived, 4 not reached, 4 undecided\n"));
  CHECK(has(mutate(words + Words{"--only", "larger"}).output,
            "\n6 mutants: 3 killed, 1 survived, 2 undecided\n"));
}

TEST(mutate, counts_code_that_shares_its_file_with_tests) {
  const Scratch scratch;
  const std::string code = R"(#include <manx/test.h>
static int NAME(int a) {
  if (a > 9) return 9;
  return a;
}
TEST(NAME, runs) { int a = 1 + 1; CHECK(NAME(a)); })";
  write_file("src/latest.c", "#define NAME clamp\n" + code);
  write_file("src/ClampTest.c", "#define NAME helper\n" + code);
  write_file("src/tests/more.c", "#define NAME other\n" + code);
  write_file("src/one.c", "int one(void) { return 1; }\n");
  write_file("test.c", "#include <manx/test.h>\nint one(void);\nTEST(one, is) { CHECK_EQ(one(), 1); }\n");
  build_by_hand("image", {"test.c", "src/one.c", "src/latest.c"});
  const Words words{"src", "--image", "image", "--require", "100"};
  const Mutation mutation = mutate(words);
  CHECK_EQ(mutation.status, 1);
  CHECK(has(mutation.output,
            "src/latest.c:4:1: warning: undecided: 2 lines of code cannot be mutated: its file"));
  CHECK(has(mutation.output, "\n3 mutants: 1 killed, 2 undecided\n"));
  CHECK_EQ(mutation.report.at("files").size(), 2U);
  CHECK_EQ(mutate(words + Words{"--skip", "clamp"}).status, 0);
}

TEST(mutate, takes_no_kill_that_the_whole_run_would_not_have) {
  const Scratch scratch;
  write_file("mode.c", R"(int mode;
void start(void) { mode = 3; }
void wait_for(volatile int* flag) { for (int lap = 0; lap < 2000000; ++lap) if (*flag) return; })");
  write_file("test.c", R"(#include <manx/test.h>
extern int mode;
void start(void), wait_for(volatile int*);
TEST(mode, is_set) { mode = 3; }
TEST(mode, starts) { start(); CHECK_EQ(mode, 3); }
TEST(mode, waits) { wait_for(&mode); })");
  build_by_hand("tests", {"test.c", "mode.c"});
  const Mutation mutation = mutate({"mode.c", "--image", "tests"});
  CHECK(has(mutation.output, "if `mode = 3` is removed: mode.starts fails only without the tests before it"));
  CHECK_EQ(mutation.status_of("`3` becomes `4`"), "Killed");
  CHECK_EQ(mutation.status_of("`*flag` becomes `0`"), "Survived");
}

TEST(mutate, takes_no_other_change_for_a_kill) {
  const Scratch scratch;
  const std::string header = write_file("gain.h", "#define GAIN 2\n");
  write_file("code.c", R"(#include "gain.h"
#define NOISE(x) ((x) * (x))
int noise;
const char* name(int level) { noise = NOISE(level); return __BASE_FILE__; })");
  write_file("test.c", R"(#include <manx/test.h>
const char* name(int);
TEST(code, knows_its_name) { CHECK_EQ(name(1)[0], 'c'); })");
  build_by_hand("tests", {"test.c", "code.c"});
  const Mutation copied = mutate({"code.c", "--image", "tests"});
  CHECK(has(copied.output, "code.knows_its_name now fails on the unmutated code"));
  CHECK_EQ(copied.report.at("summary").at("detected").get<int>(), 0);
  fs::last_write_time(header, fs::file_time_type::clock::now() + std::chrono::seconds(1));
  CHECK(has(mutate({"code.c", "--image", "tests"}).output, "gain.h: error: the file has changed since"));
}

TEST(mutate, writes_none_of_the_compilers_other_files) {
  const Scratch scratch;
  const Words words = build_larger("int larger(int a, int b) { return a > b ? a : b; }\n");
  build_by_hand("tests", {"test.c", "src/larger.c"},
                {"--coverage", "-fopt-info-all=notes.txt", "-aux-info", "prototypes.txt"});
  const auto before = files_below(".");
  CHECK(has(call_manx(Words{"mutate"} + words).output, "\n4 mutants: 3 killed, 1 survived\n"));
  CHECK(files_below(".") == before);
}

TEST(mutate, keeps_to_the_lines_of_a_diff) {
  const Scratch scratch;
  const Words words = build_larger("int larger(int a, int b) {\n  if (a > b) return a;\n  return b;\n}\n") +
                      Words{"--diff", "my.diff"};
  write_file("my.diff", "--- a/src/larger.c\n+++ b/src/larger.c\n@@ -3 +3 @@\n-  return a;\n+  return b;\n");
  CHECK(has(mutate(words).output, "\n1 mutant: 1 killed\n"));
  write_file("my.diff", "+++ b/src/larger.c\n@@ -3 +3 @@\n-  return b;\n+  return a;\n");
  CHECK(has(mutate(words).output, "src/larger.c:3: error: my.diff has another text for this line"));
  write_file("my.diff", "");
  CHECK_EQ(mutate(words).status, 4);
}

TEST(mutate, shows_survivors_in_the_source, "@browser") {
  const Scratch scratch;
  mutate(build_larger("// <img src=x onerror=fail()>\nint larger(int a, int b) { return a<b ? b : a; }\n") +
         Words{"--html", "page.html"});
  Browser browser;
  browser.open("page.html");
  CHECK_EQ(browser.value("document.querySelector('h1').textContent"), "mutation score: 75%");
  CHECK_EQ(browser.value("document.images.length"), "0");
  CHECK_EQ(browser.value("document.querySelector(document.querySelector('.failures a').hash).textContent"),
           "2int larger(int a, int b) { return a<b ? b : a; }");
  CHECK(has(browser.value("document.querySelector('.weak + .mutants').innerText"),
            "survived `a<b` becomes `a <= b`"));
  CHECK_EQ(browser.layout_faults(), "");
}
