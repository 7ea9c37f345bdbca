// dashboard_command.cpp: `manx story dashboard` shows what a history holds of each iteration.
#include <memory>

#include "cli/failed_reports.hpp"
#include "cli/outputs.hpp"
#include "cli/tool_reports.hpp"
#include "system/notices.hpp"
#include "tools/story/commands/commands.hpp"
#include "tools/story/output/dashboard.hpp"
#include "tools/story/output/testlink.hpp"

namespace manx::story {
namespace {

struct DashboardOptions {
  std::string history;
  std::string iteration;
  std::string html;
  std::string testlink;
  std::string testlink_prefix;
};

ExitCode show_dashboard(const DashboardOptions& options) {
  StoryHistory history(options.history, options.iteration);
  const Outputs outputs({options.html, options.testlink}, {history.database->path()});
  std::vector<Iteration> iterations;
  for (Progress progress(history.iterations.size()); const std::string& name : history.iterations) {
    progress.show(iterations.size(), name);
    iterations.emplace_back(name, history.tables.sources(name), history.tables.verdicts(name));
  }
  Outputs::write(options.html, [&] { return dashboard_page(iterations, history.caveat); });
  Outputs::write(options.testlink, [&] {
    return testlink_results(iterations.back(), options.testlink_prefix,
                            history.was_refused ? history.caveat : "");
  });
  outputs.say(dashboard_text(iterations));
  return exit_passed;
}

}  // namespace

Command dashboard_command() {
  const auto options = std::make_shared<DashboardOptions>();
  Command command{
      "dashboard",
      "Show each iteration's stories, cases, verdicts and K-metrics",
      "manx story dashboard history.db --html dashboard.html",
      {text_option("[FILE]", "", "What --history wrote (history.db, or farm-results/history.db)",
                   options->history),
       iteration_option("The last iteration to show (the latest)", options->iteration),
       file_option("--html", "Write a page with charts", options->html),
       file_option("--testlink", "Write the last iteration's verdicts for TestLink", options->testlink),
       testlink_prefix_option(options->testlink_prefix)},
      [options] { return show_dashboard(*options); }};
  // Both files show verdicts, so older ones must not pass for today's.
  command.on_error = [options](const std::string& error, ExitCode code) {
    if (kind_of_file(options->html) == FileKind::page)
      write_failed_reports({.html = options->html}, {}, error, code);
    fail_tool_reports(program_words(), error, code);
  };
  return command;
}

}  // namespace manx::story
