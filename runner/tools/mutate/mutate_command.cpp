// mutate_command.cpp: `manx mutate` lists the mutants, checks that the tests pass, tries the mutants, and
// reports.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>

#include "cli/outputs.hpp"
#include "cli/percent.hpp"
#include "cli/project_run.hpp"
#include "cli/run_plan.hpp"
#include "cli/tool_reports.hpp"
#include "report/result_text.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/text_file.hpp"
#include "tools/clang/function_filter.hpp"
#include "tools/mutate/report/findings.hpp"
#include "tools/mutate/source/diff.hpp"
#include "tools/mutate/source/marks.hpp"

namespace manx::mutate {
namespace {

struct MutateOptions : ProjectRunOptions {
  std::vector<std::string> sources;
  std::string build;
  std::string diff;
  std::string json;
  std::string html;
  std::optional<double> required_percent;
  bool allows_hardware = false;
  bool is_verbose = false;
  clang::FunctionFilter filter;
  bool has_written = false;
};

void settle_images(MutateOptions& options) {
  std::vector<std::string>& images = options.run.plan.images;
  if (images.empty())
    throw InputError({}, "there are no tests to run", "give --image, with the image of the tests");
  find_project_images(options);
  for (size_t index = 0; index < images.size(); ++index) {
    const std::string& path = images[index];
    // Of an image's ARGS, those are dropped that would hide a failure, or judge what the switches cost.
    RunOptions& own = options.run.of_image(index);
    own.settings = {.timeout = own.settings.timeout,
                    .isolate = own.settings.isolate,
                    .host_checks = {.golden = own.settings.host_checks.golden}};
    own.settings.host_checks.golden->may_write = false;
    own.plan.selection.generated = 0;
    own.launch.no_flash = false;
    if (options.allows_hardware || !own.launch.board_for(Image(path)).is_hardware()) continue;
    throw InputError({path}, "it runs on hardware, whose outputs a mutant may drive in any way",
                     "disconnect whatever that could harm, and then give --allow-hardware");
  }
}

void keep_wanted(const MutateOptions& options, Survey& survey) {
  std::vector<std::string_view> names;
  for (const Mutant& mutant : survey.mutants) names.push_back(mutant.function);
  options.filter.refuse_misspelt(names);
  std::erase_if(survey.mutants, [&](const Mutant& mutant) { return !options.filter.keeps(mutant.function); });
  if (!options.diff.empty())
    keep_changed(parse_diff(read_file(options.diff), options.diff), options.diff, survey);
}

class Mutation {
 public:
  explicit Mutation(MutateOptions& options)
      : options_(options), database_(clang::load_compile_database(options.build, options.run.plan.images)) {
    for (const std::string& path : options.run.plan.images) built_.emplace_back(path, database_);
  }

  ExitCode run() {
    const instrument::SourceList sources = instrument::list_sources(options_.sources);
    std::vector<std::string> inputs = options_.run.inputs();
    inputs.insert(inputs.end(), sources.files.begin(), sources.files.end());
    inputs.push_back(database_.path);
    if (!options_.diff.empty()) inputs.push_back(options_.diff);
    const Outputs outputs({options_.json, options_.html}, std::move(inputs));

    survey_ = survey_sources(sources, built_, instrumenter_);
    if (was_interrupted()) return exit_interrupted;
    const std::vector<Mark> marks = read_marks(survey_);
    keep_wanted(options_, survey_);
    const ExitCode status = survey_.mutants.empty() ? exit_passed : try_mutants();
    std::string errors = apply_marks(marks, survey_);

    findings_.required_percent = options_.required_percent;
    Outputs::write(options_.json, [&] { return json_text(findings_); });
    Outputs::write(options_.html, [&] { return page_text(findings_); });
    options_.has_written = true;
    if (has_begun_ || status == exit_passed) outputs.say(terminal_text(findings_, options_.is_verbose));
    if (was_interrupted()) return exit_interrupted;
    if (status != exit_passed) return status;
    const Score score(survey_.mutants);
    if (score.is_below(options_.required_percent.value_or(0))) {
      errors += diagnostic({}, "error",
                           fmt::format("the mutation score is {}, and {}% is required", score.percent(),
                                       options_.required_percent.value_or(0)),
                           "add tests that fail for the mutants above, or mark those that are equivalent") +
                '\n';
    }
    notify(errors);
    if (!errors.empty()) return exit_failed;
    if (score.counted() != 0) return exit_passed;
    warn({}, options_.diff.empty() ? "there is nothing to mutate"
                                   : "the lines of the diff have nothing to mutate");
    return exit_nothing_ran;
  }

