// `manx paths` on images built for the PC and for ARM.
#include <fmt/format.h>

#include <sstream>

#include "tests/support/browser.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/hand_build.hpp"
#include "tests/support/path_findings.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

std::string built(const std::string& name, const std::string& board = "pc",
                  const std::string& compiler = "gcc") {
  return build_image("tests/coverage_fixtures", name, {board, "-Os", compiler});
}

Words fixture_sources() {
  const Path folder = source_folder() / "tests/paths_fixtures";
  return {folder / "shapes.c", folder / "classes.cpp"};
}

Words example_sources() {
  const Path folder = source_folder() / "examples/paths";
  return {folder / "string.cpp", folder / "sequence.hpp"};
}

// The comment stands on one of the lines above the function.
std::string stated_score(const json& function) {
  std::istringstream text(file_text(function["file"].get<std::string>()));
  std::string score;
  std::string line;
  for (int number = 1; number < function["line"] && std::getline(text, line); ++number) {
    const std::vector<std::string_view> words = manx::split(line, " :");
    if (words.empty() || words[0] != "//") score.clear();
    if (words.size() >= 4 && words[0] == "//" && words[2] == "of")
      score = line.substr(line.find(words[1]), line.find(':') - line.find(words[1]));
  }
  return score;
}

// Returns how many functions state theirs.
int check_stated_scores(const Findings& findings) {
  int checked = 0;
  for (const json& function : findings.all["functions"]) {
    CHECK_EQ(function["paths"].size() + function["exception_paths"].size(),
             function["complexity"].get<size_t>());
    const std::string stated = stated_score(function);
    if (stated.empty()) continue;
    const std::string name = function["name"];
    std::string found =
        fmt::format("{} {} of {}", name, function["paths_covered"].dump(), function["complexity"].dump());
    if (manx::contains(stated, ","))
      found += fmt::format(", {} of {}", function["conditions_shown"].dump(), function["conditions"].dump());
    CHECK_EQ(found, fmt::format("{} {}", name, stated));
    ++checked;
  }
  return checked;
}

std::string unread_lines(const Findings& findings) {
  std::string lines;
  for (const json& code : findings.all["unread"]) lines += code["line"].dump() + ' ';
  return lines;
}

// A project of one file that is only read. Returns the words that name it.
Words lone_source(const std::string& name, const std::string& text) {
  write_file("compile_commands.json",
             json::array({{{"directory", "."},
                           {"file", name},
                           {"arguments", {name.ends_with(".c") ? "gcc" : "g++", "-c", name}}}})
                 .dump());
  return {write_file(name, text)};
}

}  // namespace

TEST_WITH(paths, are_counted_as_the_fixtures_say, (const char*, board), "@quick") {
  const Scratch scratch;
  const Findings findings = find_paths(fixture_sources() + on_image(built("shapes_tests", board)));
  REQUIRE_EQ(findings.status, 0);
  CHECK_EQ(check_stated_scores(findings), 25);
  CHECK_FALSE(manx::contains(findings.output, "note:"));
  const auto paths_of = [&](const char* name, const char* key) {
    return column(findings.named("functions", name)["paths"], key);
  };
  CHECK_EQ(paths_of("two_ifs", "text"),
           "line 18 false, line 19 false | line 18 true, line 19 true | line 18 false, line 19 true");
  CHECK_EQ(paths_of("shared_labels", "conditions"), "`a` case 1 or case 2 | `a` default | `a` case 3");
  CHECK_EQ(paths_of("fixed_rounds", "state"), "tried | infeasible");
  CHECK_EQ(paths_of("one_flag_twice", "state"), "tried | tried | infeasible");
  CHECK_EQ(findings.named("functions", "one_flag_twice")["paths"][2]["reason"].dump(),
           "\"nothing changes a in between\"");
  CHECK_EQ(findings.named("functions", "two_ifs")["statements"].dump(), "6");
  CHECK_EQ(column(findings.named("functions", "Pump::check")["exception_paths"], "throws"), "Jammed");
  CHECK_EQ(findings.named("functions", "Pump::try_to_prime")["handlers"].dump(),
           R"([{"catches":"Jammed","complexity":2,"entered":true,"line":22}])");
  CHECK_EQ(findings.all["tests_that_add_nothing"].dump(),
           R"x(["shapes.with_flag(0 + 0)","shapes.reads_nowhere"])x");
  CHECK_EQ(findings.named("classes", "Cell")["instantiations"].dump(), R"(["Cell<char>","Cell<double>"])");
}
CASE(paths, are_counted_as_the_fixtures_say, "pc");
CASE(paths, are_counted_as_the_fixtures_say, "qemu-m3");

