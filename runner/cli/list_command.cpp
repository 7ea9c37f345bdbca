// list_command.cpp: `manx list` prints a plan. It starts nothing but an image with a dispatcher.
#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/ctest.hpp"
#include "cli/run_options.hpp"
#include "generate/generation.hpp"
#include "host_checks/limit_audit.hpp"
#include "plan/arguments.hpp"
#include "plan/order.hpp"
#include "project/image_list.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"

namespace manx {
namespace {

struct ListOptions {
  RunOptions run;
  std::vector<std::string> given_for_run;
  bool steps = false;
  bool for_ctest = false;
};

// Every run gets a process or an emulator to itself, but there is only one of a real board.
std::string lock_for(const Image& image, const LaunchOptions& launch) try {
  const Board board = find_board(image, launch.board, launch.port);
  if (!board.is_hardware()) return "";
  return "manx-" + board.name + (launch.port.empty() ? "" : ";manx-" + launch.port);
} catch (const InputError&) {
  // The tests are still listed, and each will fail with this error.
  return "";
}

std::vector<std::string> platform_of(const Image& image, const LaunchOptions& launch) try {
  return {find_board(image, launch.board, launch.port).name};
} catch (const InputError&) {
  return {};
}

std::string steps_of(const Image& image) {
  std::string lines;
  for (const Test& test : image.tests()) lines += test.kind == TestKind::step ? signature(test) + '\n' : "";
  return lines;
}

bool leaves_out_steps(const RunOptions& options, const Image& image) {
  return std::ranges::count(options.plan.selection.sources, "", &PlanSource::test) == 0 &&
         !steps_of(image).empty();
}

ExitCode print_list(const std::string& lines, std::string_view noun) {
  if (!lines.empty()) return print_output(lines);
  notify(fmt::format("there is no {} to list\n", noun));
  return exit_nothing_ran;
}

ExitCode list_tests(const ListOptions& options) {
  if (!options.for_ctest && !options.given_for_run.empty()) {
    throw InputError({}, fmt::format("{} is an option of 'manx run'", options.given_for_run.front()),
                     "leave it out, or see 'manx list --help'");
  }
  std::deque<Image> images;
  std::vector<PlanSubject> subjects;
  for (const std::string& path : find_images(options.run.plan.images).images) {
    images.emplace_back(path);
    const auto board = [&] {
      handle_signals();
      return options.run.launch.board_for(images.back());
    };
    list_dispatched_tests(images.back(), board, true);
    subjects.push_back({&images.back(), ""});
  }

  std::string lines;
  if (options.steps) {
    for (const Image& image : images) lines += steps_of(image);
    return print_list(lines, "step");
  }
  LimitAudit audit(options.run.settings.host_checks.limits);
  std::vector<Plan> plans =
      make_plans(subjects, options.run.plan.selection, [&](const PlanSubject& subject, const Plan& plan) {
        if (options.for_ctest)
          audit.add_image(*subject.image, platform_of(*subject.image, options.run.launch), plan);
      });
  for (size_t index = 0; index < plans.size(); ++index) {
    if (options.for_ctest) {
      if (const unsigned count = options.run.plan.selection.generated)
        add_generated_cases(plans[index], images[index], count, 0);
      keep_shard(plans[index], options.run.shard, options.run.shard_count);
      lines += ctest_script(plans[index], lock_for(images[index], options.run.launch),
                            [&](const Job& job) { return audit.needs_run_of(images[index], job); });
      if (!plans[index].empty() && leaves_out_steps(options.run, images[index]))
        lines += ctest_of_steps(options.run.settings.repetition.no_skips);
    } else {
      for (const Job& job : plans[index]) lines.append(job.name()) += '\n';
    }
  }
  // CTest is told of an empty list by a test that fails.
  return options.for_ctest ? print_output(lines) : print_list(lines, "test");
}

// CTest lists with the very arguments that it will run with.
void add_hidden_run_options(Command& command, ListOptions& options) {
  Command run;
  add_run_options(run, options.run);
  for (const Option& option : run.options) {
    if (std::ranges::count(command.options, option.names, &Option::names) != 0) continue;
    command.options.push_back({option.names, option.value, "", [option, &options](const std::string& text) {
                                 options.given_for_run.push_back(option.names);
                                 option.take(text);
                               }});
  }
}

}  // namespace

Command list_command() {
  const auto options = std::make_shared<ListOptions>();
  Command command{"list",
                  "Print the tests of an image, without starting it",
                  "manx list led_tests.elf -t @slow",
                  {},
                  [options] { return list_tests(*options); }};
  add_plan_options(command, options->run.plan);
  command.options.push_back(
      flag_option("--steps", "Print the steps and their parameters instead", options->steps));
  // Only an image with a dispatcher is started, so these stay out of the help.
  Command launching;
  add_launch_options(launching, options->run.launch);
  for (const Option& option : launching.options)
    command.options.push_back({option.names, option.value, "", option.take});
  command.options.push_back(flag_option("--for-ctest", "", options->for_ctest));
  add_hidden_run_options(command, *options);
  return command;
}

}  // namespace manx
