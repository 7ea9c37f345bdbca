#include "cli/report_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/history_reader.hpp"
#include "frameworks/unity/unity_lines.hpp"
#include "history/recorder.hpp"
#include "report/annotations.hpp"
#include "report/html.hpp"
#include "report/json_lines.hpp"
#include "report/junit.hpp"
#include "report/tap.hpp"
#include "report/terminal.hpp"
#include "report/trace_page.hpp"
#include "support/ci_log.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/output_file.hpp"

namespace manx {
namespace {

// `choices` are parted by "|".
Option choice_option(const std::string& names, const std::string& choices, std::string help,
                     std::string& choice) {
  const auto take = [names, choices, &choice](const std::string& given) {
    const std::vector<std::string_view> known = split(choices, "|");
    if (std::ranges::count(known, given) == 0) {
      throw InputError({}, fmt::format("{} cannot be '{}'", split(names, ",")[0], abridge(given)),
                       fmt::format("give one of {}", fmt::join(known, ", ")));
    }
    choice = given;
  };
  return {names, "NAME", std::move(help), take};
}

}  // namespace

std::vector<std::string> ReportOptions::paths() const {
  std::vector all{junit, junit_gitlab, tap, html, json, history};
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

void add_report_options(Command& command, ReportOptions& reports) {
  reports.replays = command.name == "report";
  command.add_options(
      "Reports",
      {file_option("--junit", "Write JUnit XML; for any report, - is standard output", reports.junit),
       file_option("--junit-gitlab", "Write JUnit XML with each case's file and line", reports.junit_gitlab),
       file_option("--json", "Write JSON Lines as the run goes", reports.json, FileKind::results),
       file_option("--tap", "Write TAP", reports.tap),
       file_option("--html", "Write a page that needs no other file", reports.html),
       file_option("--history", "Add the run to this SQLite file, for manx history", reports.history),
       choice_option("--reporter", "terminal|unity", "What is printed: terminal or unity (terminal)",
                     reports.reporter),
       choice_option("--color,--colour", "auto|always|never",
                     "When to use colour: auto, always or never (auto)", reports.colour),
       flag_option("--no-annotations", "Under GitHub Actions, do not annotate failures",
                   reports.no_annotations),
       flag_option("-v,--verbose", "Show every test, and its output", reports.verbose)});
}

void add_reports(EventStream& events, const ReportOptions& reports, std::vector<std::string> inputs,
                 Rerun rerun) {
  const std::vector<std::string> paths = reports.paths();
  refuse_clashes(paths, std::move(inputs));
  if (reports.history == standard_output)
    throw InputError({}, "a history cannot go to standard output", "give --history a file");
  if (!reports.history.empty()) {
    // Opening it makes it, so it must not be left behind by another's bad path.
    for (const std::string& path : paths) {
      if (!path.empty() && path != reports.history) refuse_unwritable(path);
    }
    events.add(history::make_history_report(reports.history, !reports.replays, reports.scopes));
  }
  using Form = JunitReport::Form;
  if (!reports.junit.empty()) events.add(std::make_unique<JunitReport>(reports.junit, Form::jenkins));
  if (!reports.junit_gitlab.empty())
    events.add(std::make_unique<JunitReport>(reports.junit_gitlab, Form::gitlab));
  if (!reports.tap.empty()) events.add(std::make_unique<TapReport>(reports.tap));
  // The history's listener comes before the page's, so it has finished by then.
  const auto read_history = [path = reports.history](const RunStart& start) {
    return read_page_history(path, start);
  };
  if (!reports.html.empty() && reports.trace == nullptr)
    events.add(std::make_unique<HtmlReport>(reports.html, read_history));
  if (!reports.html.empty() && reports.trace != nullptr)
    events.add(std::make_unique<TracePage>(reports.html, *reports.trace, read_history));
  // Last of the files: opening it empties it, and it must record another's failure.
  if (!reports.json.empty())
    events.add(make_json_lines_report(reports.json, reports.merged_from, reports.unmet_limits));
  if (reports.is_silent) return;

  const int descriptor = std::ranges::count(paths, standard_output) != 0 ? stderr_fd : stdout_fd;
  if (is_under_github() && !reports.no_annotations)
    events.add(std::make_unique<AnnotationsReport>(descriptor));
  if (reports.reporter == "unity") return events.add(std::make_unique<UnityLinesReport>(Console(descriptor)));
  TerminalReport::Style style{reports.verbose, !reports.shares_terminal};
  if (reports.colour != "auto") style.colour = reports.colour == "always";
  events.add(std::make_unique<TerminalReport>(Console(descriptor), style, std::move(rerun)));
}

}  // namespace manx
