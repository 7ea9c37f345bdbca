// `manx model`, from requirements to a certificate, on the safe of examples/.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

const Path safe_folder = source_folder() / "examples/safe";
const std::string safe_spec = safe_folder / "safe.spec";

std::string safe_image(const std::string& target, const char* board = "pc") {
  return build_image("examples/safe", target,
                     {board, "-Os -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror"});
}

Outcome call_model(const Words& words) { return call_manx(Words{"model"} + words); }

std::string must_model(const Words& words) { return must_run(Words{runner_program(), "model"} + words); }

double figure(const Path& json, std::string_view key) {
  const std::string text = file_text(json);
  const size_t at = text.find(fmt::format("\"{}\":", key));
  REQUIRE_NE(at, std::string::npos);
  return std::stod(text.substr(at + key.size() + 3));
}

// The first three cells of each row.
Words rows_of(const std::string& spec) {
  Words rows;
  for (const std::string_view line : manx::split(spec, "\n")) {
    const std::vector<std::string_view> cells = manx::split(line, "|");
    if (cells.size() > 3 && !line.starts_with('#'))
      rows.push_back(squeeze(fmt::format("{}|{}|{}", cells[0], cells[1], cells[2])));
  }
  return rows;
}

std::string quirks_image() { return build_image("tests/model_fixtures", "quirks", {}); }

}  // namespace

TEST(model, the_safes_code_is_what_its_specification_gives, "@quick") {
  const Scratch scratch;
  CHECK(has(must_model({"check", safe_spec}),
            "5 canonical sequences, 25 rows (17 legal), 9 requirements: complete and consistent"));
  must_model({"code", safe_spec});
  for (const char* name : {"safe_machine.c", "safe_machine.h"})
    CHECK_EQ(file_text(name), file_text(safe_folder / "safe" / name));
  write_file("alone.c", must_model({"code", safe_spec, "-o", "-"}));
  CHECK(has(file_text("alone.c"), "safe_machine;\n") && !manx::contains(file_text("alone.c"), "#include \""));
}

TEST_WITH(model, the_safe_is_certified_and_its_bug_lowers_the_figure, (const char*, board), (int, cases),
          (double, lowered)) {
  const Scratch scratch;
  must_model({"cover", safe_spec, "-o", "cover.tests"});
  must_model({"random", safe_spec, "-n", std::to_string(cases), "--seed", "1", "-o", "random.tests"});
  const Words certify{"certify", safe_spec, "r.jsonl", "--target", "95%",
                      "--json",  "c.json",  "--html",  "c.html"};
  must_run({runner_program(), "run", safe_image("safe_tests", board), "--list", "cover.tests", "--list",
            "random.tests", "--json", "r.jsonl"});
  CHECK(has(squeeze(must_model(certify)), "not counted 4 results not drawn at random, of which 0 failed"));
  CHECK_NEAR(figure("c.json", "certified_reliability"), std::pow(0.05, 1.0 / cases), 1e-9);
  CHECK_FALSE(manx::contains(file_text("c.html"), "edge failed"));
  const double sound = figure("c.json", "single_use_reliability");

  // The sample is sound, but a failure is known, or may have been lost.
  call_manx({"run", safe_image("buggy_safe_tests", board), "--list", "cover.tests", "--json", "known.jsonl"});
  const Outcome known = call_model(certify + Words{"known.jsonl"});
  CHECK_EQ(known.status, 1);
  CHECK(has(known.output, "not met, since tests outside the sample failed"));
  CHECK(has(known.output, " of 4' failed on "));
  CHECK(has(file_text("c.json"), "\"other_failures\": [\n  {\"test\":\"cover "));
  for (const char* image : {"safe_tests", "buggy_safe_tests"}) {
    const std::string hash = must_run({"sha256sum", safe_image(image, board)}).substr(0, 64);
    for (const std::string& report : {known.output, file_text("c.json"), file_text("c.html")})
      CHECK(has(report, hash));
  }
  CHECK_EQ(manx::contains(file_text("c.html"), "<dt>Emulator</dt><dd>QEMU"), board != std::string("pc"));
  CHECK_FALSE(manx::contains(file_text("c.html"), "edge passed"));
  const std::string results = file_text("known.jsonl");
  write_file("cut.jsonl", results.substr(0, results.find('\n') + 1));
  CHECK(has(call_model(certify + Words{"cut.jsonl"}).output, "cut.jsonl: error: the file is cut short"));

  CHECK_EQ(
      call_manx({"run", safe_image("buggy_safe_tests", board), "--list", "random.tests", "--json", "r.jsonl"})
          .status,
      1);
  const Outcome buggy = call_model(certify);
  CHECK_EQ(buggy.status, 1);
  CHECK(has(buggy.output, "safe.spec:35: [empty] \"bad\" [bad] failed"));
  CHECK(has(buggy.output, "not met: fix the failures"));
  CHECK_FALSE(manx::contains(buggy.output, "\"good\""));
  CHECK_NEAR(figure("c.json", "certified_reliability"), lowered, 1e-3);
  CHECK_LT(figure("c.json", "single_use_reliability"), sound - 0.05);
  CHECK_GT(figure("c.json", "cases_needed"), 100);
  CHECK(has(file_text("c.html"), "edge failed"));
}
CASE(model, the_safe_is_certified_and_its_bug_lowers_the_figure, "pc", 300, 0.8195);  // as in the manual
CASE(model, the_safe_is_certified_and_its_bug_lowers_the_figure, "qemu-m3", 60, 0.753);