TEST_WITH(paths, are_those_of_each_call, (const char*, board), (const char*, compiler)) {
  const Scratch scratch;
  const Path folder = source_folder() / "tests/paths_fixtures";
  const Findings findings = find_paths(Words{folder / "calls.c", folder / "syntax.cpp"} +
                                       on_image(built("calls_tests", board, compiler)));
  REQUIRE_EQ(findings.status, 1);
  // The probes change no result, and only the test that hangs fails.
  CHECK(has(findings.output, "9 passed"));
  CHECK(has(findings.output, "%), 1 test failed"));
  CHECK_FALSE(manx::contains(findings.output, "warning"));
  CHECK_EQ(check_stated_scores(findings), 26);
  std::string notes;
  for (const json& function : findings.all["functions"]) {
    if (function.contains("note")) notes += function["name"].get<std::string>() + ' ';
  }
  CHECK_EQ(notes, "resumed grows refused ");
  CHECK(has(findings.named("functions", "refused")["note"].dump(), "the compiler refuses its probes"));
  CHECK_EQ(column(findings.named("functions", "grows")["paths"], "state"), "uncounted | uncounted");
  CHECK(has(column(findings.named("functions", "laps")["paths"], "conditions"),
            "`count != 0` true 70000 times"));
  CHECK(
      has(squeeze(findings.output),
          "`b` needs `a` true, `b` false, `c` false, `d` true calls.mix_conditions has `a` true, `b` true"));
}
CASE(paths, are_those_of_each_call, "pc", "gcc");
CASE(paths, are_those_of_each_call, "qemu-m3", "gcc");
CASE(paths, are_those_of_each_call, "pc", "clang");

TEST_WITH(paths, the_example_lacks_a_path_that_hides_its_bug, (const char*, board), (const char*, gcov)) {
  const Scratch scratch;
  const std::string image = built("string_tests", board);
  CHECK_EQ(manx_run({image, "-t", "!@later", "--coverage", "out"}).status, 0);
  must_run({"gcovr", "-r", source_folder() / "examples/paths", "-e", ".*_test.cpp", "--gcov-executable", gcov,
            "--exclude-throw-branches", "--fail-under-branch", "100", fs::absolute("out")});

  const Words words = example_sources() + on_image(image) + Words{"--require", "100"};
  const Findings before = find_paths(words + Words{"-t", "!@later"});
  CHECK_EQ(before.status, 1);
  CHECK(has(before.output, "and 100% is required"));
  CHECK(has(squeeze(before.output), "untried line 11 false, line 12 true `first < 0` false, `end < 0` true"));
  CHECK_EQ(before.all["summary"]["paths_covered"].get<int>() + 1,
           before.all["summary"]["complexity"].get<int>());

  const Findings after = find_paths(words);
  CHECK_EQ(after.status, 1);
  CHECK(has(after.output, "fail    string.slices_from_both_ends"));
  CHECK(has(after.output, "(100%), 1 test failed"));
  CHECK_EQ(after.named("functions", "String::slice")["paths"][2]["text"].dump(),
           "\"line 11 false, line 12 true\"");
  CHECK_EQ(after.all["summary"]["percent"].get<double>(), 100);
  CHECK_EQ(after.named("classes", "String")["failures"].dump(), "1");
  CHECK_EQ(after.named("classes", "String")["test_statements"].dump(), "12");
}
CASE(paths, the_example_lacks_a_path_that_hides_its_bug, "pc", "gcov");
CASE(paths, the_example_lacks_a_path_that_hides_its_bug, "qemu-m3", "arm-none-eabi-gcov");

// Its sources are compiled twice in that build, and only one way is the image's.
TEST(paths, the_mended_example_passes_the_gate) {
  const Scratch scratch;
  const Findings findings = find_paths(example_sources() + on_image(built("sound_string_tests")) +
                                       Words{"--require", "100%", "--require-mcdc", "100"});
  CHECK_EQ(findings.status, 0);
  CHECK_EQ(findings.named("functions", "String::slice")["statements"].dump(), "9");
}