 private:
  // Returns the status that stops the command, if any.
  ExitCode check_originals(std::deque<TestedImage>& originals, std::vector<Subject>& subjects) {
    bool has_passed_any = false;
    for (TestedImage& original : originals) {
      Subject& subject = subjects.emplace_back(Subject{original, findings_.tests.size()});
      for (const Job& job : original.plan())
        findings_.tests.push_back({std::string(job.name()), std::string(job.test->file), job.test->line});
      std::vector<size_t> jobs(original.plan().size());
      std::iota(jobs.begin(), jobs.end(), 0);
      const Outcome outcome =
          original.run({.jobs = jobs, .time_limit = original.default_limit(), .stops_at_failure = false});
      if (was_interrupted()) return exit_interrupted;
      for (const Result& result : outcome.results) {
        subject.max_seconds = std::max(subject.max_seconds, result.seconds);
        has_passed_any |= result.verdict == Verdict::pass;
        if (blames_test(result.verdict)) notify(failure_text(result));
      }
      if (outcome.has_passed()) continue;
      if (outcome.kind != Outcome::Kind::failed && outcome.kind != Outcome::Kind::hung)
        throw RigError(fmt::format("cannot run {}: {}", original.image().path(), outcome.reason), "");
      return stop(exit_failed, "the tests fail on the unmutated code, so no mutant was tried",
                  "make them pass, or leave them out with -t '!NAME'");
    }
    return has_passed_any
               ? exit_passed
               : stop(exit_nothing_ran, "no test ran, so no mutant was tried", "check the choice of tests");
  }

  static ExitCode stop(ExitCode status, std::string_view cause, std::string_view next) {
    notify(diagnostic({}, "error", cause, next) + '\n');
    return status;
  }

  ExitCode stop_for(const UnreliableTest& test, const Mutant& latest) {
    for (Mutant& mutant : survey_.mutants) {
      if (!mutant.killed_by || findings_.tests[*mutant.killed_by].name != test.name) continue;
      mutant.fate = Fate::not_run;
      mutant.reason.clear();
      mutant.killed_by.reset();
    }
    return stop(
        exit_failed,
        fmt::format(
            "{} now fails on the unmutated code: {}\n  It is flaky, or a mutant has damaged a file or a "
            "device. The last mutant was at {}:{}",
            test.name, test.reason, shown_path(latest.file),
            survey_.files.at(latest.file).text.line_of(latest.range.begin)),
        "let the test set up all that it needs, or leave it out with -t '!NAME'");
  }

  ExitCode try_mutants() {
    const RunPlan plan(options_.run);
    KeptTarget target;
    std::deque<TestedImage> originals;
    for (size_t index = 0; index < plan.images.size(); ++index)
      originals.emplace_back(plan.images[index], plan.boards[index], plan.plans[index],
                             options_.run.of_image(index).settings, target);
    std::vector<Subject> subjects;
    if (const ExitCode status = check_originals(originals, subjects); status != exit_passed) return status;

    has_begun_ = true;
    Builder builder(survey_, built_, instrumenter_);
    Campaign campaign(survey_.mutants, std::move(subjects), builder);
    try {
      campaign.run();
    } catch (const UnreliableTest& test) {
      return stop_for(test, *campaign.latest());
    } catch (const RigError& error) {
      notify(std::string(error.what()) + '\n');
      return exit_rig;
    }
    findings_.costs = campaign.costs();
    return exit_passed;
  }

  MutateOptions& options_;
  clang::CompileDatabase database_;
  std::deque<instrument::BuiltImage> built_;
  instrument::Instrumenter instrumenter_;
  Survey survey_;
  Findings findings_{survey_};
  bool has_begun_ = false;
};

// Those of `manx run` that choose the tests and say how to run them.
void add_options_of_run(Command& command, MutateOptions& options) {
  for (const Option& option : noted_run_options(options)) {
    if (contains(" -t,--test --list --table --timeout --isolate --golden ", ' ' + option.names + ' ') ||
        (option.heading == "The board" && option.names != "--no-flash"))
      command.options.push_back(option);
  }
}

Command mutate_command() {
  const auto options = std::make_shared<MutateOptions>();
  Command command{
      "mutate",
      "Show which small changes to the code no test notices",
      "manx mutate src/ring.c --image build/ring_tests --html mutants.html",
      {{"SOURCE...", "", "A C or C++ source, a header, or a folder of them",
        [options](const std::string& path) { options->sources.push_back(path); }},
       {"--image", "IMAGE", "An image of the tests, or a folder of them; may be repeated",
        [options](const std::string& path) { options->run.plan.images.push_back(path); }},
       text_option("-p,--build", "DIR",
                   "The folder with compile_commands.json (the image's, this one, or build)", options->build),
       text_option("--diff", "FILE", "Mutate only the lines that this unified diff adds", options->diff),
       {"--require", "PERCENT", "Fail if the tests detect less of the mutants than this",
        [options](const std::string& text) { options->required_percent = read_percent(text, "--require"); }},
       flag_option("--allow-hardware", "Run mutants on a real board, whose outputs they may drive wrongly",
                   options->allows_hardware),
       file_option("--json", "Write everything in Stryker's JSON schema; for any file, - is standard output",
                   options->json),
       file_option("--html", "Write a page with the sources and their mutants", options->html),
       flag_option("-v,--verbose", "Show every mutant, and the test that killed it", options->is_verbose)},
      [options] {
        settle_images(*options);
        handle_signals();
        return Mutation(*options).run();
      }};
  command.on_error = [options](const std::string& error, ExitCode code) {
    if (!options->has_written) fail_tool_reports(program_words(), error, code);
  };
  options->filter.add_options(command);
  add_options_of_run(command, *options);
  return command;
}

}  // namespace
}  // namespace manx::mutate

std::vector<manx::Command> manx::tool_commands() { return {mutate::mutate_command()}; }