TEST(model, a_conformance_suite_finds_a_wrong_target_that_a_cover_misses, "@quick") {
  const Scratch scratch;
  CHECK(has(must_model({"conform", safe_spec, "-o", "c.tests", "--extra-states", "1"}),
            "steps: complete up to 1 extra state"));
  CHECK_EQ(manx_run({safe_image("safe_tests"), "--list", "c.tests"}).status, 0);
  // The firmware differs from this specification in one target: the timer forgives all three wrong codes.
  std::string spec = file_text(safe_spec);
  write_file("other.spec", spec.replace(spec.find("empty       | R3"), 5, "bad"));
  for (const auto& [command, status] : {std::pair("cover", 0), std::pair("conform", 1)}) {
    must_model({command, "other.spec", "-o", "c.tests"});
    CHECK_EQ(manx_run({safe_image("safe_tests"), "--list", "c.tests"}).status, status);
  }
  write_file("m.tml", R"(model m [Enter] "a" [Exit] end)");
  CHECK(has(call_model({"conform", "m.tml"}).output, "so it has no responses"));
}

TEST(model, a_conformance_suite_does_not_pass_firmware_that_skips_a_legal_stimulus) {
  const Scratch scratch;
  write_file("lamp.spec", R"(specification: lamp
requirement R1: All.
stimulus dim
abstract set
instance set: set 1
response dimmer
response on
dim | dimmer | empty | R1
set | on     | empty | R1
)");
  must_model({"conform", "lamp.spec", "-o", "c.tests"});
  const Report report = manx_run({quirks_image(), "--list", "c.tests"});
  CHECK_EQ(report.status, 3);
  CHECK(has(report.output, "1 passed, 0 failed, 1 not run"));
}

TEST(model, a_conformance_suite_that_is_not_proved_complete_is_written_but_fails) {
  const Scratch scratch;
  // A ring of states that never respond, and differ only in what is legal.
  std::string spec = "specification: ring\nrequirement R1: All.\nstimulus next\n";
  std::string state;
  for (int number = 0; number < 6; ++number) {
    const std::string own = "own" + std::to_string(number);
    spec += "stimulus " + own + '\n' + state + own + " | null | " + (number == 0 ? "empty" : state) +
            " | R1\n" + state + "* | illegal | | R1\n";
    spec += state + "next | null | " + (number == 5 ? "empty" : "new") + " | R1\n";
    state += "next ";
  }
  const Outcome outcome = call_model({"conform", write_file("ring.spec", spec), "-o", "c.tests"});
  CHECK_EQ(outcome.status, 1);
  CHECK(has(outcome.output, "ring.spec: error: the suite is not proved complete"));
  CHECK(has(file_text("c.tests"), "conform 1 of"));
  CHECK(
      has(must_model({"conform", "ring.spec", "-o", "c.tests", "--allow-unproved"}), "not proved complete"));
}

