// failed_reports.hpp: keeps the reports of an earlier run from passing for those of one that gave none.
#pragma once
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/report_options.hpp"

namespace manx {

// Makes each report that is a file hold only `error`. One that is among `inputs` is left alone.
void write_failed_reports(const ReportOptions& reports, const std::vector<std::string>& inputs,
                          const std::string& error, ExitCode code);

// For a command line that was not understood, or whose tool is missing. The reports that its `words` seem to
// name get `error`, if they exist. Those that `known` accepts as options are left to their command.
void fail_reports_named_in(const std::vector<std::string>& words,
                           const std::function<bool(std::string_view)>& known, const std::string& error,
                           ExitCode code);

// Before a run, in case it is killed: the reports that exist then say that it has not ended.
void withdraw_reports(const ReportOptions& reports, const std::vector<std::string>& inputs);

// Calls `write` if `path` is a file, or none yet, and no input. It never throws, but warns if an older file
// stays.
void replace_report(const std::string& path, const std::vector<std::string>& inputs,
                    const std::function<void()>& write);

}  // namespace manx
