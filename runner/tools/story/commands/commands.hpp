// commands.hpp: the commands of `manx story`, and the options that they share.
#pragma once
#include <memory>

#include "cli/command.hpp"
#include "history/story_tables.hpp"
#include "tools/story/design/filter.hpp"
#include "tools/story/design/generator.hpp"

namespace manx::story {

Command cases_command();
Command run_command();
Command docs_command();
Command dashboard_command();

// Which stories to read, and how to make their cases.
struct StoryOptions {
  std::vector<std::string> paths;
  std::string keywords;
  bool cover = false;
  unsigned max_cases = usual_most_cases;

  [[nodiscard]] Design generate(const Backlog& backlog) const {
    return generate_cases(backlog, cover, max_cases);
  }
};

void add_story_options(Command& command, StoryOptions& stories);
void add_filter_options(Command& command, Filter& filter);
Option testlink_prefix_option(std::string& prefix);
Option iteration_option(std::string help, std::string& name);

// A history to read from, and its iterations up to one that may be named.
struct StoryHistory {
  // `given` may be a farm's folder, or empty for the file that `manx history` would read. Throws InputError.
  StoryHistory(const std::string& given, const std::string& last);

  std::unique_ptr<history::Database> database;
  history::StoryTables tables;
  std::vector<std::string> iterations;  // never empty
  std::string caveat;  // if the last of them is the latest, and its latest run may not have tested it all
  bool was_refused = false;  // that run, so that it could not withdraw the passes of its cases
};

}  // namespace manx::story
