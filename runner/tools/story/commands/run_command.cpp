// run_command.cpp: `manx story run` writes the cases as a test list, and hands that to `manx run`'s code.
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>

#include "cli/failed_reports.hpp"
#include "cli/outputs.hpp"
#include "cli/run.hpp"
#include "report/result_text.hpp"
#include "run/left_out.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "system/output_file.hpp"
#include "system/temporary_folder.hpp"
#include "tools/story/commands/blocked_scenarios.hpp"
#include "tools/story/commands/commands.hpp"
#include "tools/story/commands/verdict_keeper.hpp"
#include "tools/story/output/testlink.hpp"
#include "tools/story/steps/script.hpp"
#include "tools/story/steps/walk.hpp"
#include "verdict/verdict.hpp"

namespace manx::story {
namespace {

struct StoryRunOptions {
  StoryOptions stories;
  Filter filter;
  KeeperOptions keeper;
  std::string list;
  std::vector<std::string> filter_words;
  RunOptions run;
};

// A case that has lost a step might pass for that very reason.
void refuse_loss(Place place, std::string_view cause, std::string_view next) {
  throw InputError(place, cause, next);
}

// TestLink's format has no place for an error, but no verdict is better than an older run's.
void withdraw_testlink(const StoryRunOptions& options) {
  const std::string& path = options.keeper.testlink;
  if (is_plain_file(path))
    replace_report(path, options.run.inputs(),
                   [&] { write_whole_file(path, testlink_results(Iteration("", {}, {}), "")); });
}

class StoryRun {
 public:
  explicit StoryRun(StoryRunOptions& options)
      : options_(options),
        run_(options.run),
        backlog_(options.stories.paths, options.stories.keywords, refuse_loss),
        design_(options.stories.generate(backlog_)),
        chosen_(choose_cases(backlog_, design_.cases, options.filter)),
        script_(backlog_, chosen_, run_.plan.images, run_.manual || !run_.answers.empty()),
        blocked_(options.filter.priorities) {
    refuse_idle_hooks();
    for (const Case& test : design_.cases) by_name_[test.test_name()] = &test;
    for (const Story& story : backlog_.stories()) {
      for (const Unit& unit : story.units) {
        for (const std::string_view tag : unit.tags) {
          if (!tag_names_.contains(tag)) tag_names_.emplace(tag, printable(tag.substr(1)));
        }
      }
    }
  }

  ExitCode run() {
    RunExtension& extension = run_.extension;
    extension.inputs = backlog_.files();
    extension.record = FailureRecord::of_stories;
    extension.command = rerun_words();
    extension.selection = options_.filter_words;
    if (!run_.settings.host_checks.limits.file.empty()) {
      const std::set<const Case*> chosen(chosen_.begin(), chosen_.end());
      for (const Case& test : design_.cases) {
        if (!chosen.contains(&test)) extension.unselected.emplace_back(test.test_name());
      }
    }
    for (const Script::Undefined& undefined : script_.undefined())
      extension.unselected.emplace_back(undefined.test->test_name());
    extension.amend_job = [this](Job& job) {
      const auto found = by_name_.find(job.name());
      if (found == by_name_.end()) return;
      planned_.insert(found->second);
      number_steps(*found->second, job);
    };
    extension.before_start = [this](RunStart& start, EventStream& events) { prepare(start, events); };
    extension.after_images = [this](EventStream& events) {
      report_undefined(events);
      run_by_hand(events);
      for (const std::string& error : blocked_errors()) events.problem({std::nullopt, error});
    };
    run_.settings.amend = [this](Result& result) {
      tie_to_story(result);
      if (const auto found = by_name_.find(result.test); found != by_name_.end())
        blocked_.take(*found->second, result);
      return true;
    };
    run_.reports.others = {options_.list, options_.keeper.testlink};
    const Outputs checked(run_.reports.paths(), run_.inputs());
    const TemporaryFolder folder;
    const std::string list = folder.path() + "/stories.tests";
    Outputs::write(list, [&] { return script_.test_list(); });
    Outputs::write(options_.list, [&] { return "# Made by `manx story run`.\n" + script_.test_list(); });
    run_.plan.selection.sources = {{list, ""}};
    const ExitCode code = run_tests(run_);
    // It comes last, where it can be copied.
    notify(script_.undefined_text());
    return code;
  }

