// cases_command.cpp: `manx story cases` makes the cases, and lists or exports them.
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/outputs.hpp"
#include "support/text.hpp"
#include "tools/story/commands/commands.hpp"
#include "tools/story/output/case_files.hpp"

namespace manx::story {
namespace {

struct CasesOptions {
  StoryOptions stories;
  Filter filter;
  std::string json;
  std::string html;
  std::string xlsx;
  std::string testlink;
};

std::string summary_of(const Backlog& backlog, const Design& design, size_t chosen) {
  return fmt::format("{}, {}: {}, {}, {}, {}{}", count_of_stories(backlog.stories().size()),
                     count_of(backlog.epics().size(), "epic"), count_of(design.path_count, "path"),
                     count_of(design.unit_count, "unit case"), count_of(design.logical_count, "logical case"),
                     count_of(design.cases.size(), "physical case"),
                     chosen == design.cases.size() ? "" : fmt::format(", {} chosen", chosen));
}

std::string listing_of(const Cases& cases) {
  size_t width = 0;
  for (const Case* test : cases) width = std::max(width, test->id.size());
  std::string text;
  for (const Case* test : cases)
    text += fmt::format("{:<{}}  {:<6}  {}\n", test->id, width, name_of(test->priority), test->title);
  return text;
}

ExitCode make_cases(const CasesOptions& options) {
  const Backlog backlog(options.stories.paths, options.stories.keywords);
  const std::vector paths{options.html, options.json, options.xlsx, options.testlink};
  const Outputs outputs(paths, backlog.files());
  const Design design = options.stories.generate(backlog);
  const Cases cases = choose_cases(backlog, design.cases, options.filter);
  const std::string summary = summary_of(backlog, design, cases.size());
  Outputs::write(options.html, [&] { return cases_page(backlog, cases, summary); });
  if (!options.json.empty()) write_cases_json(options.json, cases);
  if (!options.xlsx.empty()) write_workbook(options.xlsx, cases);
  if (!options.testlink.empty()) write_testlink_cases(options.testlink, cases, design.cases);
  if (std::ranges::all_of(paths, &std::string::empty)) outputs.say(listing_of(cases));
  outputs.say(summary + '\n');
  return cases.empty() && !design.cases.empty() ? exit_nothing_ran : exit_passed;
}

}  // namespace

Command cases_command() {
  const auto options = std::make_shared<CasesOptions>();
  Command command{"cases",
                  "Make the test cases of stories and epics",
                  "manx story cases stories --priority high --html cases.html",
                  {},
                  [options] { return make_cases(*options); }};
  add_story_options(command, options->stories);
  add_filter_options(command, options->filter);
  command.add_options("Files",
                      {file_option("--json", "Write JSON", options->json),
                       file_option("--html", "Write a page with filters and links", options->html),
                       file_option("--xlsx", "Write an Excel workbook", options->xlsx),
                       file_option("--testlink", "Write a test suite for TestLink", options->testlink)});
  return command;
}

}  // namespace manx::story
