#include "cli/report_options.hpp"

#include <algorithm>
#include <filesystem>

#include "report/json_lines.hpp"
#include "report/junit.hpp"
#include "report/terminal.hpp"

namespace manx {
namespace {

bool is_same_file(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code missing;
  return fs::equivalent(a, b, missing) ||
         fs::weakly_canonical(fs::absolute(a), missing) == fs::weakly_canonical(fs::absolute(b), missing);
}

}  // namespace

void add_report_options(Command& command, ReportOptions& reports) {
  command.options.insert(command.options.end(),
                         {text_option("--junit", "FILE", "Write JUnit XML", reports.junit),
                          text_option("--json", "FILE", "Write JSON Lines as the run goes", reports.json),
                          flag_option("-v,--verbose", "Show every test, and its output", reports.verbose)});
}

void add_reports(EventStream& events, const ReportOptions& reports, std::vector<std::string> inputs,
                 Rerun rerun) {
  for (const std::string& path : {reports.junit, reports.json}) {
    if (path.empty() || path.starts_with("/dev/")) continue;
    if (std::ranges::any_of(inputs, [&](const std::string& other) { return is_same_file(path, other); })) {
      throw InputError({path}, "a report would overwrite a file that this command also uses",
                       "give the report a path of its own");
    }
    inputs.push_back(path);
  }
  if (!reports.junit.empty()) events.add(std::make_unique<JunitReport>(reports.junit));
  if (!reports.json.empty()) events.add(std::make_unique<JsonLinesReport>(reports.json));
  events.add(std::make_unique<TerminalReport>(reports.verbose, !reports.shares_terminal, std::move(rerun)));
}

}  // namespace manx
