// failed_reports.hpp: keeps the reports of an earlier run from passing for those of one that gave none.
#pragma once
#include <functional>
#include <string>
#include <vector>

#include "cli/report_options.hpp"

namespace manx {

// Makes each report that is a file hold only `error`. One that is among `inputs` is left alone.
void write_failed_reports(const ReportOptions& reports, const std::vector<std::string>& inputs,
                          const std::string& error, ExitCode code);

// Before a run, in case it is killed: the reports that exist then say that it has not ended.
void withdraw_reports(const ReportOptions& reports, const std::vector<std::string>& inputs);

// Calls `write` if `path` is a file, or none yet, and no input. It never throws, but warns if an older file
// stays.
void replace_report(const std::string& path, const std::vector<std::string>& inputs,
                    const std::function<void()>& write);

}  // namespace manx