TEST(paths, a_mark_rules_out_one_path_and_excuses_no_branch) {
  const Scratch scratch;
  const Findings findings =
      find_paths(Words{source_folder() / "tests/paths_fixtures/marked_test.c", "--require-mcdc", "100"} +
                 on_image(built("marked_tests")));
  CHECK_EQ(findings.status, 1);
  const std::string said = squeeze(findings.output);
  CHECK(has(said, "marked_test.c:3: error: the path is marked infeasible, but marked.refutes takes it"));
  CHECK(has(said, "(no caller gives null; it still counts, since no test takes line 12 false)"));
  CHECK(has(said, "as in marked.others, but with `c <= 39` false; try c = 40"));
  CHECK(has(said, "`c >= 10` true, `c <= 19` false, `c >= 30` false as in"));
  CHECK_EQ(findings.named("functions", "level")["paths"][2]["conditions"].dump(),
           "\"`*low` true, `*high` false\"");
  CHECK(has(said, "not shown line 17: `c <= 39` needs `c >= 30` true, `c <= 39` false marked.others has"));
  CHECK(has(said, "the effect of 77.7% of the conditions, and 100% is required"));
  CHECK(has(said, "9 of 13 paths taken, 1 infeasible (69.2%)"));
}

TEST(paths, of_chosen_functions_go_to_standard_output_alone) {
  const Scratch scratch;
  const Words words = Words{runner_program(),
                            "paths",
                            source_folder() / "tests/paths_fixtures/classes.cpp",
                            "--json",
                            "-",
                            "--only",
                            "Pump::p*",
                            "--skip",
                            "*::pu*",
                            "--image",
                            built("shapes_tests"),
                            "-t",
                            "shapes.*"};
  const json all = json::parse(must_run(Words{"sh", "-c", "\"$@\" 2>said", "sh"} + words));
  CHECK_EQ(column(all["functions"], "name"), "Pump::prime");
  CHECK_EQ(column(all["classes"], "name"), "Pump");
  CHECK(has(file_text("said"), "paths taken, never entered"));
  CHECK_FALSE(manx::contains(file_text("said"), "untried"));
}

TEST(paths, the_plan_shows_each_path_in_its_source_and_graph, "@browser") {
  const Scratch scratch;
  find_paths(fixture_sources() + on_image(built("shapes_tests")) + Words{"--plan", "plan.html"});
  Browser browser;
  browser.open("plan.html");
  const Words said = browser.run(R"js(
    const cells = row => [...row.cells].map(cell => cell.textContent).join("|");
    say(cells([...document.querySelectorAll("#totals tr")].find(row => row.cells[0].textContent == "Pump")));
    const section = name => [...document.querySelectorAll("section")].find(it => it.querySelector("code").textContent == name);
    const labels = edges => [...edges].map(edge => edge.querySelector("text")?.textContent.trim() ?? "").join("|");
    say(labels(section("two_ifs").querySelectorAll(".lit")));
    section("shared_labels").querySelector("td.green").parentElement.onfocus();
    const untaken = section("shared_labels").querySelectorAll(".untaken");
    say(labels(untaken) + " " + getComputedStyle(untaken[0].querySelector("path")).stroke);
    say(getComputedStyle(section("shared_labels").querySelector("td.red")).color);
    say([...section("shared_labels").querySelectorAll(".on-path")].map(line => line.textContent.trim()).join("|"));
    say(document.querySelector("section code").textContent + " " + getComputedStyle(document.querySelector(".graph")).position);
  )js");
  REQUIRE_EQ(said.size(), 6);
  CHECK_EQ(said[0], "Pump|8|12|14|4|0|7 of 12 paths taken, 1 handler untried");
  CHECK_EQ(said[1], "|false|true");
  CHECK_EQ(said[2], "case 3 " + said[3]);
  CHECK_EQ(said[4], "switch (a) {|case 1:|return 5;");
  CHECK_EQ(said[5], "with_cleanup(int, bool) sticky");
  CHECK_EQ(browser.layout_faults(), "");
}

// Their tests are known only once the image runs.
TEST_WITH(paths, count_for_each_test_of_another_framework, (const char*, image), (const char*, first_test)) {
  const Scratch scratch;
  const std::string path = build_image("tests/mutate_fixtures", image, {});
  const Findings findings =
      find_paths(Words{source_folder() / "tests/mutate_fixtures/clamp.c"} + on_image(path));
  CHECK_EQ(findings.status, 0);
  CHECK_EQ(findings.all["summary"]["failures"].dump(), "0");
  CHECK_EQ(findings.named("functions", "clamp")["paths"][0]["test"].get<std::string>(), first_test);
  CHECK_FALSE(manx::contains(findings.output, "warning"));
}
CASE(paths, count_for_each_test_of_another_framework, "clamp_unity_test_clamp_main",
     "test_clamp_main.cuts_what_is_large");
