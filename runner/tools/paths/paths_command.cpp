// paths_command.cpp: `manx paths` reads the sources, runs the tests if there is an image, and gives its
// reports.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/outputs.hpp"
#include "cli/percent.hpp"
#include "cli/tool_reports.hpp"
#include "image/symbol_names.hpp"
#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "system/text_file.hpp"
#include "tools/clang/function_filter.hpp"
#include "tools/instrument/source_list.hpp"
#include "tools/paths/report/reports.hpp"
#include "tools/paths/source/image_reader.hpp"
#include "tools/paths/source/program_reader.hpp"

namespace manx::paths {
namespace {

struct PathsOptions {
  std::vector<std::string> sources;
  std::string build;
  std::string json;
  std::string plan;
  std::string skeleton;
  std::optional<double> required_percent;
  std::optional<double> required_mcdc_percent;
  bool is_verbose = false;
  bool has_written = false;
  clang::FunctionFilter filter;
  RunOptions run;
  std::string option_of_run;  // one that was given
};

void check_usage(const PathsOptions& options) {
  if (options.run.plan.images.empty() && !options.option_of_run.empty())
    throw InputError({}, options.option_of_run + " needs tests to run", "give --image");
}

// `others` are those of the folders' files that have no command.
Program read_sources(const std::set<std::string>& sources, const std::set<std::string>& others,
                     const CompileCommands& commands, const std::deque<instrument::BuiltImage>& images) {
  Program program = read_program(sources, commands, others);
  if (!images.empty()) {
    std::set<std::string> files = sources;
    files.insert(others.begin(), others.end());
    files.insert(program.files.begin(), program.files.end());
    for (const Function& function : program.functions) files.insert(function.file);
    add_from_images(program, files, images);
  }
  add_missing_files(program, others, commands);
  return program;
}

// Someone may have filled the tests in.
void refuse_to_replace_skeleton(const std::string& path, const std::string& text) {
  std::error_code missing;
  if (path.starts_with("/dev/") || !std::filesystem::is_regular_file(path, missing)) return;
  if (const std::string there = read_file(path); !there.empty() && there != text)
    throw InputError({path}, "the file is already there, and differs from this skeleton",
                     "choose another name, and copy across the tests that are new");
}

std::set<const CompileEntry*> linked_entries(const std::deque<instrument::BuiltImage>& images) {
  std::set<const CompileEntry*> entries;
  for (const instrument::BuiltImage& image : images) {
    for (const instrument::LinkedUnit& unit : image.units()) entries.insert(unit.entry);
  }
  return entries;
}

// A source may hold tests and fakes beside the code that they test.
bool is_test(const Function& function) {
  return function.calls.contains("c:@F@manx_fake_enter") || is_table_symbol(function.name);
}

// Only the count of their statements is wanted, so a test file that cannot be read stops nothing.
Program read_tests(const TestRun& run, const CompileCommands& commands) try {
  std::set<std::string> files;
  for (const RanTest& test : run.tests) files.insert(test.file);
  std::erase_if(files, [&](const std::string& file) { return !commands.has(file); });
  return read_program(files, commands);
} catch (const InputError& error) {
  warn({}, "the statements of the tests are not counted");
  notify(indent(error.what(), "  "));
  return {};
}

// Returns whether all is well.
bool pass_judgement(const TestPlan& plan, const PathsOptions& options) {
  std::string errors;
  for (const PathPlan& function : plan.functions) {
    for (const auto& [line, test] : function.refuted_marks) {
      errors +=
          diagnostic({shown_path(function.function->file), line}, "error",
                     fmt::format("the path is marked infeasible, but {} takes it", plan.tests[test].name),
                     "remove the mark") +
          '\n';
    }
  }
  const Totals totals = plan.totals();
  const auto falls_short = [](size_t part, size_t whole, double required) {
    return 100.0 * static_cast<double>(part) < required * static_cast<double>(whole);
  };
  if (const double required = options.required_percent.value_or(0);
      falls_short(totals.covered, totals.feasible(), required)) {
    errors += diagnostic({}, "error",
                         fmt::format("the tests take {}% of the independent paths, and {}% is required",
                                     totals.percent(), required),
                         "test the untried paths, or mark those that are infeasible") +
              '\n';
  }
  if (const double required = options.required_mcdc_percent.value_or(0);
      falls_short(totals.conditions_shown, totals.conditions_to_show(), required)) {
    errors +=
        diagnostic({}, "error",
                   fmt::format("the tests show the effect of {}% of the conditions, and {}% is required",
                               totals.mcdc_percent(), required),
                   "add tests with the values that are missing") +
        '\n';
  }
  notify(errors);
  return errors.empty();
}

ExitCode analyse(PathsOptions& options) {
  check_usage(options);
  const instrument::SourceList given = instrument::list_sources(options.sources);
  const clang::CompileDatabase database =
      clang::load_compile_database(options.build, options.run.plan.images);
  std::deque<instrument::BuiltImage> images;
  for (const std::string& path : options.run.plan.images) images.emplace_back(path, database);
  const CompileCommands commands(database, linked_entries(images));
  std::set<std::string> sources;
  std::set<std::string> others;
  for (const std::string& file : given.files)
    (given.named.contains(file) || commands.has(file) ? sources : others).insert(file);
  options.run.extension.inputs.assign(given.files.begin(), given.files.end());
  options.run.extension.inputs.push_back(database.path);
  options.run.reports.others = {options.json, options.plan, options.skeleton};
  const Outputs outputs(options.run.reports.others, options.run.inputs());

  Program program = read_sources(sources, others, commands, images);
  std::erase_if(program.functions, is_test);
  std::vector<std::string_view> names;
  for (const UnreadCode& code : program.unread) names.push_back(code.function);
  std::vector<const Function*> chosen;
  for (const Function& function : program.functions) {
    names.push_back(function.name);
    sources.insert(function.file);
    if (options.filter.keeps(function.name)) chosen.push_back(&function);
  }
  options.filter.refuse_misspelt(names);
  std::erase_if(program.unread, [&](const UnreadCode& code) {
    return is_table_symbol(code.function) || !options.filter.keeps(code.function);
  });
  refuse_clashes(options.run.reports.others, {sources.begin(), sources.end()});

  std::optional<TestRun> run;
  if (!images.empty()) run = run_with_probes(images, chosen, options.run);
  const ExitCode status = run ? run->status : exit_passed;
  if (status == exit_interrupted) return status;
  const bool needs_tests = run && (!options.json.empty() || !options.plan.empty());
  const Program test_code = needs_tests ? read_tests(*run, commands) : Program();
  const TestPlan plan(program, chosen, std::move(run), test_code);
  std::string skeleton = options.skeleton.empty() ? "" : skeleton_text(plan, options.skeleton);
  Outputs::write(options.json, [&] { return json_text(plan); });
  Outputs::write(options.plan, [&] { return plan_page(plan); });
  options.has_written = true;
  outputs.say(terminal_text(plan, options.is_verbose));
  refuse_to_replace_skeleton(options.skeleton, skeleton);
  Outputs::write(options.skeleton, [&] { return std::move(skeleton); });
  if (was_interrupted()) return exit_interrupted;
  // A gate with nothing to hold must not pass.
  if (plan.functions.empty() && plan.unread.empty() &&
      (plan.classes.empty() || options.required_percent || options.required_mcdc_percent)) {
    warn({}, "the sources define no function", "name the code under test, and check the -D that turns it on");
    return status == exit_passed ? exit_nothing_ran : status;
  }
  return pass_judgement(plan, options) || status == exit_rig ? status : exit_failed;
}

// Those of `manx run` that choose the tests and say how to run them.
void add_options_of_run(Command& command, PathsOptions& options) {
  Command of_run;
  add_run_options(of_run, options.run);
  std::erase_if(of_run.options, [](const Option& option) {
    return !contains("-t,--test --list --table --timeout --isolate ", option.names + ' ');
  });
  add_launch_options(of_run, options.run.launch);
  for (Option& option : of_run.options) {
    option.take = [&options, take = option.take,
                   name = std::string(split(option.names, ",").back())](const std::string& text) {
      options.option_of_run = name;
      take(text);
    };
    command.options.push_back(option);
  }
}

Command paths_command() {
  const auto options = std::make_shared<PathsOptions>();
  Command command{
      "paths",
      "Show which independent paths the tests have not taken",
      "manx paths src/text.cpp --image build/text_tests --plan plan.html",
      {{"SOURCE...", "", "A C or C++ source, a header, or a folder of them",
        [options](const std::string& path) { options->sources.push_back(path); }},
       text_option("-p,--build", "DIR",
                   "The folder with compile_commands.json (the image's, this one, or build)", options->build),
       {"--image", "IMAGE", "Run the tests on a copy of this image that has probes; may be repeated",
        [options](const std::string& path) { options->run.plan.images.push_back(path); }},
       {"--require", "PERCENT", "Fail if the tests take less of the feasible paths than this",
        [options](const std::string& text) {
          options->required_percent = read_percent(text, "--require");
          options->option_of_run = "--require";
        }},
       {"--require-mcdc", "PERCENT", "Fail if the tests show the effect of less of the conditions than this",
        [options](const std::string& text) {
          options->required_mcdc_percent = read_percent(text, "--require-mcdc");
          options->option_of_run = "--require-mcdc";
        }},
       file_option("--json", "Write everything as JSON; for any file, - is standard output", options->json),
       file_option("--plan", "Write the test plan, as an HTML page that needs no other file", options->plan),
       {"--html", "FILE", "",
        [](const std::string& path) {
          throw InputError({}, "the page of this command is its test plan", "give --plan " + path);
        }},
       file_option("--skeleton", "Write the untried paths and the suggested cases as skipped tests",
                   options->skeleton),
       flag_option("-v,--verbose",
                   "Show every path and condition, the classes' members and the suggested cases",
                   options->is_verbose)},
      [options] { return analyse(*options); }};
  command.on_error = [options](const std::string& error, ExitCode code) {
    if (!options->has_written) fail_tool_reports(program_words(), error, code);
  };
  options->filter.add_options(command);
  add_options_of_run(command, *options);
  return command;
}

}  // namespace
}  // namespace manx::paths

std::vector<manx::Command> manx::tool_commands() { return {paths::paths_command()}; }
