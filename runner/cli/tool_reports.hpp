// tool_reports.hpp: finds the reports on a tool's command line, for when the tool cannot replace them itself.
//
// A tool that is missing or cannot be loaded has no parser to ask, so this goes by the words and by what the
// files hold. failed_reports.hpp sees to the reports that `manx run` also writes.
#pragma once
#include <string>
#include <vector>

#include "events/events.hpp"

namespace manx {

constexpr const char* default_farm_folder = "farm-results";

// Whether `words`, which follow the program's name, ask for any report.
bool asks_for_report(const std::vector<std::string>& words);

// Puts `error` in place of those that an earlier run left.
void fail_tool_reports(const std::vector<std::string>& words, const std::string& error, ExitCode code);

}  // namespace manx
