// history_command.cpp: `manx history` says what fails and since when, what is flaky, and how a figure moved.
#include <memory>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/tool_reports.hpp"
#include "history/answer.hpp"
#include "history/format.hpp"
#include "history/location.hpp"

namespace manx {
namespace {

struct HistoryOptions : history::Inquiry {
  std::string file;
  std::string json;
};

ExitCode answer_from_history(HistoryOptions& options) {
  const std::string path = history::path_of_history(options.file);
  const Outputs outputs({options.json}, {path});
  options.wants_json = !options.json.empty();
  const history::Reply reply =
      history::answer(options, *history::open_history(path, history::Database::Access::read));
  Outputs::write(options.json, [&] { return reply.json; });
  outputs.say(reply.text.empty() ? "the history has no run yet\n" : reply.text);
  return reply.text.empty() ? exit_nothing_ran : exit_passed;
}

}  // namespace

Command history_command() {
  const auto options = std::make_shared<HistoryOptions>();
  const auto add_test = [options](const std::string& pattern) {
    pattern.starts_with('!') ? options->left_out.push_back(pattern.substr(1))
                             : options->tests.push_back(pattern);
  };
  Command command{
      "history",
      "Say since which commit a test fails, what is flaky, and how a measurement moved",
      "manx history history.db -t 'led.*'",
      {text_option("[FILE]", "", "A history, or a farm's folder of results (history.db, or farm-results)",
                   options->file),
       {"-t,--test", "PATTERN", "Only these tests or this @tag, with the course of their verdicts", add_test},
       text_option("--platform", "PATTERN", "Only on these platforms", options->platform),
       flag_option("--failing", "What fails now, and since which commit", options->failing),
       flag_option("--flaky", "What is flaky, with the evidence", options->flaky),
       text_option("--measurement", "PATTERN", "Each value of these measurements, with its limits",
                   options->measurement),
       count_option("--days", "Look N days back from the latest run (30; 365 for --measurement)", 1,
                    options->days),
       file_option("--json", "Write the answer as JSON; - is standard output", options->json)},
      [options] { return answer_from_history(*options); }};
  // An older answer may say that nothing fails.
  command.on_error = [](const std::string& error, ExitCode code) {
    fail_tool_reports(program_words(), error, code);
  };
  return command;
}

}  // namespace manx