TEST(model, requirements_reach_the_results_as_tags, "@quick") {
  const Scratch scratch;
  must_model({"conform", safe_spec, "-o", "c.tests"});
  must_run({runner_program(), "run", safe_image("safe_tests"), "--list", "c.tests", "-t", "@R4", "--json",
            "r.jsonl"});
  const auto lines_with = [](const char* file, std::string_view part) {
    const std::string text = file_text(file);
    return std::ranges::count_if(manx::split(text, "\n"),
                                 [&](std::string_view line) { return manx::contains(line, part); });
  };
  CHECK_GT(lines_with("c.tests", "@R4"), 0);
  CHECK_LT(lines_with("c.tests", "@R4"), lines_with("c.tests", "scenario"));
  CHECK_EQ(lines_with("r.jsonl", "\"R4\""), lines_with("c.tests", "@R4"));
  CHECK_EQ(lines_with("r.jsonl", "\"verdict\""), lines_with("c.tests", "@R4"));
}

TEST(model, analyze_writes_json_and_states_get_steps, "@quick") {
  const Scratch scratch;
  write_file(
      "m.tml",
      R"(($ assume(1) normalize(1) $) model lamp [Enter] "on" [Lit] [Lit] ($ 3 $) "dim" [Lit] "off" [Exit] end)");
  must_model({"analyze", "m.tml", "--json", "a.json"});
  CHECK_NEAR(figure("a.json", "expected_length"), 5, 1e-9);
  CHECK_NEAR(figure("a.json", "length_variance"), 12, 1e-9);
  CHECK(has(file_text("a.json"), R"("mean_visits":4.0,"visits_variance":12.0,)"));
  CHECK(has(file_text("a.json"), R"("mean_uses":3.0,"uses_variance":12.0,)"));
  CHECK(
      has(file_text("a.json"), R"({"from":"Lit","stimulus":"dim","to":"Lit","line":1,"probability":0.75,)"));
  CHECK(has(squeeze(must_model({"likely", "m.tml", "-n", "1", "--suite", "s", "--states"})),
            "# probability 0.25 s.on s.Lit s.off s.Exit end"));
}

TEST(model, a_case_whose_steps_were_changed_is_not_certified) {
  const Scratch scratch;
  must_model({"random", safe_spec, "-n", "20", "--seed", "1", "-o", "x.tests"});
  const std::string list = file_text("x.tests");
  const std::string slip = "  safe.digit 4 null\n  safe.clear null\n";
  // Each still passes.
  for (const char* edit : {"  safe.clear null\n", "  safe.digit 5 null\n  safe.clear null\n"}) {
    write_file("x.tests", std::string(list).replace(list.find(slip), slip.size(), edit));
    must_run({runner_program(), "run", safe_image("safe_tests"), "--list", "x.tests", "--json", "r.jsonl"});
    const Outcome refused = call_model({"certify", safe_spec, "r.jsonl"});
    CHECK_EQ(refused.status, 2);
    CHECK(has(refused.output, "changed by hand"));
  }
}

TEST(model, only_a_whole_random_sample_is_certified, "@quick") {
  const Scratch scratch;
  for (const char* kind : {"cover", "likely"}) {
    must_model({kind, safe_spec, "-o", "x.tests"});
    must_run({runner_program(), "run", safe_image("safe_tests"), "--list", "x.tests", "--json", "r.jsonl"});
    const Outcome refused = call_model({"certify", safe_spec, "r.jsonl"});
    CHECK_EQ(refused.status, 2);
    CHECK(has(refused.output, "none was drawn at random"));
  }
  must_model({"random", safe_spec, "-n", "9", "-o", "x.tests"});
  for (const char* shard : {"1", "2"})
    must_run({runner_program(), "run", safe_image("safe_tests"), "--list", "x.tests", "--shard",
              shard + std::string("/2"), "--json", shard});
  CHECK_EQ(call_model({"certify", safe_spec, "1"}).status, 2);
  CHECK(has(must_model({"certify", safe_spec, "1", "2", "2"}), "9 passed, 0 failed"));
}

TEST(model, learning_the_safe_gives_its_specification_back) {
  const Scratch scratch;
  const Words learn{"learn", safe_image("safe_tests"), "--stimuli", safe_spec, "-o", "l.spec"};
  CHECK(has(must_model(learn), "sure to depth 2, so exact if the firmware has at most 7 states"));
  CHECK(rows_of(file_text("l.spec")) == rows_of(file_text(safe_spec)));
  must_model({"check", "l.spec"});
  CHECK(has(call_model(learn).output, "the file is already there"));
}