 private:
  void refuse_idle_hooks() const {
    NearbyTags nearby;
    bool has_looked = false;
    const auto tags_nearby = [&]() -> const NearbyTags& {
      if (std::exchange(has_looked, true)) return nearby;
      nearby = tags_of_nearby_stories(options_.stories.paths, backlog_.files());
      // A cover has every tag, but leaves out paths that combine them.
      if (!nearby && options_.stories.cover) nearby.emplace();
      return nearby;
    };
    for (const StepLibrary& library : script_.libraries())
      library.refuse_idle_hooks(design_.cases, tags_nearby);
  }

  [[nodiscard]] std::vector<std::string> blocked_errors() const {
    // A shard of `manx test` is given its cases as patterns.
    Filter of_all_shards = options_.filter;
    if (run_.part == RunOptions::Part::none ||
        std::erase_if(of_all_shards.patterns, [](const std::string& it) { return !it.starts_with('!'); }) ==
            0)
      return blocked_.errors(design_.cases, chosen_, of_all_shards);
    return blocked_.errors(design_.cases, choose_cases(backlog_, design_.cases, of_all_shards),
                           of_all_shards);
  }

  [[nodiscard]] std::vector<std::string> rerun_words() const {
    const StoryOptions& stories = options_.stories;
    std::vector<std::string> words{"story", "run"};
    words.insert(words.end(), stories.paths.begin(), stories.paths.end());
    if (!stories.keywords.empty()) words.insert(words.end(), {"--keywords", stories.keywords});
    if (stories.cover) words.emplace_back("--cover");
    if (stories.max_cases != usual_most_cases)
      words.insert(words.end(), {"--max-cases", std::to_string(stories.max_cases)});
    for (const std::string& image : run_.plan.images) words.insert(words.end(), {"--image", image});
    return words;
  }

  void prepare(RunStart& start, EventStream& events) {
    const size_t count = script_.by_hand().size();
    manual_image_ = start.images.size();
    // The cases that no image runs are all the first shard's.
    for (ImageInfo& image : start.images) {
      image.selected += script_.undefined().size();
      image.planned += run_.shard == 1 ? script_.undefined().size() : 0;
    }
    if (count != 0 || start.images.empty())
      start.images.push_back({"by hand", std::string(manual_platform), run_.shard == 1 ? count : 0, count});
    if (!run_.reports.json.empty()) name_left_out(start);
    if (options_.keeper.history.empty() && options_.keeper.testlink.empty()) return;
    auto keeper =
        std::make_unique<VerdictKeeper>(options_.keeper, options_.stories.paths, backlog_, design_.cases);
    for (const Script::Undefined& undefined : script_.undefined()) planned_.insert(undefined.test);
    keeper->expect(std::move(planned_));
    events.add(std::move(keeper));
  }

  // With --failed any case may be left out, and only its story knows its tags.
  void name_left_out(RunStart& start) const {
    const std::set<const Case*> chosen(chosen_.begin(), chosen_.end());
    for (const Case& test : design_.cases) {
      if (chosen.contains(&test) && !run_.only_failed) continue;
      Result result{.test = test.test_name()};
      place(test, result);
      for (size_t image = 0; image < std::max<size_t>(manual_image_, 1); ++image)
        start.images[image].provenance.left_out.push_back(left_out_test(result));
    }
  }

  void place(const Case& test, Result& result) const {
    result.suite = test.source->key;
    result.file = test.source->file;
    result.line = test.is_end_to_end ? 1 : test.parts[0]->line;
    for (const Unit* part : test.parts) {
      for (const std::string_view tag : part->tags) {
        const std::string_view name = tag_names_.at(tag);
        if (std::ranges::count(result.tags, name) == 0) result.tags.push_back(name);
      }
    }
  }

  // A step with a table is several calls, and a hook is a call but no step. Failures count as the story does.
  void number_steps(const Case& test, Job& job) const {
    const size_t count = test.step_count();
    if (count == job.steps.size()) return;
    const std::vector<size_t> numbers = script_.steps_of_calls(test);
    for (size_t call = 0; call < job.steps.size(); ++call)
      job.steps[call].position =
          numbers.at(call) == 0 ? "hook" : fmt::format("{} of {}", numbers[call], count);
  }

  void tie_to_story(Result& result) const {
    const auto found = by_name_.find(result.test);
    if (found == by_name_.end()) return;
    const Case& test = *found->second;
    place(test, result);
    result.steps = test.step_count();
    if (result.step != 0) result.step = script_.steps_of_calls(test).at(result.step - 1);
    if (result.failures.empty()) return;
    result.failures.front().message +=
        result.step != 0 ? story_rows(test, test.steps()[result.step - 1])
                         : fmt::format("\n    story     {}:{}{}", result.file, result.line, path_row(test));
  }