CASE(paths, count_for_each_test_of_another_framework, "clamp_googletest", "ClampDeathTest.RefusesOneValue");

TEST(paths, a_stale_image_is_an_error) {
  const Scratch scratch;
  const Words source{write_file(
      "a.c", "#include <manx/test.h>\nint one(void) { return 1; }\nTEST(a, b) { CHECK(one()); }\n")};
  build_by_hand("image", source);
  CHECK(has(find_paths(source + Words{"--image", "image"}).output, "1 of 1 path taken (100%)"));
  fs::last_write_time("a.c", fs::last_write_time("image") + std::chrono::seconds(1));
  CHECK(has(find_paths(source + Words{"--image", "image"}).output, "has changed since"));
}

TEST(paths, all_the_code_of_a_folder_counts) {
  const Scratch scratch;
  write_file("src/inline.h", "static inline int sign(int a) { return a < 0 ? -1 : 1; }\n");
  write_file("src/unused.h", "static inline int unused(int a) { return a ? 1 : 2; }\n");
  write_file("src/chip.c", "#include <chip.h>\nvoid start(void) {\n  clock_on();\n  pins_on();\n}\n");
  write_file("src/code.c", R"(#include "inline.h"
int hidden(int a) {
#ifndef __clang__
  if (a == 77) return 0;
#endif
  return sign(a);
})");
  write_file("test.cpp", R"(#include <manx/test.h>
#include "src/inline.h"
extern "C" int hidden(int);
TEST(code, runs) { CHECK_EQ(hidden(1) + sign(-1), 0); })");
  build_by_hand("image", {"test.cpp", "src/code.c"});
  const Findings findings = find_paths({"src", "--image", "image"});
  CHECK_EQ(column(findings.all["functions"], "name"), "hidden | sign | unused");
  CHECK(has(findings.output, "src/chip.c:3: warning: 2 lines of code cannot be measured"));
  CHECK(has(findings.output, "3 of 5 paths taken, 3 lines unread (37.5%)"));

  const Words words{"src/code.c", "--image", "image"};
  for (const char* gate : {"--require", "--require-mcdc"}) {
    const Findings gated = find_paths(words + Words{"--only", "hidden", gate, "100"});
    CHECK_EQ(gated.status, 1);
    CHECK_EQ(column(gated.all["unread"], "reason"),
             "the compiler takes this code, but an #if hides it from libclang");
  }
}

TEST(paths, each_form_that_macros_give_a_function_counts) {
  const Scratch scratch;
  write_file("code.c", R"(int level(int a) {
#ifdef LARGE
  if (a > 99) return 99;
#endif
  return a;
}
#ifdef LARGE
int extra(void) { return 1; }
#endif
)");
  write_file("test.c",
             "#include <manx/test.h>\nint level(int);\nTEST(code, runs) { CHECK_EQ(level(1), 1); }\n");
  build_by_hand("small", {"test.c", "code.c"});
  build_by_hand("large", {"test.c", "code.c"}, {"-DLARGE"});
  const Findings findings = find_paths({"code.c", "--image", "small", "--image", "large"});
  CHECK_EQ(column(findings.all["functions"], "name"), "level | level | extra");
  CHECK(has(findings.output, "1 of 2 paths taken\n"));
  CHECK(has(findings.output, "this is the one in large.code.o"));
  CHECK(has(findings.output, "2 of 4 paths taken (50%)"));
}

TEST(paths, no_branch_hides_in_a_handler_a_table_or_behind_a_computed_goto) {
  const Scratch scratch;
  write_file("code.cpp", R"(int (*table[])(int) = {[](int a) { return a; }};
int caught(int a) {
  try { if (a) throw a; } catch (int b) { return b > 1 ? 2 : 1; }
  try { return table[0](a); } catch (...) { return 3; }
}
int step(int code, int a) {
  static void* const labels[] = {&&first, &&second, &&third};
  goto *labels[code];
first:
  if (a) goto *labels[1];
  return 1;
second:
  ++a;
third:
  return a;
})");
  write_file("test.cpp", R"(#include <manx/test.h>
int caught(int), step(int, int);
TEST(code, runs) { CHECK_EQ(caught(0) + caught(1) + step(0, 0) + step(0, 1) + step(1, 0), 5); })");
  build_by_hand("image", {"test.cpp", "code.cpp"});
  const Findings findings = find_paths({"code.cpp", "--image", "image"});
  CHECK_EQ(findings.status, 0);
  CHECK_EQ(column(findings.all["functions"], "name"), "table::lambda | caught | step");
  CHECK_EQ(findings.named("functions", "caught")["handlers_untried"].dump(), "2");
  CHECK_EQ(column(findings.named("functions", "step")["paths"], "state"), "tried | tried | tried | untried");
  CHECK(has(findings.named("functions", "step")["paths"][3]["text"].dump(), "to third"));
  CHECK(has(findings.output, "6 of 7 paths taken, 2 handlers untried (66.6%)"));
}

