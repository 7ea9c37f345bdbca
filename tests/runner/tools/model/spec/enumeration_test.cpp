#include "tools/model/spec/enumeration.hpp"

#include "tests/runner/tools/model/samples.hpp"
#include "tools/model/cases/case_list.hpp"
#include "tools/model/cases/cover.hpp"
#include "tools/model/cases/drawn.hpp"
#include "tools/model/markov/analysis.hpp"
#include "tools/model/spec/extension.hpp"
#include "tools/model/spec/usage.hpp"

namespace {

std::string findings_in(const std::string& text) {
  const Specification spec = parse_specification(text, "m.spec");
  const Enumeration enumeration = enumerate(spec);
  std::string lines;
  for (const Finding& finding :
       enumeration.findings.empty() ? remarks_on(spec, enumeration) : enumeration.findings)
    lines += fmt::format("{}: {}\n", finding.line, finding.text);
  return lines;
}

std::string extended(const std::string& text) {
  const Specification spec = parse_specification(text, "m.spec");
  return extend_enumeration(spec, enumerate(spec), text).bytes;
}

std::string cover_of(const std::string& text) {
  const Model model = derive_model(text, "m.spec", {});
  CaseList list(model, "", false);
  for (const Case& arcs : find_cover(model, {}).cases) list.add("c", arcs, 0);
  return tests::squeeze(list.finish(""));
}

const std::string illegal_rows = "A     | illegal |       | D1\nT     | illegal |       | D1";
const std::string with_help =
    alarm_spec +
    std::string(
        "requirement R4: Help.\nresponse box\ndeleted help [R4]: about \"a/b\" / box + beep; ok / null\n");

}  // namespace

TEST(enumeration, of_the_alarm_has_3_states_9_rows_and_7_arcs) {
  const Specification spec = parse_specification(alarm_spec, "m.spec");
  CHECK_EQ(findings_in(alarm_spec), "");
  CHECK_EQ(enumerate(spec).states.size(), 3);
  CHECK_EQ(spec.rows.size(), 9);
  const Model model = derive_model(alarm_spec, "m.spec", {});
  CHECK_EQ(model.arcs.size(), 7);
  CHECK_EQ(model.arcs.back().response.value_or(""), "alarm");
  CHECK_NEAR(analyze(model, Chances::none).expected_length, 4, 1e-12);
}

TEST_WITH(enumeration, names, (const char*, part), (const char*, replacement), (const char*, finding)) {
  CHECK(has(findings_in(edited(alarm_spec, part, replacement)), finding));
}
CASE(enumeration, names, "P T   | null    | P     | R1", "", "11: the row 'P T' is missing");
CASE(enumeration, names, "P T   | null ", "P T | ?", "16: the row 'P T' is not decided");
CASE(enumeration, names, "P A A |", "P A T |", "19: the row 'P A T' conflicts with the one on line 18");
CASE(enumeration, names, "P A A |", "T T | null | P | R1\nP A A |",
     "18: the row 'T T' extends 'T', which is illegal");
CASE(enumeration, names, "| alarm   | P A", "| alarm | P T", "to 'P T', which is itself equivalent to 'P'");
CASE(enumeration, names, "| ready   | new", "| ready | P",
     "11: the row 'P' is equivalent to 'P', which is itself");
CASE(enumeration, names, "A     | illegal |  ", "A | null | P A",
     "12: the row 'A' is equivalent to 'P A', which is longer");
CASE(enumeration, names, "| illegal |  ", "| illegal | P", "12: the row 'A' is illegal, so");
CASE(enumeration, names, "| P     | R1", "| P |", "16: the row 'P T' traces to no requirement");
CASE(enumeration, names, "stimulus P", "requirement R2: x\nstimulus P",
     "4: nothing traces to the requirement R2");
CASE(enumeration, names, "| beep ", "| bep ", "15: no response 'bep' is declared: did you mean 'beep'?");
CASE(enumeration, names, "| alarm   | P A", "| alarm | new", "19: the row 'P A T T' is missing");
CASE(enumeration, names, "A     | illegal |  ",
     "A P | ready | P | D1\nA A | null | A | D1\nA T | illegal | | D1\nA | null | new",
     "no later response tells 'A' from 'empty'");

CASE(enumeration, names, "P A A |", "P * | illegal | | D1\nP A A |", "18: no row remains for * to stand for");
CASE(enumeration, names, "stimulus T", "stimulus T [R9]", "6: no requirement 'R9' is declared");
CASE(enumeration, names, "stimulus T", "stimulus T [R1]", "7: ready traces to no requirement");

TEST(enumeration, a_star_stands_for_the_remaining_rows_of_its_state) {
  const auto fingerprint = [](const std::string& text) {
    return fingerprint_of(derive_model(text, "m.spec", {}));
  };
  for (const char* line : {"* | illegal | | D1", "empty* | Illegal | | D1"}) {
    const std::string text = edited(edited(alarm_spec, illegal_rows, line), "P A A | null", "P A * | null");
    CHECK_EQ(findings_in(text), "");
    CHECK_EQ(fingerprint(text), fingerprint(alarm_spec));
    CHECK_EQ(extended(text), text);
  }
  CHECK_EQ(
      findings_in(edited(alarm_spec, illegal_rows, "* | illegal\nA | illegal | | D1\nA * | illegal | | D1")),
      "12: the row 'T' traces to no requirement\n14: the row 'A P' extends 'A', which is illegal\n");
  // A stimulus that is added later must not vanish under the stars.
  CHECK_EQ(
      findings_in(
          "specification: s\nderived D\nstimulus a\nstimulus b\na | null | empty | D\n* | illegal | | D"),
      "4: b is illegal in every state\n");
}

