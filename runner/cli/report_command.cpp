// report_command.cpp: `manx report` merges stored runs, and plays them into the reports that `manx run` has.
#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <utility>

#include "cli/commands.hpp"
#include "cli/failed_reports.hpp"
#include "cli/report_options.hpp"
#include "history/recorder.hpp"
#include "report/merge.hpp"
#include "report/trace_tables.hpp"
#include "support/json_depth.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

struct Extent {
  std::set<std::pair<std::string, std::string>> images;  // by path and board
  bool is_shard = false;
  size_t attempts = 0;
};

Extent extent_of(const std::string& path) {
  Extent extent;
  TextPool pool;
  for (const StoredRun& run : read_stored_runs(path, pool)) {
    for (const ImageInfo& image : run.start.images) extent.images.emplace(image.path, image.board);
    extent.is_shard |= run.start.shard_count > 1;
    for (const Result& result : run.results) extent.attempts += result.attempts;
  }
  return extent;
}

// For a file that does not say what it was merged from: each input is a part of it, or they add up to it.
bool looks_merged_from(const std::string& path, const std::vector<std::string>& inputs) {
  if (inputs.size() < 2 || !std::ranges::all_of(inputs, is_plain_file)) return false;
  const Extent whole = extent_of(path);
  bool are_parts = true;
  size_t attempts = 0;
  for (const std::string& input : inputs) {
    const Extent part = extent_of(input);
    if (whole.is_shard || !std::ranges::includes(whole.images, part.images)) return false;
    are_parts &= part.is_shard || part.images != whole.images;
    attempts += part.attempts;
  }
  return are_parts || attempts == whole.attempts;
}

// A run's own results cannot be made again, so a file that says it holds them is never replaced. Where inputs
// follow the option, as in `--json *.jsonl`, the file must also be a merge of them.
void refuse_to_replace_results(ReportOptions& reports) {
  if (kind_of_file(reports.json) != FileKind::results) return;
  const std::string path = std::exchange(reports.json, "");
  std::string line;
  std::getline(std::ifstream(path), line);
  refuse_deep_json(line, {path, 1});
  const auto start = nlohmann::json::parse(line, nullptr, false);
  const auto sources = start.find("merged_from");
  const auto is_source = [&](const std::string& file) {
    return std::find(sources->begin(), sources->end(), file) != sources->end();
  };
  const std::vector<std::string>& inputs = reports.merged_from;
  const std::string next = word_after("--json", path);
  // A shell sorts what a glob matches.
  const bool is_in_order = path < next || lower_case(path) < lower_case(next);
  const bool may_be_slip = inputs.empty() || (is_in_order && std::ranges::count(inputs, next) != 0);
  const bool names_sources = sources != start.end();
  if (may_be_slip &&
      !(names_sources ? std::ranges::any_of(inputs, is_source) : looks_merged_from(path, inputs)))
    throw forgotten_name("--json", path);
  if (names_sources ? sources->empty() : extent_of(path).is_shard)
    throw InputError({path}, "--json would overwrite the results of a run",
                     "choose another name, or remove it first");
  reports.json = path;
}

struct MergeOptions {
  ReportOptions reports;
  std::string requirements;
  std::string csv;
  std::vector<std::string> ignored_tags;

  [[nodiscard]] std::vector<std::string> inputs() const {
    std::vector<std::string> paths = reports.merged_from;
    if (!requirements.empty()) paths.push_back(requirements);
    return paths;
  }
};

void withdraw_csv(const MergeOptions& options, const std::string& error) {
  if (kind_of_file(options.csv) != FileKind::trace) return;
  replace_report(options.csv, options.inputs(),
                 [&] { write_whole_file(options.csv, failed_trace_csv(error)); });
}

void tell_of_error(MergeOptions& options, const std::string& error, ExitCode code) {
  ReportOptions& reports = options.reports;
  if (reports.have_begun) return;
  try {
    refuse_to_replace_results(reports);
  } catch (const InputError&) {
    reports.json.clear();
  }
  write_failed_reports(reports, options.inputs(), error, code);
  history::record_refusal(reports.history, {}, false, {}, error, code);
  withdraw_csv(options, error);
}