TEST(paths, a_handler_needs_each_branch_that_only_it_leads_to) {
  const Scratch scratch;
  write_file("code.cpp", R"(int chosen(int a) {
  try { throw a; } catch (int b) {
    switch (b) { case 1: a = 5; case 2: return a; }
  }
  if (a > 9) return 9;
  return 0;
})");
  write_file("test.cpp", R"(#include <manx/test.h>
int chosen(int);
TEST(code, falls_through) { CHECK_EQ(chosen(1), 5); }
TEST(code, has_no_case) { CHECK_EQ(chosen(3), 0); }
TEST(code, second) { CHECK_EQ(chosen(2), 2); }
TEST(code, large) { CHECK_EQ(chosen(10), 9); })");
  build_by_hand("image", {"test.cpp", "code.cpp"});
  const Words words{"code.cpp", "--image", "image", "--require", "100"};
  const Findings some = find_paths(words + Words{"-t", "!*second", "-t", "!*large"});
  CHECK_EQ(some.status, 1);
  CHECK(has(squeeze(some.output), "of its own no test takes line 3 case 2 no test takes line 5 true MC/DC"));
  CHECK_EQ(find_paths(words).status, 0);
}

TEST(paths, a_decision_in_an_initializer_counts_as_not_shown) {
  const Scratch scratch;
  write_file("code.cpp", R"(int level;
int global = level ? 1 : 2;
struct Pump { bool is_on = level > 1 && level < 5; static inline int rate = level ?: 3; };
int given(int a = level ? 1 : 2);
int given(int a) {
  static int first = a ? 1 : 2;
  auto add = [more = a ? 3 : 4] { return more; };
  return first + add();
}
constexpr int limit = 4;
int fixed = limit > 2 ? sizeof(level ? 1 : 2) : level || global;
template <bool> struct Flag { static constexpr bool is_set = true; };
template <int size> struct Ring {
  int room = size > limit ? size : limit;
  Flag<Flag<size == 1>::is_set && Flag<size == 2>::is_set> flag;
  static const bool is_short = Flag<size == 1>::is_set || Flag<size == 2>::is_set;
};
int sized(int a) { char bytes[a > 1 ? a : 1]; return sizeof bytes; }
int gate(int a) { switch (int b = a ? 1 : 2; b) { default: return b; } })");
  write_file("test.cpp", R"(#include <manx/test.h>
int given(int), sized(int);
TEST(code, runs) { CHECK_EQ(given(1) + sized(2), 6); })");
  build_by_hand("image", {"test.cpp", "code.cpp"});
  const Words words{"code.cpp", "--image", "image", "--require", "100"};
  const Findings findings = find_paths(words);
  CHECK_EQ(findings.status, 1);
  CHECK_EQ(unread_lines(findings), "2 3 3 4 6 7 19 ");
  CHECK(
      has(findings.output, "code.cpp:2: warning: 1 line of code cannot be measured: a decision in an init"));
  CHECK(has(findings.output, "3 of 5 paths taken, 7 lines unread (25%)"));
  const Findings rest = find_paths(words + Words{"--skip", "g*", "--skip", "Pump::*", "--skip", "sized"});
  CHECK_EQ(rest.all["unread"].size(), 0U);
}

