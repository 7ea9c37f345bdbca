// list_command.cpp: `manx list` prints a plan, and starts nothing.
#include <unistd.h>

#include "cli/plan_options.hpp"
#include "plan/arguments.hpp"
#include "support/output_file.hpp"

namespace manx {
namespace {

struct ListOptions {
  PlanOptions plan;
  bool steps = false;
};

ExitCode list_tests(const ListOptions& options) {
  std::deque<Image> images;
  std::vector<PlanSubject> subjects;
  for (const std::string& path : options.plan.images) subjects.push_back({&images.emplace_back(path), ""});

  std::string lines;
  if (options.steps) {
    for (const Image& image : images) {
      for (const Test& test : image.tests())
        lines += test.kind == TestKind::step ? signature(test) + '\n' : "";
    }
  } else {
    for (const Plan& plan : make_plans(subjects, options.plan.selection)) {
      for (const Job& job : plan) lines.append(job.name()) += '\n';
    }
  }
  if (!write_all(STDOUT_FILENO, lines)) throw RigError("cannot write the list: " + system_reason(), "");
  return exit_passed;
}

}  // namespace

Command list_command() {
  const auto options = std::make_shared<ListOptions>();
  Command command{"list",
                  "Print the tests of an image, without starting it",
                  "manx list led_tests.elf -t @slow",
                  {},
                  [options] { return list_tests(*options); }};
  add_plan_options(command, options->plan);
  command.options.push_back(
      flag_option("--steps", "Print the steps and their parameters instead", options->steps));
  return command;
}

}  // namespace manx
