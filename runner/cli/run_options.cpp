#include "cli/run_options.hpp"

#include "cli/failed_reports.hpp"
#include "history/recorder.hpp"
#include "run/job_queue.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"

namespace manx {

void RunOptions::report_error(const std::string& error, ExitCode code) const {
  if (reports.have_begun) return;
  write_failed_reports(reports, inputs(), error, code);
  for (const std::string& path : histories())
    history::record_refusal(path, {.properties = properties}, false, plan.images, error, code);
}

std::vector<std::string> RunOptions::inputs() const {
  std::vector<std::string> files = plan.images;
  files.insert(files.end(), extension.inputs.begin(), extension.inputs.end());
  for (const PlanSource& source : plan.selection.sources) files.push_back(source.file);
  if (launch.board.ends_with(".toml")) files.push_back(launch.board);
  if (!settings.host_checks.limits.file.empty()) files.push_back(settings.host_checks.limits.file);
  if (!answers.empty()) files.push_back(answers);
  return files;
}

void add_run_options(Command& command, RunOptions& run) {
  add_plan_options(command, run.plan);
  Repetition& repetition = run.settings.repetition;
  HostCheckSettings& host_checks = run.settings.host_checks;
  const auto take_shard = [&](const std::string& text) {
    const auto [shard, count] = split_pair(text, '/', "--shard", "1/4");
    run.shard_count = static_cast<unsigned>(read_number(count, "the N of --shard", 1, 1'000'000));
    run.shard = static_cast<unsigned>(read_number(shard, "the K of --shard", 1, run.shard_count));
  };
  const auto take_limits = [&](const std::string& file) {
    if (!host_checks.limits.file.empty())
      throw InputError({}, "--limits is given twice", "put all the limits in one file");
    host_checks.limits = parse_limits(read_text_file(file), file);
  };
  command.add_options(
      "Which tests",
      {count_option("--generate", "Call each TEST_WITH with N boundary and random cases", 1,
                    run.plan.selection.generated),
       flag_option("--failed", "Keep only the tests that did not pass last time", run.only_failed),
       {"--failed-in-order", "", "Keep those, and the tests that ran before them",
        [&](const std::string& /*nothing*/) { run.only_failed = run.keeps_tests_before = true; }},
       {"--shard", "K/N", "Run the Kth of N equal parts", take_shard},
       flag_option("--manual", "Run the manual tests too, and ask their questions here", run.manual),
       text_option("--answers", "FILE", "Run the manual tests too, with these answers, one a line",
                   run.answers),
       flag_option("--step", "Give a prompt, and run tests and steps as they are typed", run.step)});
  command.add_options(
      "How they run",
      {{"--timeout", "TIME", "The limit for a test that sets none of its own (10s)",
        [&](const std::string& text) { run.settings.timeout = parse_duration(text, {}); }},
       flag_option("--fail-fast", "Stop at the first failure; the rest are not-run", run.fails_fast),
       flag_option("--isolate", "Restart the target before each test", run.settings.isolate),
       count_option("--repeat", "Run each test N times", 1, repetition.repeat),
       count_option("--retries", "Run a failed test up to N more times; a pass makes it flaky", 0,
                    repetition.retries),
       flag_option("--shuffle", "Run in a random order", run.shuffle),
       {"--seed", "N", "The same seed gives the same random run (a new one)",
        [&](const std::string& text) { run.seed = read_number(text, "--seed", 0, UINT64_MAX); }},
       count_option("-j,--jobs", "Run N targets at once (one for each core)", 1, run.jobs),
       flag_option("--parallel", "Spread each image's tests over several processes or emulators",
                   run.parallel),
       {"--spread", "LAYOUT", "Spread them just as the run did that printed this",
        [&](const std::string& text) {
          run.parallel = true;
          run.layouts = parse_layouts(text);
        }},
       flag_option("--no-skips", "Count a skipped test as not run, so that the run fails",
                   repetition.no_skips)});
  command.add_options(
      "What is measured",
      {{"--limits", "FILE", "Hold measurements to the limits in this file", take_limits},
       {"--stack", "", "Measure the peak stack of every test",
        [&](const std::string& /*nothing*/) { run.settings.hooks.insert("stack"); }},
       text_option("--golden", "DIR", "The folder of golden files (golden/ beside each test's source)",
                   host_checks.golden->folder),
       flag_option("--update-golden", "Write the golden files from what the tests send",
                   host_checks.golden->may_write),
       text_option("--coverage", "DIR", "Write gcov data there, from images built with COVERAGE",
                   run.coverage)});
  command.options.push_back(run.ctest.option());
  command.options.push_back(flag_option("--shared-limits", "", run.shares_limits));
  // It is the last word, so that it can undo the others.
  command.options.push_back({"--part", "NAME", "", [&](const std::string& name) {
                               run.part = name == "plan" ? RunOptions::Part::plan : RunOptions::Part::run;
                               if (name == "plan") run.reports = {.json = run.reports.json};
                               run.reports.is_silent = true;
                             }});
  add_report_options(command, run.reports);
  command.add_options(
      "Reports", {{"--property", "KEY=VALUE", "Put a fact into the reports", [&](const std::string& text) {
                     run.properties.push_back(split_pair(printable(text), '=', "--property", "serial=A17"));
                   }}});
  add_launch_options(command, run.launch);
}

}  // namespace manx
