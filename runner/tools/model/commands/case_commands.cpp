// case_commands.cpp: cover, conform, random and likely, which each write a test list.
#include <fmt/format.h>

#include <memory>

#include "cli/outputs.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "tools/model/cases/case_list.hpp"
#include "tools/model/cases/cover.hpp"
#include "tools/model/cases/drawn.hpp"
#include "tools/model/cases/likely.hpp"
#include "tools/model/commands/commands.hpp"
#include "tools/model/commands/model_choice.hpp"
#include "tools/model/conform/conformance.hpp"
#include "tools/model/spec/usage.hpp"

namespace manx::model {
namespace {

struct CaseOptions {
  ModelChoice model;
  std::string out = standard_output;
  std::string suite;
  bool with_states = false;
  std::vector<std::string> arcs;
  unsigned count = 0;
  unsigned extra_states = 0;
  bool allows_unproved = false;
  std::optional<uint64_t> seed;
};

struct Made {
  std::string summary;
  std::string errors;
};

using MakeCases = Made (*)(const Model&, const CaseOptions&, CaseList&);

Model load_usage_model(const ModelChoice& choice) { return choice.load(); }

Model load_machine(const ModelChoice& choice) {
  const Specification spec = read_specification(choice.path);
  return machine_of(spec, finished_enumeration(spec));
}

Command list_command(Command command, const std::shared_ptr<CaseOptions>& options,
                     Model (*load)(const ModelChoice&), MakeCases make) {
  command.options.insert(
      command.options.end(),
      {file_option("-o,--out", "The test list (standard output)", options->out, FileKind::test_list),
       text_option("--suite", "NAME", "The suite of the steps (the model's name)", options->suite),
       flag_option("--states", "After each arc, run the step named as its state", options->with_states)});
  command.action = [options, load, make] {
    const Model model = load(options->model);
    const Outputs outputs({options->out}, model.files());
    CaseList list(model, options->suite, options->with_states);
    const Made made = make(model, *options, list);
    const std::string summary = made.errors + made.summary + '\n';
    Outputs::write(options->out, [&] { return list.finish(summary); });
    outputs.say(summary);
    return !made.errors.empty() ? exit_failed : list.is_empty() ? exit_nothing_ran : exit_passed;
  };
  return command;
}

Command case_command(Command command, const std::shared_ptr<CaseOptions>& options, MakeCases make) {
  return options->model.added_to(list_command(std::move(command), options, load_usage_model, make));
}

std::string cases_and_steps(const Size& size) {
  return fmt::format("{}, {}", count_of(size.cases, "case"), count_of(size.steps, "step"));
}

std::string proof_of(const Model& model, const Cover& cover) {
  if (size_of(cover.cases) == cover.lower_bound)
    return model.may_end_anywhere ? "proved the shortest with the fewest cases" : "proved the shortest";
  return fmt::format(
      "not proved the shortest, since {}; the lower bound is {}",
      cover.has_guards_in_way ? "guards rule out the shortest walk" : "the chosen arcs are scattered",
      model.may_end_anywhere ? cases_and_steps(cover.lower_bound)
                             : count_of(cover.lower_bound.steps, "step"));
}

Made make_cover(const Model& model, const CaseOptions& options, CaseList& list) {
  const Cover cover = find_cover(model, options.arcs);
  for (size_t number = 1; number <= cover.cases.size(); ++number)
    list.add(fmt::format("cover {} of {}", number, cover.cases.size()), cover.cases[number - 1], number);
  Made made{fmt::format("{}, {} covered: {}", cases_and_steps(size_of(cover.cases)),
                        count_of(cover.arc_count, "arc"), proof_of(model, cover))};
  for (const Index missed : cover.missed) {
    const Arc& arc = model.arcs[missed];
    made.errors +=
        diagnostic(arc.place, "error",
                   model.describe(arc) + " is not covered: the guards let no case that was found through it",
                   "") +
        '\n';
  }
  return made;
}

Made make_conform(const Model& model, const CaseOptions& options, CaseList& list) {
  const Conformance suite = conformance_suite(model, options.extra_states);
  // A step skips where the firmware holds its stimulus to be illegal, and in this suite all are legal.
  list.forbid_skips();
  for (size_t number = 1; number <= suite.cases.size(); ++number)
    list.add(fmt::format("conform {} of {}", number, suite.cases.size()), suite.cases[number - 1], number);
  Made made{fmt::format("{}: {}", cases_and_steps(size_of(suite.cases)),
                        suite.unproved ? "finds any one wrong response or target, but is not proved complete"
                                       : "complete up to " + count_of(options.extra_states, "extra state"))};
  if (suite.relies_on_illegal_rows)
    made.summary += "\nThis assumes that the firmware ignores or refuses a stimulus where it is illegal.";
  if (!suite.unproved || options.allows_unproved) return made;
  made.errors =
      diagnostic({options.model.path}, "error",
                 fmt::format("the suite is not proved complete, since no response tells '{}' from '{}'",
                             abridge(model.states[suite.unproved->first].name),
                             abridge(model.states[suite.unproved->second].name)),
                 "give more of their illegal rows a response, or add --allow-unproved") +
      '\n';
  return made;
}

Made make_random(const Model& model, const CaseOptions& options, CaseList& list) {
  const uint64_t seed = options.seed ? *options.seed : std::random_device()() % 1'000'000;
  DrawnName name{0, options.count, seed, fingerprint_of(model), options.with_states};
  Walker walker(model.chain);
  Size size{options.count};
  for (Progress progress(name.count); ++name.number <= name.count;
       progress.show(name.number, "cases drawn")) {
    const Case arcs = draw_case(walker, seed, name.number);
    check_step_count(size.steps += arcs.size(), "ask for fewer cases, and use more seeds");
    list.add(name.text(), arcs, stir(seed, name.number));
  }
  return {fmt::format("{}, drawn with --seed {}{}", cases_and_steps(size), seed, length_remark(model))};
}

Made make_likely(const Model& model, const CaseOptions& options, CaseList& list) {
  const std::vector<LikelyCase> cases = likeliest_cases(model, options.count);
  Size size;
  double share = 0;
  for (const LikelyCase& likely : cases) {
    ++size.cases;
    list.add(fmt::format("likely {} of {}", size.cases, cases.size()), likely.arcs, size.cases,
             fmt::format("probability {:.6g}", likely.probability));
    size.steps += likely.arcs.size();
    share += likely.probability;
  }
  return {fmt::format("{}, {:.4g}% of all uses{}", cases_and_steps(size), share * 100, length_remark(model))};
}

}  // namespace

Command cover_command() {
  const auto options = std::make_shared<CaseOptions>();
  return case_command(
      {"cover",
       "Write the shortest set of cases that takes every arc",
       "manx model cover lamp.tml -o cover.tests",
       {{"--arc", "PATTERN", "Only this stimulus, STATE/STIMULUS, id or requirement; may be repeated",
         [options](const std::string& pattern) { options->arcs.push_back(pattern); }}}},
      options, make_cover);
}

Command conform_command() {
  const auto options = std::make_shared<CaseOptions>();
  return list_command({"conform",
                       "Write cases that check the state that each row of a specification reaches",
                       "manx model conform alarm.spec -o conform.tests --extra-states 1",
                       {text_option("SPEC", "", "The specification", options->model.path),
                        {"--extra-states", "N", "How many hidden states of the firmware to allow for (0)",
                         [options](const std::string& text) {
                           options->extra_states =
                               static_cast<unsigned>(read_number(text, "--extra-states", 0, 20));
                         }},
                        flag_option("--allow-unproved", "Succeed even if the suite is not proved complete",
                                    options->allows_unproved)}},
                      options, load_machine, make_conform);
}

Command random_command() {
  const auto options = std::make_shared<CaseOptions>(CaseOptions{.count = 100});
  return case_command({"random",
                       "Write cases drawn at random from a usage model",
                       "manx model random lamp.tml -n 300 --seed 1 -o random.tests",
                       {count_option("-n,--count", "How many cases (100)", 1, options->count),
                        {"--seed", "N", "The same seed gives the same cases (a new one)",
                         [options](const std::string& text) {
                           options->seed = read_number(text, "--seed", 0, UINT64_MAX);
                         }}}},
                      options, make_random);
}

Command likely_command() {
  const auto options = std::make_shared<CaseOptions>(CaseOptions{.count = 10});
  return case_command({"likely",
                       "Write the most likely cases of a usage model",
                       "manx model likely lamp.tml -n 10 -o likely.tests",
                       {count_option("-n,--count", "How many cases (10)", 1, options->count)}},
                      options, make_likely);
}

}  // namespace manx::model
