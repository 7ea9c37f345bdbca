// `manx story run`: steps on the target, cases by hand, and the verdicts that are kept.
#include <fmt/format.h>

#include <csignal>

#include "tests/support/builds.hpp"
#include "tests/support/keyboard.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

std::string lamp_steps(const Build& build = {}) {
  return build_image("tests/story_fixtures", "lamp_steps", build);
}

Report story_run(const Words& words) {
  std::filesystem::remove("results.jsonl");
  return read_report("results.jsonl", call_manx(Words{"story", "run", "--json", "results.jsonl"} + words));
}

Report run_scenarios(const std::string& text, const Words& words = {}) {
  return story_run(Words{write_file("lamp.feature", "Feature: Lamp\n" + text), "--image", lamp_steps()} +
                   words);
}

constexpr const char* mixed_scenarios = R"(Scenario: coded
  Then the level of the lamp is 7
@manual
Scenario: looked at
  Given the lamp is off
  Then it is dark
  When I dim the lamp to 5 percent
  Then it glows
Scenario: not coded
  When I shake the lamp
)";

// It is never run, but the hooks of hooked_steps then belong to a story.
void write_story_for_hooks() { write_file("more/hooks.feature", "@battery @leaking\nFeature: Hooks\n"); }

std::string dashboard() { return squeeze(must_run({runner_program(), "story", "dashboard", "h.db"})); }

}  // namespace

TEST(story_run, refuses_a_case_that_has_lost_a_step) {
  const Scratch scratch;
  const std::string passing = "Scenario: fine\n Then the level of the lamp is 7\n";
  for (const char* lost : {"Scenario: s\n Thn the level of the lamp is 8\n Then the level of the lamp is 7\n",
                           "Scenario: s\n Then the level of the lamp is <n>\nExamples:\n| n |\n"}) {
    const Outcome outcome = call_manx(
        {"story", "run", write_file("l.feature", "Feature: L\n" + passing + lost), "--image", lamp_steps()});
    CHECK_EQ(outcome.status, 2);
    CHECK(outcome.output.starts_with("l.feature:"));
    CHECK_FALSE(manx::contains(outcome.output, "passed"));
  }
}

TEST(story_run, sends_typed_values_to_every_platform, "@quick") {
  const std::string small = lamp_steps({"qemu-m0", "-Os -flto"});
  const Scratch scratch;
  const Report report = run_scenarios(
      R"gherkin(Scenario: values
  Then 'a "#b" é' is -1.5, 1099511627776 and hex:00ff
  And the note and the grid are
    """
    one
     two
    """
    | 1 | 2 |
    | 3 | 4 |
Scenario: rows
  Given the lamp is at 100% power {full}
  When I brighten the lamp
    | Size | by steps |
    | 10   | -3       |
    | 1    | 2        |
  Then the level of the lamp is 72
Scenario: set up anew
  Then the level of the lamp is 7
Scenario: limited
  Given only on the PC
)gherkin",
      {"--image", small, "--image", lamp_steps({"pc", "-O2", "clang"}), "--write-list", "kept.tests"});
  CHECK(has(report.output, "11 passed, 0 failed, 1 skipped"));
  CHECK_EQ(report.status, 0);
  CHECK(has(file_text("kept.tests"), "  story.i_brighten_the_lamp -3 10\n  story.i_brighten_the_lamp 2 1\n"));
  CHECK_EQ(manx_run({small, "--list", "kept.tests"}).verdicts(), "pass pass pass skip");
  CHECK_EQ(manx_run({small}).names(), "plain.still_runs");

  must_run({"arm-none-eabi-objcopy", "-O", "binary", small, "flash.bin"});
  CHECK(manx::contains(file_text("flash.bin"), "one\n two"));
  CHECK_FALSE(manx::contains(file_text("flash.bin"), "lamp"));
}

