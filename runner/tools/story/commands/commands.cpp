#include "tools/story/commands/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "history/format.hpp"
#include "history/location.hpp"
#include "history/questions.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"

namespace manx {

std::vector<Command> tool_commands() {
  return {{.name = "story",
           .summary = "Turn user stories into test cases, and run them",
           .example = "manx story run stories --image build/lamp_steps",
           .subcommands = {story::cases_command(), story::run_command(), story::docs_command(),
                           story::dashboard_command()}}};
}

namespace story {

void add_story_options(Command& command, StoryOptions& stories) {
  command.add_options(
      "",
      {{"PATH...", "", "A .feature file, an epic's .dot file, or a folder of them",
        [&](const std::string& path) { stories.paths.push_back(path); }},
       text_option("--keywords", "FILE", "Cucumber's gherkin-languages.json, for other languages",
                   stories.keywords),
       flag_option("--cover", "Make just enough cases to cover each edge, scenario and row", stories.cover),
       count_option("--max-cases", fmt::format("Refuse to make more than N cases ({})", usual_most_cases), 1,
                    stories.max_cases)});
}

void add_filter_options(Command& command, Filter& filter) {
  const auto take_priorities = [&](const std::string& text) {
    for (const std::string_view word : split(text, ", @")) {
      const std::optional<Priority> priority = priority_named(word);
      if (!priority)
        throw InputError({}, fmt::format("--priority cannot be '{}'", abridge(word)),
                         "give high, medium or low");
      filter.priorities.push_back(*priority);
    }
  };
  command.add_options(
      "Which cases",
      {{"--priority", "NAME", "Keep the cases of these priorities, such as high,medium", take_priorities},
       {"--story", "NAME", "Keep the cases that test this story or epic",
        [&](const std::string& name) { filter.stories.push_back(name); }},
       {"--tags", "EXPRESSION", "Keep the cases whose tags fit, such as '@lamp and not @slow'",
        [&](const std::string& text) { filter.tag_expressions.push_back(text); }},
       {"-t,--test", "PATTERN", "Keep only a title, an id, a glob or an @tag; !PATTERN leaves out",
        [&](const std::string& text) { filter.patterns.push_back(text); }}});
}

Option testlink_prefix_option(std::string& prefix) {
  prefix = "MANX";
  return text_option("--testlink-prefix", "NAME", "The TestLink project's prefix for case ids (MANX)",
                     prefix);
}

Option iteration_option(std::string help, std::string& name) {
  return {"--iteration", "NAME", std::move(help),
          [&name](const std::string& given) { name = printable(given); }};
}

StoryHistory::StoryHistory(const std::string& given, const std::string& last)
    : database(history::open_history(history::path_of_history(given), history::Database::Access::read)),
      tables(*database),
      iterations(tables.iterations()) {
  if (iterations.empty())
    throw InputError({database->path()}, "the history holds no iteration of stories",
                     "record one with 'manx story run --history FILE'");
  if (last.empty() || last == iterations.back()) {
    for (const history::Run& run : history::Questions(*database).latest_runs(1)) {
      caveat = run.caveat();
      was_refused = !caveat.empty() && !run.has_results;
    }
    if (!caveat.empty()) warn({database->path()}, caveat);
    return;
  }
  const auto found = std::ranges::find(iterations, last);
  if (found == iterations.end()) {
    throw InputError({database->path()}, fmt::format("the history has no iteration '{}'", abridge(last)),
                     fmt::format("give one of {}", fmt::join(iterations, ", ")));
  }
  iterations.erase(found + 1, iterations.end());
}

}  // namespace story
}  // namespace manx
