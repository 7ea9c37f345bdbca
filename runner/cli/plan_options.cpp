#include "cli/plan_options.hpp"

namespace manx {

void add_plan_options(Command& command, PlanOptions& plan) {
  Selection& selection = plan.selection;
  command.options.push_back({"IMAGE...", "", "A program that manx_add_tests built, or a folder of them",
                             [&](const std::string& path) { plan.images.push_back(path); }});
  command.add_options(
      "Which tests",
      {{"-t,--test", "PATTERN", "Keep only a name, a glob or an @tag; !PATTERN leaves out",
        [&](const std::string& text) { selection.patterns.push_back(text); }},
       {"--list", "FILE", "Take the entries of a test list",
        [&](const std::string& file) { selection.sources.push_back({file, ""}); }},
       {"--table", "TEST=FILE", "Take a test once for each row of a CSV file", [&](const std::string& text) {
          const auto [test, file] = split_pair(text, '=', "--table", "led.set=rows.csv");
          selection.sources.push_back({file, test});
        }}});
}

}  // namespace manx