TEST(story_run, points_to_the_storys_line_and_the_c_line, "@quick") {
  const Scratch scratch;
  const Report report = run_scenarios(R"(Scenario Outline: dims
  When I brighten the lamp
    | by_steps | size |
    | 1        | 1    |
    | 2        | 1    |
  Then the level of the lamp is <level>
  Examples:
    | level |
    | 10    |
    | 11    |
Scenario: breaks
  When I break the lamp
)");
  CHECK_EQ(report.status, 1);
  CHECK_EQ(report.verdicts(), "pass fail fault");
  CHECK(has(report.output, "lamp.c:9: error: Lamp: dims (level=11): CHECK_EQ(level, expected)"));
  CHECK(has(squeeze(report.output),
            "story lamp.feature:7: Then the level of the lamp is 11 example lamp.feature:11"));
  CHECK(has(squeeze(report.output), "step 2 of 2: story.the_level_of_the_lamp_is_int(11)"));
  const Located& fault = report["Lamp: breaks"].failures.at(0);
  CHECK_EQ(fault.line, 14);
  CHECK(has(fault.text, "lamp.feature:13: When I break the lamp"));

  const size_t offer = report.output.find("to run only those tests: ") + 25;
  CHECK(has(run({"sh", "-c", report.output.substr(offer, report.output.find('\n', offer) - offer)}).output,
            "0 passed, 1 failed, 1 faulted"));
}

TEST(story_run, refuses_steps_that_do_not_fit_and_runs_nothing, "@quick") {
  const Scratch scratch;
  const Report report = run_scenarios(R"(Scenario: wrong
  Then the lamp is bright
  When I dim the lamp to 300 percent
  And I brighten the lamp
    | by_steps | size | unchecked |
    | 1        | 1    | 1         |
  And I brighten the lamp
    | by_steps | size |
)");
  CHECK_EQ(report.status, 2);
  CHECK(report.results.empty());
  CHECK(has(report.output, "lamp.feature:3: error: ambiguous step: Then the lamp is bright"));
  CHECK(has(report.output, "lamp.c:17: it matches \"the lamp is bright/dazzling\""));
  CHECK(has(report.output, "\nTHEN(\"the lamp is bright\") {\n"));
  CHECK(has(report.output, "lamp.feature:4: error: argument 'percent'"));
  CHECK(has(report.output, "lamp.feature:5: error: the step has 0 values and a table, but its code at"));
  CHECK(has(report.output, "lamp.feature:8: error: the step's table has no row"));
}

TEST_WITH(story_run, finds_steps_in_a_static_library, (const char*, board), (const char*, flags),
          (const char*, compiler), "@flags") {
  const std::string image = build_image("tests/story_fixtures", "archived_steps", {board, flags, compiler});
  const Scratch scratch;
  write_file("fan.feature", R"(Feature: Fan
Scenario: keys
  When I press A on the left fan
  Then the level of the lamp is 65
  When I press # on the right fan
  Then the level of the lamp is 70
  And the motor is faked
)");
  CHECK_EQ(story_run({"fan.feature", "--image", image}).verdicts(), "pass");
}
CASE(story_run, finds_steps_in_a_static_library, "pc", "-O2", "clang");
CASE(story_run, finds_steps_in_a_static_library, "qemu-m0", "-Os -flto", "gcc");

TEST(story_run, refuses_a_second_setup) {
  const std::string image = build_image("tests/story_fixtures", "two_setups", {});
  const Scratch scratch;
  const Report report = story_run(
      {write_file("fan.feature", "Feature: Fan\nScenario: s\n Given there is a fan\n"), "--image", image});
  CHECK_EQ(report.status, 2);
  CHECK(has(report.output, "second_setup.c:5: error: the stories have a second SETUP\n  next: join them"));
}

TEST(story_run, names_the_sign_that_keeps_a_step_from_its_code) {
  const Scratch scratch;
  const Report report =
      run_scenarios("Scenario: pasted\n Given the lamp\u00a0is off\n Then “a” is –1, 2 and 3\n");
  CHECK_EQ(report.verdicts(), "not-run");
  CHECK(has(report.output, "is off\n  next: the line has a no-break space"));
  CHECK(has(report.output, "2 and 3\n  next: the line has a no-break space, a tab, a curly quote"));
}

TEST(story_run, checks_every_path_first_and_lends_standard_output_to_one) {
  const Scratch scratch;
  const std::string text = "Scenario: s\n Given the lamp is off\n";
  CHECK_EQ(run_scenarios(text, {"--history", "h.db", "--write-list", "l", "--html", "no/x"}).status, 2);
  CHECK_FALSE(std::filesystem::exists("h.db") || std::filesystem::exists("l"));
  CHECK_EQ(run_scenarios(text, {"--testlink", "-", "--tap", "-"}).status, 2);
  must_run({"sh", "-c", R"("$@" | xmllint -)", "sh", runner_program(), "story", "run", "lamp.feature",
            "--image", lamp_steps(), "--testlink", "-"});
}