TEST(model, learning_under_qemu_stops_at_its_limit_of_runs) {
  const Outcome learned = call_model({"learn", safe_image("safe_tests", "qemu-m3"), "--stimuli", safe_spec,
                                      "--walks", "0", "--max-runs", "30"});
  CHECK_EQ(learned.status, 1);
  CHECK(has(learned.output, "needs more than 30 runs"));
  CHECK(has(squeeze(learned.output), "good close | lock | empty"));
}

TEST(model, learning_takes_odd_responses_skips_and_crashes, "@quick") {
  const Scratch scratch;
  const auto [status, said] =
      call_model({"learn", quirks_image(), "--suite", "lamp", "--depth", "1", "-o", "l.spec"});
  CHECK_EQ(status, 1);
  CHECK(has(said, "warning: lamp.set(int level"));
  CHECK(has(said, "'press reset' is written as illegal, since it ended in fault"));
  const std::string spec = squeeze(file_text("l.spec"));
  CHECK(has(spec, "dim | illegal | | observed reset | null | empty"));
  CHECK(has(spec, R"(reported LED__on_______: "LED \"on\" | #*/")"));
  must_model({"cover", "l.spec", "-o", "c.tests"});
  CHECK_EQ(manx_run({quirks_image(), "--list", "c.tests"}).status, 0);
  must_model({"code", "l.spec"});
  must_run({"gcc", "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", "-fsyntax-only",
            "lamp_machine.c"});

  CHECK(has(call_model({"learn", quirks_image()}).output, "give --suite with one of: lamp, leaky, mute"));
  CHECK(has(call_model({"learn", quirks_image(), "--suite", "mute"}).output, "gave 0 responses"));
  CHECK(has(call_model({"learn", quirks_image(), "--suite", "leaky"}).output, "make SETUP reset everything"));
  CHECK(has(must_model({"learn", quirks_image(), "--suite", "leaky", "--isolate"}), "2 canonical sequences"));
}

TEST(model, an_endless_script_is_refused, "@quick") {
  const Scratch scratch;
  write_file("m.json", R"({"models": [{"vertices": [{"id": "a"}], "edges": [
    {"name": "go", "targetVertexId": "a", "actions": ["for (;;) try { for (;;); } catch (e) {}"]}]}]})");
  const Outcome outcome = call_model({"cover", "m.json", "-o", "c.tests"});
  CHECK_EQ(outcome.status, 2);
  CHECK(has(outcome.output, "m.json:2: error: the script \"for (;;) try"));
  CHECK_EQ(std::distance(std::filesystem::directory_iterator("."), {}), 1);
}

TEST(model, text_stays_text_on_its_pages, "@quick") {
  const Scratch scratch;
  write_file("s.spec",
             "specification: s\nrequirement <i>: </table><script>alert(1)</script>\nstimulus a: <b>\na | "
             "null | empty | <i>\n");
  CHECK(has(must_model({"doc", "s.spec"}), "wrote s.html"));
  const std::string page = file_text("s.html");
  for (const char* part : {"&lt;script&gt;alert(1)", "<svg", "a / null", "Canonical sequences",
                           "Specification functions", "Trace matrix"})
    CHECK(has(page, part));
  for (const char* tag : {"<script>alert", "<i>", "<b>"}) CHECK_FALSE(manx::contains(page, tag));
}

TEST(model, loses_no_file, "@quick") {
  const Scratch scratch;
  const std::string text = "\xef\xbb\xbfspecification: s\r\nstimulus a\r\n";
  write_file("s.spec", text);
  must_model({"extend", "s.spec"});
  CHECK_EQ(file_text("s.spec"),
           text + "\r\n# sequence | response | equivalent to | traces to\r\na | ? | ? | ?\r\n");
  CHECK_EQ(call_model({"extend", "s.spec"}).status, 4);
  CHECK_EQ(call_model({"check", "s.spec"}).status, 1);
  CHECK(has(call_model({"doc", "s.spec", "--html", "./s.spec"}).output, "would overwrite"));
  write_file("Pin.tml", R"(model Pin [Enter] "ok" [Exit] end)");
  write_file("m.tml", R"(model m [Enter] "a" Pin [Exit] end)");
  CHECK(has(call_model({"cover", "m.tml", "-o", "Pin.tml"}).output, "would overwrite"));
  write_file("safe.h", "mine");
  CHECK(has(call_model({"code", safe_spec, "-o", "safe.c"}).output, "would overwrite"));
  CHECK_EQ(file_text("safe.h"), "mine");
}
