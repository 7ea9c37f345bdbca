// report_options.hpp: the options that choose reports, and the listeners that they make.
#pragma once
#include "cli/command.hpp"
#include "events/event_stream.hpp"
#include "report/rerun.hpp"

namespace manx {

struct ReportOptions {
  std::string junit;
  std::string json;
  bool verbose = false;
  bool shares_terminal = false;  // a person is being asked questions there, so it gets no progress line
};

void add_report_options(Command& command, ReportOptions& reports);

// Opens every file. Throws InputError if one cannot be written, or is among `inputs`.
void add_reports(EventStream& events, const ReportOptions& reports, std::vector<std::string> inputs,
                 Rerun rerun);

}  // namespace manx