TEST(story_run, offers_c_that_compiles_and_matches) {
  const Scratch scratch;
  const Report report = run_scenarios(R"gherkin(Scenario: new
  Given a lamp called "desk" (at 2.5 m) on/off??!
  When I don't press it 3 times
    """
    text
    """
  Then I don't press it 4 times
    """
    """
  And the modes are
    | Mode name | level |
    | dim       | 0x1   |
    | off       | 0     |
  And register 0x1F holds 0xDEADBEEF00 and hex:00ff
)gherkin");
  CHECK_EQ(report.status, 4);
  CHECK(has(report.output, R"(THEN("register {hex} holds {hex} and {word}", (unsigned, number), )"
                           "(unsigned long long, number2), (manx_bytes, bytes)) {"));
  CHECK(has(report.output, "lamp.feature:4: error: undefined step: When I don't press it 3 times"));
  CHECK(has(report.output,
            R"(WHEN("I don't press it {int} times", (int, number), (const char*, doc_string)) {)"));
  CHECK(has(report.output, R"(THEN("the modes are", (const char*, mode_name), (long long, level)) {)"));
  write_file("steps.c", report.output.substr(report.output.find("#include")));
  must_run(
      Words{"gcc", "-g", "-Wall", "-Wextra", "-Werror", "-I", installed_prefix() / "include", "steps.c"} +
      target_objects());
  CHECK(has(story_run({"lamp.feature", "--image", "a.out"}).output, "FAIL: this step is not written yet"));
}

TEST(story_run, runs_the_other_cases_of_an_undefined_step_and_never_passes) {
  const Scratch scratch;
  const Report report = run_scenarios(mixed_scenarios, {"--junit", "j.xml"});
  CHECK_EQ(report.verdicts(), "pass not-run skip");
  CHECK_EQ(report.status, 3);
  CHECK(has(file_text("j.xml"), "undefined step at lamp.feature:11: When I shake the lamp"));
  CHECK_EQ(run_scenarios(mixed_scenarios, {"--failed"}).verdicts(), "not-run skip");
  // The first shard has nothing else to run.
  CHECK_EQ(run_scenarios(mixed_scenarios, {"-t", "not coded", "--shard", "1/2"}).status, 4);

  // A pass does not outlive the code that gave it.
  run_scenarios(mixed_scenarios, {"--history", "h.db"});
  CHECK(has(dashboard(), "pass 1, fail 0, error 0, not-run 2"));
  write_story_for_hooks();
  story_run({"lamp.feature", "--history", "h.db", "--image",
             build_image("tests/story_fixtures", "hooked_steps", {})});
  CHECK(has(dashboard(), "pass 0, fail 0, error 0, not-run 3"));
}

TEST_WITH(story_run, runs_hooks_by_tag_and_takes_enums_by_name, (const char*, board), (const char*, flags)) {
  const std::string image = build_image("tests/story_fixtures", "hooked_steps", {board, flags});
  const Scratch scratch;
  const auto run_feature = [&](const std::string& text) {
    return story_run({write_file("h.feature", "Feature: H\n" + text), "--image", image});
  };
  const Report report = run_feature(R"(@battery
Scenario: fails
  When I choose idle
  Then the choice is 0x5
  And the choice is 0x4
@battery @old
Scenario: old
  When I choose Low power
  Then the choice is 0x9
@battery @leaking
Scenario: leaks
  Then the choice is 0x9
Scenario: plain
  When I choose 9600
  Then the choice is 0x1
  When I force MODE_IDLE
  Then the choice is 0x4
  When I force low-power
  Then the choice is 0x9
)");
  CHECK_EQ(report.verdicts(), "fail pass fail pass");
  CHECK_EQ(report["H: fails"].output, "setup battery new check discharge unplug teardown\n");
  CHECK_EQ(report["H: old"].output, "setup battery check discharge unplug teardown\n");
  CHECK_EQ(report["H: leaks"].output, "setup battery new discharge unplug teardown\n");
  CHECK_EQ(report["H: plain"].output, "setup check check check teardown\n");
  CHECK(has(squeeze(report.output), "step 2 of 3: story.the_choice_is_hex(0x5)"));
  CHECK(has(squeeze(report.output), "step hook: story.before_leaking"));
  CHECK(has(run_feature("Scenario: s\n When I force turbo\n").output, "'turbo' is not a value of enum Mode"));
  CHECK(has(run_feature("@batery\nScenario: s\n When I choose idle\n").output,
            "error: the hook is for @battery, and a story has @batery"));
}
CASE(story_run, runs_hooks_by_tag_and_takes_enums_by_name, "pc", "");
CASE(story_run, runs_hooks_by_tag_and_takes_enums_by_name, "qemu-m0", "-Os -flto");

TEST(story_run, refuses_a_hook_that_no_case_would_run) {
  const std::string image = build_image("tests/story_fixtures", "hooked_steps", {});
  const Scratch scratch;
  const auto with_tags = [&](const std::string& tags) {
    const std::string text = "Feature: H\n" + tags + "\nScenario: s\n When I choose idle\n";
    return call_manx({"story", "run", write_file("h.feature", text), "--image", image});
  };
  const Outcome renamed = with_tags("@battery @dripping");
  CHECK_EQ(renamed.status, 2);
  CHECK(has(renamed.output, "hooks.c:14: error: the hook is for @leaking, which no story has"));
  CHECK(has(with_tags("@battery @old @leaking").output, "hooks.c:13: error: the hook's tags fit no case"));
  write_file("old/h.feature", "Feature: H\n@battery @leaking\nScenario: s\n When I choose idle\n");
  CHECK_EQ(with_tags("@battery").status, 2);
  write_story_for_hooks();
  CHECK_EQ(with_tags("@battery").status, 0);
}

TEST(story_run, tells_of_a_scenario_that_another_kept_from_running) {
  const std::string image = build_image("tests/story_fixtures", "hooked_steps", {});
  const Scratch scratch;
  write_story_for_hooks();
  write_file("s/pay.feature", "@must\nFeature: Pay\nScenario: pays\n When I choose idle\n");
  write_file("s/other.feature", "@must\nFeature: Other\nScenario: other\n When I choose idle\n");
  const auto after = [&](const std::string& tour, const char* flow = "tour -> pay") {
    write_file("s/tour.feature", "@could\nFeature: Tour\n" + tour);
    write_file("s/e.dot", fmt::format("digraph {{ {} }}", flow));
    return story_run({"s", "--image", image, "--priority", "high"});
  };
  const std::string passing = "Scenario: passes\n When I choose idle\n";
  const std::string skipping = "Scenario: skips\n When I give up\n";
  const char* message = "pay.feature:3: error: the scenario 'pays' was not tested";
  for (const std::string& tour :
       {skipping, "@manual\n" + passing, "@must\n" + skipping, "@must @manual\n" + passing}) {
    const Report report = after(tour);
    CHECK_EQ(report.status, 3);
    CHECK(has(report.output, message));
  }
  CHECK_EQ(after(skipping, "pay -> tour").status, 0);
  CHECK_EQ(after("@alone\n" + skipping + passing).status, 0);
  // With no filter, it is enough that one path reaches it.
  after(skipping + passing);
  CHECK_EQ(story_run({"s", "--image", image}).status, 0);
  after(skipping);
  CHECK_EQ(story_run({"s", "--image", image}).status, 3);

  after(skipping + "Scenario: skips too\n When I give up\n");
  const auto output_with = [&](const Words& words) {
    return story_run(Words{"s", "--image", image} + words).output;
  };
  CHECK(has(output_with({"--shard", "1/2"}) + output_with({"--shard", "2/2"}), message));
  after("@slow\n" + passing);
  CHECK(has(output_with({"--tags", "not @slow"}), message));
  CHECK(has(output_with({"-t", "!@slow"}), message));
  // These do not ask for it.
  for (const Words& words : {Words{"--tags", "@slow"}, Words{"-t", "other"}, Words{"--story", "other"}})
    CHECK_EQ(story_run(Words{"s", "--image", image} + words).status, 0);
}

TEST(story_run, counts_an_operation_as_passing_only_if_the_check_after_it_passes) {
  const Scratch scratch;
  const auto failing_after = [](const std::string& steps) {
    run_scenarios("Scenario: s\n When I dim the lamp to 3 percent\n" + steps, {"--history", "h.db"});
    must_run({runner_program(), "story", "dashboard", "h.db", "--html", "d.html"});
    return file_text("d.html");
  };
  CHECK(has(failing_after(" Then the level of the lamp is 999\n"),
            "<dt>Failing</dt><dd>attribute lamp.level, concept lamp, operation lamp.dim</dd>"));
  const std::string checked = " Then the level of the lamp is 3\n";
  CHECK(has(failing_after(checked + " And the level of the lamp is 999\n"),
            "concept lamp, operation lamp.dim</dd>"));
  CHECK(has(failing_after(checked + " When I break the lamp\n"),
            "<dd>concept lamp, operation lamp.break</dd>"));
}

TEST(story_run, shows_no_earlier_pass_as_the_latest_after_a_run_that_was_refused) {
  const Scratch scratch;
  const std::string passing = "Scenario: s\n Then the level of the lamp is 7\n";
  run_scenarios(passing, {"--history", "h.db"});
  CHECK_EQ(run_scenarios(passing, {"--history", "h.db", "--story", "gone"}).status, 2);
  must_run({runner_program(), "story", "dashboard", "h.db", "--html", "a.html", "--testlink", "t.xml"});
  CHECK(has(file_text("t.xml"), "<result>b</result>"));
  must_run({runner_program(), "story", "docs", "lamp.feature", "--history", "h.db", "--html", "b.html"});
  for (const char* page : {"a.html", "b.html"}) {
    CHECK(has(file_text(page), R"(class="amber">Iteration 1)"));
    CHECK(has(file_text(page), "the latest run, 2, ended with exit code 2"));
  }
}

TEST(story_run, keeps_no_earlier_pass_for_a_case_that_was_skipped_or_not_reached) {
  const std::string image = build_image("tests/story_fixtures", "moody_steps", {});
  const Scratch scratch;
  write_file(
      "h.feature",
      "Feature: H\nScenario: a\n When I obey a\nScenario: b\n When I obey b\nScenario: c\n When I obey c\n");
  const Words words{"h.feature", "--image", image, "--history", "h.db"};
  const auto exported = [] {
    must_run({runner_program(), "story", "dashboard", "h.db", "--testlink", "t.xml"});
    return squeeze(must_run({"xmllint", "--xpath",
                             "concat(count(//result[.='p']), count(//result[.='f']), count(//result[.='b']))",
                             "t.xml"}))
        .substr(0, 3);
  };
  story_run(words);
  write_file("b.skips", "");
  story_run(words);
  CHECK_EQ(exported(), "200");
  std::filesystem::rename("b.skips", "b.fails");
  story_run(words + Words{"--fail-fast"});
  CHECK_EQ(exported(), "111");
  story_run(words);
  CHECK_EQ(exported(), "210");

  write_file("a.waits", "");
  Command killed(Words{runner_program(), "story", "run"} + words);
  wait_until([] { return std::filesystem::exists("waiting"); });
  killed.signal(SIGKILL);
  killed.wait();
  story_run(words + Words{"-t", "c"});
  CHECK_EQ(exported(), "111");
}

TEST(story_run, gives_an_epics_case_a_short_name_and_its_tags_and_blames_one_step) {
  const Scratch scratch;
  write_file("s/a.feature", "@REQ-101\nFeature: A\nScenario: a\n When I break the lamp\n");
  write_file("s/e.dot", "digraph { room -> a -> heater }");
  const auto write_story = [](const char* name, const char* text) {
    write_file(fmt::format("s/{}.feature", name),
               fmt::format("Feature: F\n@{}\nScenario: s\n {}\n", name, text));
  };
  write_story("room", "Then the level of the lamp is 7");
  write_story("heater", "When I dim the lamp to 3 percent");
  const Words words{"s", "--image", lamp_steps(), "--history", "h.db"};
  const Report report = story_run(words);
  const std::string name = report.names();
  CHECK_EQ(name.size(), std::string("e-123456").size());
  CHECK(has(squeeze(report.output), "path e: s > a > s"));
  CHECK(has(file_text("results.jsonl"), R"("tags":["room","REQ-101","heater"])"));
  CHECK_EQ(story_run(words + Words{"-t", name}).verdicts(), "fault");
  // The lamp was never dimmed, and its level was right.
  CHECK(has(dashboard(), "operations known 2, tested 1, passing 0"));
  must_run({runner_program(), "story", "dashboard", "h.db", "--html", "d.html"});
  CHECK(has(file_text("d.html"), "<dt>Failing</dt><dd>concept lamp, operation lamp.break</dd>"));

  // As in a history that names no step.
  must_run({"sqlite3", "h.db", "DROP TABLE story_failed_steps"});
  CHECK(has(dashboard(), "operations known 2, tested 2, passing 0"));
}

TEST(story_run, walks_a_person_through_the_cases_that_have_no_code) {
  const std::string image = lamp_steps();
  const Scratch scratch;
  CHECK_EQ(run_scenarios(mixed_scenarios, {"-t", "!not coded"}).verdicts(), "pass skip");
  CHECK_EQ(run_scenarios(mixed_scenarios, {"-t", "!not coded", "--no-skips"}).status, 3);

  Keyboard person({"env", "MANX_OPERATOR=bench 2", runner_program(), "story", "run", "lamp.feature",
                   "--image", image, "--manual", "--json", "results.jsonl", "--testlink", "results.xml",
                   "--testlink-prefix", "LMP"});
  person.answer("Then it is dark", "y\n");
  person.answer("Then it glows", "fail it flickers\n");
  person.answer("Did it work?", "error it is screwed down\n");
  const Report report = read_report("results.jsonl", person.finish());
  CHECK_EQ(report.verdicts(), "pass fail error");
  CHECK_EQ(report.status, 1);
  CHECK_EQ(report["Lamp: looked at"].failures.at(0).line, 9);
  const auto notes = [](const char* result) {
    return must_run(
        {"xmllint", "--xpath",
         fmt::format("string(/results/testcase[result='{}'][starts-with(@external_id,'LMP-')]/notes)",
                     result),
         "results.xml"});
  };
  CHECK(has(notes("p"), "pc: pass"));
  CHECK(has(notes("f"), "remark: it flickers\nanswered by bench 2"));
  CHECK(has(notes("b"), "it is screwed down"));

  CHECK_EQ(story_run({"lamp.feature", "--answers", write_file("answers", "pass\nyes\n")}).verdicts(),
           "pass not-run not-run");
}

TEST(story_run, keeps_verdicts_for_each_iteration, "@quick") {
  const Scratch scratch;
  run_scenarios(mixed_scenarios, {"--history", "h.db", "--iteration", "a", "-t", "coded"});
  CHECK(has(dashboard(),
            "iteration a size stories 1, cases 3 verdicts pass 1, fail 0, error 0, not-run 2 concepts "
            "known 1, tested 1, passing 1 relationships known 0, tested 0, passing 0 operations known 2, "
            "tested 0, passing 0"));
  story_run(
      {"lamp.feature", "--history", "h.db", "-t", "@manual", "--answers", write_file("answers", "y\ny\n")});
  CHECK(has(dashboard(), "pass 2, fail 0, error 0, not-run 1"));
  // A pass does not outlive the wording that it was given for.
  std::string reworded = mixed_scenarios;
  run_scenarios(reworded.replace(reworded.find("glows"), 5, "shines"), {"--history", "h.db", "-t", "coded"});
  CHECK(has(dashboard(), "pass 1, fail 0, error 0, not-run 2"));

  write_file("more/fan.feature", "Feature: Fan\nScenario: s\n Then the level of the lamp is 8\n");
  write_file("more/gone.feature", "Feature: Gone\n");
  const Words later{"--image", lamp_steps(), "--history", "h.db", "--iteration", "b"};
  story_run(Words{"lamp.feature", "more", "--tags", "not @manual", "-t", "!not coded"} + later);
  std::filesystem::remove("more/gone.feature");
  story_run(Words{"more/"} + later);
  CHECK(has(dashboard(),
            "iteration b size stories 2 (+1), cases 4 (+1) verdicts pass 1, fail 1 (+1), error 0, "
            "not-run 2 concepts known 1, tested 1, passing 0 (-1)"));
  const Words page{"story", "dashboard", "h.db", "--html", "d.html"};
  CHECK_EQ(call_manx(page).status, 0);
  CHECK(has(call_manx(page + Words{"--iteration", "c"}).output, "give one of a, b"));
  CHECK(has(file_text("d.html"), "give one of a, b"));
}

TEST(story_run, keeps_a_failure_on_the_target_in_spite_of_a_pass_by_hand) {
  const Scratch scratch;
  const std::string failing = "Scenario: s\n Then the level of the lamp is 8\n";
  const Words by_hand{"--history", "h.db", "--answers", write_file("answers", "pass\n")};
  CHECK_EQ(run_scenarios(failing, {"--history", "h.db"}).verdicts(), "fail");
  CHECK_EQ(story_run(Words{"lamp.feature"} + by_hand).verdicts(), "pass");
  CHECK(has(dashboard(), "pass 0, fail 1"));
  // The target can no longer run it, so that verdict would stay for ever.
  CHECK_EQ(run_scenarios("@manual\n" + failing, by_hand).verdicts(), "pass");
  CHECK(has(dashboard(), "pass 1, fail 0"));
}