  void report_undefined(EventStream& events) const {
    for (size_t image = 0; run_.shard == 1 && image < manual_image_; ++image) {
      for (const auto& [test, step] : script_.undefined()) {
        Result result{.image = image, .test = test->test_name()};
        place(*test, result);
        mark_not_run(result,
                     printable(fmt::format("undefined step at {}:{}: {}", step.unit->story->file,
                                           step.sentence->line, on_one_line(step.sentence->whole()))));
        events.result(result);
      }
    }
  }

  void run_by_hand(EventStream& events) {
    if (run_.shard != 1) return;
    Operator* person = run_.settings.person;
    for (const Case* test : script_.by_hand()) {
      Result result{.image = manual_image_, .test = test->test_name()};
      place(*test, result);
      if (person == nullptr) {
        mark_skipped(result, "it needs a person: run with --manual or --answers");
        if (run_.settings.repetition.no_skips) forbid_skip(result);
      } else if (was_interrupted() || person->has_stopped()) {
        result.reason = was_interrupted() ? "the run was interrupted" : "the operator stopped the run";
      } else {
        walk_through(*test, *person, result);
      }
      blocked_.take(*test, result);
      events.result(result);
      if (person != nullptr) events.waiting("");
    }
  }

  StoryRunOptions& options_;
  RunOptions& run_;
  Backlog backlog_;
  Design design_;
  Cases chosen_;
  Script script_;
  BlockedScenarios blocked_;
  std::set<const Case*> planned_;
  std::unordered_map<std::string_view, const Case*> by_name_;
  std::unordered_map<std::string_view, std::string> tag_names_;  // as results have them
  size_t manual_image_ = 0;
};

ExitCode run_stories(StoryRunOptions& options) {
  withdraw_reports(options.run.reports, options.run.inputs());
  withdraw_testlink(options);
  options.keeper.history = options.run.reports.history;
  if (options.keeper.history.empty() && !options.keeper.iteration.empty())
    throw InputError({}, "--iteration has no history to record to", "add --history FILE");
  if (options.run.plan.images.empty() && !options.run.manual && options.run.answers.empty())
    throw InputError({}, "no image was given", "add --image IMAGE, or --manual to run every case by hand");
  return StoryRun(options).run();
}

}  // namespace

Command run_command() {
  const auto options = std::make_shared<StoryRunOptions>();
  Command command{"run",
                  "Run the cases on the target, or by hand",
                  "manx story run stories --image build/lamp_steps --junit results.xml",
                  {},
                  [options] { return run_stories(*options); }};
  add_story_options(command, options->stories);
  RunOptions& run = options->run;
  command.options.push_back({"--image", "IMAGE",
                             "A program that holds the steps; give it again for each platform",
                             [&run](const std::string& path) { run.plan.images.push_back(path); }});
  command.on_error = [options](const std::string& error, ExitCode code) {
    options->run.report_error(error, code);
    if (!options->run.reports.have_begun) withdraw_testlink(*options);
  };
  const size_t first_filter = command.options.size();
  add_filter_options(command, options->filter);
  for (Option& option : std::span(command.options).subspan(first_filter)) {
    option.take = [options, take = option.take,
                   name = std::string(long_name(option.names))](const std::string& text) {
      options->filter_words.insert(options->filter_words.end(), {name, text});
      take(text);
    };
  }
  KeeperOptions& keeper = options->keeper;
  command.add_options(
      "Reports",
      {iteration_option("The iteration that --history records to (the latest, or 1)", keeper.iteration),
       file_option("--testlink", "Write the verdicts for TestLink", keeper.testlink),
       testlink_prefix_option(keeper.testlink_prefix),
       file_option("--write-list", "Keep the test list, which 'manx run --list' takes", options->list)});

  // Those of `manx run`, but for the ones that choose tests in another way.
  const std::set<std::string> others{"IMAGE...", "-t,--test", "--list", "--table", "--step", "--generate"};
  Command plain;
  add_run_options(plain, run);
  for (Option& option : plain.options) {
    if (option.heading == "Which tests") option.heading = "Which cases";
    if (option.names == "--timeout") option.help = "The limit for each step that sets none of its own (10s)";
    if (option.names == "--manual") option.help = "Walk a person through the cases that have no code";
    if (option.names == "--answers") option.help = "The same, with these answers, one for each Then";
    if (!others.contains(option.names)) command.options.push_back(option);
  }
  return command;
}

}  // namespace manx::story
