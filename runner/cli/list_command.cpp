#include <unistd.h>

#include "cli/commands.hpp"
#include "plan/arguments.hpp"
#include "support/output_file.hpp"

namespace manx {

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

}  // namespace manx