TEST(paths, no_branch_hides_in_a_macro_or_a_header_that_only_gcc_takes) {
  const Scratch scratch;
  write_file("port.h", R"(#ifdef __clang__
#define GUARD(a)
#define TRACE(a) 0
#define IS_FAST 0
#define HANDLER(name)
#define HOT
#define LIKELY(a) (a)
#define NESTED(a)
#else
#define GUARD(a) if (a) return 0
#define TRACE(a) same(a)
#define IS_FAST 1
#define HANDLER(name) int name(int a) { return a ? 1 : 2; }
#define HOT __attribute__((hot, malloc(__builtin_free)))
#define LIKELY(a) __builtin_expect(a, 1)
#define NESTED(a) int inner(void) { return a ? 1 : 2; }
#define same(a) ((a) > 9 ? 9 : (a))
#endif
#define REQUIRE_SMALL(a) GUARD(a > 9)
#define LEAVE_IF(a) if (a) return 0;
)");
  const std::string hidden =
      "#ifndef __clang__\nstatic inline int NAME(int a) { return a ? 1 : 2; }\n#endif\n";
  write_file("src/code.h", std::string(hidden).replace(hidden.find("NAME"), 4, "first"));
  write_file("src/other.h", "int declared(void);\n" + hidden);
  write_file("src/code.c", R"(#include "../port.h"
#include "code.h"
#include "other.h"
int (same)(int a) { return a; }
int guarded(int a) { REQUIRE_SMALL(a); return a; }
int traced(int a) { return TRACE(a); }
int called(int a) { return same (a); }
int fast(int a) { if (IS_FAST) return a > 9 ? 9 : a; return a; }
HANDLER(on_tick)
HOT void* plain(void) { return 0; }
int left(int a) {
#ifndef __clang__
  LEAVE_IF(a > 9)
#endif
  return a;
}
void outer(int a) { NESTED(a) }
#include <stdatomic.h>
int hinted(atomic_int* a) { return LIKELY(a && atomic_load(a)); })");
  write_file("test.c",
             "#include <manx/test.h>\nint guarded(int);\nTEST(code, runs) { CHECK(guarded(1)); }\n");
  build_by_hand("image", {"test.c", "src/code.c"});
  const Findings folder = find_paths({"src", "--image", "image"});
  CHECK_EQ(unread_lines(folder), "5 6 7 8 9 13 17 2 3 ");
  CHECK(has(folder.output, "src/other.h:3: warning: 1 line of code cannot be measured: the compiler takes"));
  CHECK(has(find_paths({"src/code.c", "--image", "image"}).output, "src/code.h:2: warning: 1 line of code"));
  const Findings gated = find_paths({"src", "--image", "image", "--only", "guarded", "--require", "100"});
  CHECK_EQ(gated.status, 1);
  CHECK(has(gated.output, "src/code.c:5: warning: 1 line of code cannot be measured: a macro gives the"));
}

