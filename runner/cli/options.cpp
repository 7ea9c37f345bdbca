#include "cli/options.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>
#include <random>
#include <thread>

#include "support/nearest.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

template <class Number>
Number read_number(std::string_view text, std::string_view option, Number least, Number most) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < least || number > most) {
    throw InputError({}, fmt::format("{} cannot be '{}'", option, abridge(text)),
                     fmt::format("give a whole number from {} to {}", least, most));
  }
  return number;
}

std::pair<std::string, std::string> split_pair(const std::string& text, char separator,
                                               std::string_view option, std::string_view example) {
  const size_t at = text.find(separator);
  if (at == 0 || at == std::string::npos) {
    throw InputError({}, fmt::format("{} cannot be '{}'", option, abridge(text)),
                     fmt::format("write it like {} {}", option, example));
  }
  return {text.substr(0, at), text.substr(at + 1)};
}

using Take = std::function<void(const std::string&)>;

// Takes one value each time it is given, in the order of the command line.
void add_value(CLI::App& command, const std::string& names, const std::string& value, const std::string& help,
               const Take& take) {
  const auto take_if_given = [=](const std::string& text) {
    if (text.empty())
      throw InputError({}, fmt::format("{} is empty", names), fmt::format("give it a {}", value));
    take(text);
  };
  command.add_option_function<std::string>(names, take_if_given, help)->type_name(value)->trigger_on_parse();
}

void add_count(CLI::App& command, const std::string& names, const std::string& help, unsigned& count,
               unsigned least) {
  add_value(command, names, "N", help,
            [=, &count](const std::string& text) { count = read_number(text, names, least, 1'000'000U); });
}

void add_plan_options(CLI::App& command, PlanOptions& plan) {
  command.add_option("IMAGE", plan.images, "A program that manx_add_tests built")->required()->type_name("");
  add_value(command, "-t,--test", "PATTERN", "Keep only a name, a glob or an @tag; !PATTERN leaves out",
            [&](const std::string& text) { plan.selection.patterns.push_back(text); });
  add_value(command, "--list", "FILE", "Run the entries of a test list", [&](const std::string& file) {
    plan.selection.sources.push_back({file, ""});
  });
  add_value(command, "--table", "TEST=FILE", "Run a test once for each row of a CSV file",
            [&](const std::string& text) {
              const auto [test, file] = split_pair(text, '=', "--table", "led.set=rows.csv");
              plan.selection.sources.push_back({file, test});
            });
  add_value(command, "--board", "NAME|FILE", "Launch as this board, and not as the image says",
            [&](const std::string& text) { plan.board = text; });
}

void add_run_options(CLI::App& command, RunOptions& run, bool& shuffle) {
  add_plan_options(command, run.plan);
  add_value(command, "--junit", "FILE", "Write JUnit XML",
            [&](const std::string& file) { run.junit = file; });
  add_value(command, "--json", "FILE", "Write JSON Lines as the run goes",
            [&](const std::string& file) { run.json = file; });
  add_value(command, "--timeout", "TIME", "The limit for a test with no timeout= of its own (10s)",
            [&](const std::string& text) { run.settings.timeout = parse_duration(text, {}); });
  command.add_flag("--isolate", run.settings.isolate, "Restart the target before each test");
  add_count(command, "--repeat", "Run each test N times", run.settings.repetition.repeat, 1);
  add_count(command, "--retries", "Run a failed test up to N more times; a pass makes it flaky",
            run.settings.repetition.retries, 0);
  command.add_flag("--shuffle", shuffle, "Run in a random order");
  add_value(
      command, "--seed", "N", "The seed of --shuffle, to get the same order again",
      [&](const std::string& text) { run.seed = read_number<uint64_t>(text, "--seed", 0, UINT64_MAX); });
  add_value(command, "--shard", "K/N", "Run the Kth of N equal parts", [&](const std::string& text) {
    const auto [shard, count] = split_pair(text, '/', "--shard", "1/4");
    run.shard_count = read_number(count, "the N of --shard", 1U, 1'000'000U);
    run.shard = read_number(shard, "the K of --shard", 1U, run.shard_count);
  });
  add_count(command, "-j,--jobs", "Run N images at once (one for each core)", run.jobs, 1);
  command.add_flag("--no-skips", run.settings.repetition.no_skips,
                   "Count a skipped test as not run, so that the run fails");
  add_value(command, "--property", "KEY=VALUE", "Put a fact into the reports", [&](const std::string& text) {
    run.properties.push_back(split_pair(printable(text), '=', "--property", "serial=A17"));
  });
  command.add_flag("-v,--verbose", run.verbose, "Show every test, and its output");
}

void refuse_extras(const CLI::App& app) {
  const std::vector<std::string> extras = app.remaining(true);
  if (extras.empty()) return;
  const CLI::App& command = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  Nearest nearest(extras[0].substr(0, extras[0].find('=')));
  for (const CLI::App* other : command.get_subcommands(nullptr)) nearest.consider(other->get_name());
  for (const CLI::Option* option : command.get_options()) {
    if (!option->get_lnames().empty()) nearest.consider("--" + option->get_lnames().front());
  }
  throw InputError({},
                   fmt::format("there is no {} '{}'", extras[0].starts_with('-') ? "option" : "command",
                               abridge(extras[0])),
                   nearest.advice(""));
}

}  // namespace

std::variant<ExitCode, ListOptions, RunOptions> parse_options(int count, const char* const* words) {
  CLI::App app("Manx runs unit tests on the PC, under QEMU and on boards.", "manx");
  app.set_version_flag("--version", "manx " MANX_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  app.footer("Example:\n  manx run build/led_tests build/m3/led_tests.elf");

  RunOptions run{.jobs = std::max(1U, std::thread::hardware_concurrency()), .program = words[0]};
  bool shuffle = false;
  CLI::App& run_command = *app.add_subcommand("run", "Run the tests of one or more images");
  add_run_options(run_command, run, shuffle);
  run_command.footer("Example:\n  manx run led_tests.elf -t 'led.*' --junit results.xml");

  ListOptions list;
  CLI::App& list_command = *app.add_subcommand("list", "Print the tests of an image, without starting it");
  add_plan_options(list_command, list.plan);
  list_command.add_flag("--steps", list.steps, "Print the steps and their parameters instead");
  list_command.footer("Example:\n  manx list led_tests.elf -t @slow");

  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return exit_passed;
  } catch (const CLI::ParseError& error) {
    refuse_extras(app);
    throw InputError({}, error.what(),
                     fmt::format("see 'manx {} --help'", list_command.parsed() ? "list" : "run"));
  }
  refuse_extras(app);
  if (list_command.parsed()) return list;
  if (!run_command.parsed())
    throw InputError({}, "no command was given", "try 'manx run IMAGE', or see 'manx --help'");
  if (!shuffle) {
    run.seed.reset();
  } else if (!run.seed) {
    run.seed = std::random_device()() % 1'000'000;
  }
  return run;
}

}  // namespace manx