// As problems they reach every report, so that none is green while the exit code is not.
void tell_of_faults(const Trace& trace, EventStream& events) {
  const auto tell = [&](Place place, std::string_view cause, std::string_view next) {
    events.problem({.message = diagnostic(place, "error", cause, next), .fails_run = true});
  };
  if (!trace.has_faults()) return;
  for (const Trace::Item& item : trace.items()) {
    if (!is_verified(item.status))
      tell({trace.file(), item.requirement.line}, abridge(item.name()) + " is not verified: " + item.reason,
           "");
  }
  for (const Trace::StrayTag& tag : trace.stray_tags())
    tell({shown_path(tag.result->file), tag.result->line}, tag.cause, tag.next);
}

ExitCode report(MergeOptions& options) {
  ReportOptions& reports = options.reports;
  if (!options.csv.empty() && options.requirements.empty())
    throw InputError({}, "--csv writes a trace, which needs requirements", "add --requirements FILE");
  if (!options.ignored_tags.empty() && options.requirements.empty())
    throw InputError({}, "--ignore-tag is for a trace, which needs requirements", "add --requirements FILE");
  refuse_to_replace_results(reports);
  withdraw_reports(reports, options.inputs());
  withdraw_csv(options, "the command has not ended: it is under way, or was killed");
  std::vector<Requirement> requirements;
  if (!options.requirements.empty())
    requirements = parse_requirements(read_text_file(options.requirements), options.requirements);
  TextPool pool;
  std::vector<StoredRun> runs;
  for (const std::string& path : reports.merged_from) {
    for (StoredRun& run : read_stored_runs(path, pool)) runs.push_back(std::move(run));
  }
  const MergedRun merged = merge_runs(std::move(runs));
  std::optional<Trace> trace;
  if (!requirements.empty())
    reports.trace = &trace.emplace(std::move(requirements), printable(options.requirements), merged,
                                   options.ignored_tags);

  handle_signals();
  reports.others = {options.csv};
  const Outputs outputs(trace ? reports.paths() : std::vector<std::string>(), options.inputs());
  if (trace) Outputs::write(options.csv, [&] { return trace_csv(*trace); });
  EventStream events;
  add_reports(events, reports, options.inputs(), Rerun());
  reports.have_begun = true;
  events.start(merged.start);
  for (const Result& result : merged.results) events.result(result);
  for (const Problem& problem : merged.problems) events.problem(problem);
  if (trace) tell_of_faults(*trace, events);
  events.count_wire_bytes(merged.wire_bytes);
  const ExitCode code = events.finish(merged.seconds, merged.was_interrupted, false);
  if (trace) outputs.say(trace_text(*trace));
  return code;
}

}  // namespace

Command report_command() {
  const auto options = std::make_shared<MergeOptions>();
  Command command{"report",
                  "Merge stored runs or shards, and write any report from them",
                  "manx report shard*.jsonl --junit results.xml --html results.html",
                  {{"FILE...", "", "What manx run --json wrote",
                    [options](const std::string& path) { options->reports.merged_from.push_back(path); }}},
                  [options] { return report(*options); }};
  add_report_options(command, options->reports);
  const auto take_requirements = [options](const std::string& path) {
    if (path.empty() || !options->requirements.empty())
      throw InputError({}, "--requirements takes one file", "put all the requirements into one CSV file");
    options->requirements = path;
  };
  command.add_options("Requirements",
                      {{"--requirements", "FILE", "Trace the requirements in this CSV file to their tests",
                        take_requirements},
                       {"--ignore-tag", "PATTERN", "These tags look like IDs, but need name no requirement",
                        [options](const std::string& glob) { options->ignored_tags.push_back(glob); }},
                       file_option("--csv", "Write the trace as a table for a spreadsheet", options->csv)});
  command.on_error = [options](const std::string& error, ExitCode code) {
    tell_of_error(*options, error, code);
  };
  return command;
}

}  // namespace manx
