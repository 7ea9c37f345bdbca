// report_options.hpp: the options that choose reports, and the listeners that they make.
#pragma once
#include "cli/outputs.hpp"
#include "events/event_stream.hpp"
#include "history/recorder.hpp"
#include "report/rerun.hpp"

namespace manx {

struct ReportOptions {
  // Paths. "-" is standard output.
  std::string junit;
  std::string junit_gitlab;
  std::string json;
  std::string tap;
  std::string html;
  std::string history;
  std::vector<std::string> others;                         // which a tool writes beside the reports
  std::vector<std::string> merged_from;                    // the inputs of `manx report`
  std::function<std::vector<std::string>()> unmet_limits;  // of a shard, once it has ended
  std::vector<history::Scope> scopes;                      // by image, for the history

  std::string reporter = "terminal";
  std::string colour = "auto";
  bool no_annotations = false;
  bool verbose = false;
  bool replays = false;          // stored results, which the working folder's commit says nothing about
  bool shares_terminal = false;  // a person is being asked questions there, so it gets no progress line

  bool is_silent = false;  // another process shows the results

  bool have_begun = false;  // so they hold results, which an error must not replace

  [[nodiscard]] std::vector<std::string> paths() const;
};

void add_report_options(Command& command, ReportOptions& reports);

// Opens every file. Throws InputError if one cannot be written, or is among `inputs`.
void add_reports(EventStream& events, const ReportOptions& reports, std::vector<std::string> inputs,
                 Rerun rerun);

}  // namespace manx
