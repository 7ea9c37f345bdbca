// report_command.cpp: `manx report` merges stored runs, and plays them into the reports that `manx run` has.
#include "cli/report_options.hpp"
#include "launch/interruption.hpp"
#include "report/merge.hpp"

namespace manx {
namespace {

struct MergeOptions {
  std::vector<std::string> files;
  ReportOptions reports;
};

ExitCode report(const MergeOptions& options) {
  TextPool pool;
  std::vector<StoredRun> runs;
  for (const std::string& path : options.files) {
    for (StoredRun& run : read_stored_runs(path, pool)) runs.push_back(std::move(run));
  }
  const MergedRun merged = merge_runs(std::move(runs));

  handle_signals();
  EventStream events;
  add_reports(events, options.reports, options.files, Rerun());
  events.start(merged.start);
  for (const Result& result : merged.results) events.result(result);
  for (const Problem& problem : merged.problems) events.problem(problem);
  events.count_wire_bytes(merged.wire_bytes);
  return events.finish(merged.seconds, merged.was_interrupted, false);
}

}  // namespace

Command report_command() {
  const auto options = std::make_shared<MergeOptions>();
  Command command{"report",
                  "Merge stored runs or shards, and write any report from them",
                  "manx report shard*.jsonl --junit results.xml --html results.html",
                  {{"FILE...", "", "What manx run --json wrote",
                    [options](const std::string& path) { options->files.push_back(path); }}},
                  [options] { return report(*options); }};
  add_report_options(command, options->reports);
  return command;
}

}  // namespace manx