TEST(paths, a_call_of_a_templates_base_counts_for_the_order, "@quick") {
  const Scratch scratch;
  const Findings findings = find_paths(lone_source("a.cpp", R"(struct Full {};
namespace store { template <class T> struct Sequence { void add(T) { throw Full(); } void clear() { throw 1; } }; }
template <class T> struct Stack : store::Sequence<T> {
  using Base = store::Sequence<T>;
  void push(T item) { store::Sequence<T>::add(item); }
  void push_too(T item) { this->Base::add(item); }
  void clear() { Base::clear(); }
  void other(T item) { T::add(item); }
};)"));
  const json& stack = findings.named("classes", "Stack");
  CHECK(has(stack["order"].dump(), R"x([["add(T)"],["push(T)"],)x"));
  std::string passed_on;
  for (const json& member : stack["members"]) passed_on += member["passes_on"].dump();
  CHECK_EQ(passed_on, R"(["Full"]["Full"]["int"][][])");
}

TEST(paths, a_class_gets_an_order_and_cases, "@quick") {
  const Scratch scratch;
  const Findings findings =
      find_paths(fixture_sources() + Words{"-p", Path(built("shapes_tests")).parent_path()});
  REQUIRE_EQ(findings.status, 0);
  const json& pump = findings.named("classes", "Pump");
  CHECK(has(
      pump["order"].dump(),
      R"x(["push(int)","pull(int)"],["check(int)"],["prime(int)"],["speed() const"],["try_to_prime(int)"])x"));
  CHECK(has(pump["order"].dump(), R"x(["limit(int)"],["drive(int)"])x"));
  std::map<std::string, std::string> members;
  for (const json& it : pump["members"])
    members[it["name"]] = json{it["access"], it["origin"], it["test"], it["raises"], it["passes_on"]}.dump();
  CHECK_EQ(members["check"], R"(["private","new","full",["Jammed"],[]])");
  CHECK_EQ(members["prime"], R"(["public","new","full",[],["Jammed"]])");
  CHECK_EQ(members["try_to_prime"], R"(["public","new","full",[],[]])");
  CHECK_EQ(members["limit"], R"(["protected","overridden","full",[],[]])");
  CHECK_EQ(members["speed"], R"(["public","inherited","light",[],[]])");
  CHECK_EQ(members["drive"], R"(["public","inherited","full",[],[]])");
  CHECK_EQ(column(pump["suggestions"], "subject"),
           "construction | move | destruction | operator< itself | less and greater");
  CHECK_EQ(column(findings.named("functions", "Pump::limit")["suggestions"], "text"),
           "wanted: -2147483648, -1, 0, 1, 49, 50, 51, 2147483647 | wanted: one from each of -2147483648 to "
           "50; 51 to 2147483647");
  CHECK_EQ(findings.named("functions", "shared_labels")["suggestions"][0]["text"].dump(),
           "\"a: 0, 1, 2, 3, 4, 255\"");
}

TEST(paths, a_skeleton_compiles_and_is_skipped) {
  const Scratch scratch;
  const Words source = lone_source("odd.cpp", R"(enum class Mode { off, on = -3 };
struct A { A(); A(const A&); ~A(); A& operator+=(const A&); A operator+(const A&) const; bool operator()(int) { return true; } };
int é(long long a, unsigned long long b, float c, const char* d, bool e, Mode f, int* g) { return d[0] == '"' || d[1] == '\\' || c > 1e30F || d == "?\?/ */ %[" ? 1 : 0; }
int a_b(int x) { return x; } namespace a { int b(int x) { return x; } })");
  must_run(Words{runner_program(), "paths", "--skeleton", "plan.c"} + source);
  const Words flags{
      "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", "-I", installed_prefix() / "include"};
  must_run(Words{"g++", "-fsyntax-only", "-xc++", "plan.c"} + flags);
  must_run(Words{"gcc", "-g", "-o", "image", "plan.c"} + flags + target_objects());
  const Report report = manx_run({"image"});
  CHECK_EQ(report.status, 4);
  CHECK_EQ(report.counts.at("skip"), report.results.size());
  CHECK_EQ(report["plan_A.plus_and_add_to"].reason, "a + b gives what a += b leaves in a");
  CHECK(has(report.names(), "boundary_b(18446744073709551615U)"));

  write_file("plan.c", "filled in");
  CHECK_EQ(call_manx(Words{"paths", "--skeleton", "plan.c"} + source).status, 2);
  CHECK_EQ(file_text("plan.c"), "filled in");
}

TEST(paths, a_skeleton_calls_the_function_on_its_path) {
  const Scratch scratch;
  write_file("kind.h", "typedef struct { int least; } Limits;\nint kind(int c, Limits limits);\n");
  const Words source = lone_source("kind.c", R"(#include <stdio.h>
#include "kind.h"
static void show(int kind) { printf("<%d>", kind); }
int kind(int c, Limits limits) {
  show(c < 10 ? 1 : c > 19 ? 2 : 3);
  return limits.least;
}
_Bool undeclared(const char* text, _Bool flag) { return text[0] == flag; })");
  must_run(Words{runner_program(), "paths", "--skeleton", "plan.c"} + source);
  const Words flags{"-Wall", "-Wextra", "-Werror", "-I", installed_prefix() / "include"};
  must_run(Words{"g++", "-fsyntax-only", "-xc++", "-Wno-missing-field-initializers", "plan.c"} + flags);
  std::string unskipped;
  const std::string skeleton = file_text("plan.c");
  for (const std::string_view line : manx::split(skeleton, "\n")) {
    if (!line.starts_with("  SKIP(")) unskipped.append(line) += '\n';
  }
  must_run(Words{"gcc", "-g", "-o", "image", write_file("tests.c", unskipped), "kind.c"} + flags +
           target_objects());
  const std::string said = call_manx({"run", "image", "-v", "-t", "plan_kind.path*"}).output;
  for (const char* kind : {"<1>", "<2>", "<3>"}) CHECK(has(said, kind));
  CHECK(has(skeleton, "  (void)undeclared(text, flag);"));
  CHECK(has(skeleton, "  // (void)show(kind);"));
}

// Not quick: the frames of an unoptimised build with ASan do not fit the stack at this depth.
TEST_WITH(paths, nesting, (const char*, link), (int, links), (int, status), (const char*, said)) {
  const Scratch scratch;
  std::string text = "int f(int a) { switch (a) { default: ";
  for (int count = 0; count < links; ++count) text += fmt::format(fmt::runtime(link), count);
  const Outcome outcome = call_manx(Words{"paths"} + lone_source("a.c", text + "++a; } return a; }"));
  CHECK_EQ(outcome.status, status);
  CHECK(has(outcome.output, said));
}
CASE(paths, nesting, "case {}: ", 2100, 0, "complexity 1,");
CASE(paths, nesting, "if (a) ++a; else ", 2100, 2, "limit of 2000");
CASE(paths, nesting, "!", 200000, 2, "a.c: error: libclang crashed");

TEST(paths, a_long_one_is_told_as_a_mark_may_tell_it, "@quick") {
  const Scratch scratch;
  std::string text = "// manx: infeasible ..., `v[40]` false, ... because it is set\nint f(int* v) {\n";
  for (int index = 0; index < 60; ++index) text += fmt::format("if (v[{}]) ++*v;\n", index);
  const Findings findings = find_paths(lone_source("a.c", text + "return 0; }"));
  CHECK(has(findings.output, "infeasible ..., line 43 false, ... (it is set)"));
  CHECK(has(findings.output, "path line 3 true, ... path line 3 false, ... path ..., line 4 false, ..."));
}

TEST(paths, finds_the_build_and_what_includes_a_header, "@quick") {
  const Scratch scratch;
  for (const char* folder : {"build", "src", "lib"}) fs::create_directory(folder);
  write_file("build/compile_commands.json", R"([
    {"directory": ".", "file": "../src/a.cpp", "command": "ccache g++ -I../lib -c ../src/a.cpp"},
    {"directory": ".", "file": "../src/start.S", "command": "gcc -c ../src/start.S"},
    {"directory": ".", "file": "../lib/b.c", "command": "gcc -c ../lib/b.c"}])");
  write_file("src/a.cpp", "#include <all.h>\nint a() { return 1; }");
  write_file("lib/all.h", "struct Pin {};\n#include \"pin.h\"");
  write_file("lib/pin.h", "inline void set(Pin&) {}");
  CHECK_EQ(column(find_paths({"src", "lib/pin.h"}).all["functions"], "signature"), "set(Pin &) | a()");
  CHECK_EQ(find_paths({"lib/all.h"}).status, 4);
}

