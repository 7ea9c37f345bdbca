// report_command.cpp: `manx report` merges stored runs, and plays them into the reports that `manx run` has.
#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "cli/commands.hpp"
#include "cli/failed_reports.hpp"
#include "cli/report_options.hpp"
#include "report/merge.hpp"
#include "support/json_depth.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"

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

void tell_of_error(ReportOptions& reports, const std::string& error, ExitCode code) {
  if (reports.have_begun) return;
  try {
    refuse_to_replace_results(reports);
  } catch (const InputError&) {
    reports.json.clear();
  }
  write_failed_reports(reports, reports.merged_from, error, code);
}

ExitCode report(ReportOptions& reports) {
  refuse_to_replace_results(reports);
  withdraw_reports(reports, reports.merged_from);
  TextPool pool;
  std::vector<StoredRun> runs;
  for (const std::string& path : reports.merged_from) {
    for (StoredRun& run : read_stored_runs(path, pool)) runs.push_back(std::move(run));
  }
  const MergedRun merged = merge_runs(std::move(runs));

  handle_signals();
  EventStream events;
  add_reports(events, reports, reports.merged_from, Rerun());
  reports.have_begun = true;
  events.start(merged.start);
  for (const Result& result : merged.results) events.result(result);
  for (const Problem& problem : merged.problems) events.problem(problem);
  events.count_wire_bytes(merged.wire_bytes);
  return events.finish(merged.seconds, merged.was_interrupted, false);
}

}  // namespace

Command report_command() {
  const auto options = std::make_shared<ReportOptions>();
  Command command{"report",
                  "Merge stored runs or shards, and write any report from them",
                  "manx report shard*.jsonl --junit results.xml --html results.html",
                  {{"FILE...", "", "What manx run --json wrote",
                    [options](const std::string& path) { options->merged_from.push_back(path); }}},
                  [options] { return report(*options); }};
  add_report_options(command, *options);
  command.on_error = [options](const std::string& error, ExitCode code) {
    tell_of_error(*options, error, code);
  };
  return command;
}

}  // namespace manx