TEST(enumeration, cases_are_tagged_with_the_requirements_of_rows_stimuli_and_responses) {
  CHECK(has(cover_of(alarm_spec), "scenario \"c\" @R1 alarm.P"));
  const std::string text = edited(edited(alarm_spec, "stimulus T", "stimulus T [S-1, S2]: a [b]"),
                                  "response beep", "response beep[S3]") +
                           "requirement S-1\nrequirement S2\nderived S3\n";
  CHECK(has(cover_of(text), "scenario \"c\" @R1 @S-1 @S2 @S3 alarm.P"));
  CHECK_EQ(parse_specification(text, "m.spec").stimuli[2].text, "a [b]");
}

TEST(enumeration, a_deleted_sequence_needs_no_rows_and_is_still_tested) {
  CHECK_EQ(findings_in(with_help), "");
  CHECK_EQ(derive_model(with_help, "m.spec", {}).arcs.size(), 7 + 3);
  const std::string text = with_help + "possible help: P\nweight help: 3\n";
  const Model model = derive_model(text, "m.spec", {});
  REQUIRE_EQ(model.arcs.size(), 7 + 1);
  CHECK_EQ(model.describe(model.arcs[4]), "[P] \"help\" [P]");
  CHECK_NEAR(analyze(model, Chances::none).probabilities[4], 0.5, 1e-12);
  CHECK(has(cover_of(text), "alarm.about \"a/b\" \"box+beep\" alarm.ok null"));
  CHECK(has(cover_of(text), "@R1 @R4"));
  CHECK(has(findings_in(with_help + "possible help: P; P T"),
            "23: help is possible after 'P T', which is itself"));
  CHECK(has(findings_in(edited(with_help, " [R4]", "")), "22: help traces to no requirement"));
}

TEST(enumeration, state_variables_must_tell_the_states_apart) {
  const std::string text = alarm_spec + std::string(
                                            "variable on: y n\nvariable armed: y n\nstate empty: on=n\n"
                                            "state P: on=y armed=n\nstate P A: on=y armed=y\n");
  CHECK_EQ(findings_in(text), "");
  CHECK_EQ(findings_in(edited(text, "armed=n", "armed=*")),
           "24: the state variables do not tell 'P A' from 'P' on line 23\n");
  CHECK(has(findings_in(edited(text, "on=n", "armed=y")), "do not tell 'P A' from 'empty'"));
  CHECK(has(findings_in(edited(text, "state P:", "state P T:")), "11: 'P' has no state variables"));
}

TEST(enumeration, grows_shortest_first_and_keeps_the_rest) {
  const std::string head = "specification: s\nstimulus a\nstimulus bb # two\nresponse r";
  const std::string first = extended(head);
  CHECK_EQ(first,
           head + "\n\n# sequence | response | equivalent to | traces to\na  | ? | ? | ?\nbb | ? | ? | ?\n");
  const std::string half = edited(first, "a  | ? | ?", "a | r | new") + "# last\n";
  CHECK_EQ(extended(half), half);
  const std::string second = extended(edited(half, "bb | ? | ?", "bb | illegal |"));
  CHECK(second.ends_with("bb | illegal | | ?\n\na a  | ? | ? | ?\na bb | ? | ? | ?\n# last\n"));
  CHECK(has(extended(second + "stimulus c\n"), "bb | illegal | | ?\nc | ? | ? | ?\n\na a "));
}

TEST(enumeration, says_where_a_use_ends) {
  const auto length = [](const std::string& more) {
    return analyze(derive_model(alarm_spec + more, "m.spec", {}), Chances::none).expected_length;
  };
  CHECK_NEAR(length("weight P: 2"), 3, 1e-12);
  CHECK_NEAR(length("length: 20"), 20, 1e-9);
  CHECK_NEAR(length("end P A T"), 13, 1e-9);
}

TEST_WITH(enumeration, reads_or_refuses, (const char*, lines), (const char*, error)) {
  CHECK(has(error_of([&] { findings_in(alarm_spec + std::string(lines)); }), error));
}
CASE(enumeration, reads_or_refuses, "reported off: \"#1\" # why\ninstance T: trip\t3", "nothing was thrown");
CASE(enumeration, reads_or_refuses, "weight P: 2\nweight P: 3",
     "21: error: an earlier line gives this weight");
CASE(enumeration, reads_or_refuses, "length: 2.5", "20: error: the length is not a whole number");
CASE(enumeration, reads_or_refuses, "instance T: say \"a; b", "20: error: a quote is never closed");
CASE(enumeration, reads_or_refuses, "P * | null | new | R1",
     "20: error: the rows that * stands for cannot be new");
CASE(enumeration, reads_or_refuses, "P * | illegal\nP * | illegal",
     "21: error: line 20 already gives the remaining rows");
CASE(enumeration, reads_or_refuses, "deleted d [R1]: a / beep; b", "20: error: the step 'b' has no response");
CASE(enumeration, reads_or_refuses, "deleted d [R1]: T / beep",
     "20: error: T is also declared as a stimulus");

TEST(enumeration, survives_damage) {
  const std::string text =
      with_help + std::string(
                      "possible help: P; empty\nP * | null | P | R1\nvariable v: x y z\nstate empty: "
                      "v=x\nstate P: v=y\nstate P A: v=z\n"
                      "instance T: a \"b;\"; c\nreported off: \"o\"\nend: P P\nweight A: 2\n");
  check_damaged_copies(text, [](const std::string& copy) {
    extended(copy);
    derive_model(copy, "m.spec", {});
  });
}