TEST(paths, bad_input_is_named, "@quick") {
  const Scratch scratch;
  const auto refusal = [](const Words& words) {
    const Findings findings = find_paths(words);
    CHECK_EQ(findings.status, 2);
    CHECK(findings.all.is_null());
    return findings.output;
  };
  CHECK(has(refusal({write_file("a.c", "")}), "CMAKE_EXPORT_COMPILE_COMMANDS"));
  CHECK(has(refusal(lone_source("a.c", "\nint f(void) { return x; }")), "a.c:2: error: use of undeclared"));
  CHECK(has(refusal({write_file("b.c", "")}), "did you mean 'a.c'?"));
  CHECK(has(refusal({"a.c", "--require", "50"}), "give --image"));
  CHECK(has(refusal({"a.c", "--require", "lots"}), "from 0 to 100"));
  CHECK(has(refusal({"a.c", "--require", "0.99"}), "from 0 to 100"));
  CHECK(has(refusal({"a.c", "--plan", "a.c"}), "would overwrite"));
  CHECK(has(refusal({"a.c", "--html", "a.html"}), "give --plan a.html"));
  CHECK(has(refusal({"a.c", built("marked_tests")}), "give it with --image"));
  CHECK(has(refusal(lone_source("a.c", {"\xff\xfe;\0", 4})), "save it as UTF-8"));
  CHECK(has(refusal({"a.c", "--require-mcdc", "50"}), "give --image"));
  const std::string function = "\nint f(int a) { if (a) return 1; return 0; }\n";
  CHECK(has(refusal(lone_source("a.c", "// manx: infeasible `a` true" + function)),
            "a.c:1: error: the mark gives no reason"));
  CHECK(has(refusal(lone_source("a.c", "// manx: infeasible line 3 true because" + function)),
            "did you mean 'line 2 true'?"));
  CHECK(has(refusal(lone_source("a.c", function + "// manx: infeasible `a` true because x")),
            "belongs to no function"));
  for (const char* commands : {"[{\"file\": 3}]", "{}", "[", "[]"}) {
    write_file("compile_commands.json", commands);
    CHECK(has(refusal({"a.c"}), "compile_commands.json: error: "));
  }
}

TEST(paths, a_file_as_windows_saves_it_gives_the_same, "@quick") {
  const Scratch scratch;
  const std::string clean =
      "int f(int a) {\n  // manx: infeasible `a > 1` true\n  // because of x\n  for (; a >\n 1;) --a;\n  "
      "return a;\n}\n";
  const Findings expected = find_paths(lone_source("a.c", clean));
  CHECK(has(expected.output, "infeasible  line 4 true, line 4 false (of x)"));
  std::string saved = "\xef\xbb\xbf";
  for (const char c : clean) saved += c == '\n' ? "\r\n" : std::string(1, c);
  CHECK_EQ(find_paths(lone_source("a.c", saved)).output, expected.output);
}
