// command_line.cpp: parses the command line with CLI11, which is slow to compile and so is used only here.
#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/command.hpp"
#include "support/error.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

std::string called_as = "manx";

CLI::Option* add_positional(CLI::App& app, const Option& option) {
  const std::string name(split(option.names, "[].").front());
  const auto take_each = [&](const std::vector<std::string>& texts) {
    std::ranges::for_each(texts, option.take);
  };
  CLI::Option* added = contains(option.names, "...")
                           ? app.add_option_function<std::vector<std::string>>(name, take_each, option.help)
                           : app.add_option_function<std::string>(name, option.take, option.help);
  return added->required(!option.names.starts_with('['));
}

CLI::Option* add_option(CLI::App& app, const Option& option) {
  if (option.is_positional()) return add_positional(app, option);
  if (option.value.empty())
    return app.add_flag_callback(
        option.names, [&] { option.take(""); }, option.help);
  const auto take_if_given = [&](const std::string& text) {
    if (text.empty())
      throw InputError({}, fmt::format("{} is empty", option.names),
                       fmt::format("give it a {}", option.value));
    option.take(text);
  };
  return app.add_option_function<std::string>(option.names, take_if_given, option.help)->trigger_on_parse();
}

void refuse_extras(const CLI::App& app) {
  const std::vector<std::string> extras = app.remaining(true);
  const auto extra = std::ranges::find_if(extras, [](const std::string& word) { return word != "--"; });
  if (extra == extras.end()) return;
  const CLI::App& command = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  if (&command != &app && !extra->starts_with('-')) {
    throw InputError({}, fmt::format("'{}' is one argument too many", abridge(*extra)),
                     fmt::format("see 'manx {} --help'", command.get_name()));
  }
  Nearest nearest(extra->substr(0, extra->find('=')));
  for (const CLI::App* other : command.get_subcommands(nullptr)) nearest.consider(other->get_name());
  for (const CLI::Option* option : command.get_options()) {
    if (!option->get_lnames().empty() && !option->get_group().empty())
      nearest.consider("--" + option->get_lnames().front());
  }
  throw InputError(
      {}, fmt::format("there is no {} '{}'", extra->starts_with('-') ? "option" : "command", abridge(*extra)),
      nearest.advice(""));
}

}  // namespace

const std::string& program_name() { return called_as; }

ExitCode run_command_line(int count, const char* const* words) {
  called_as = words[0];
  CLI::App app(program_summary, "manx");
  app.set_version_flag("--version", "manx " MANX_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  app.footer("Example:\n  manx run build/led_tests build/m3/led_tests.elf");

  const std::vector<Command> commands = all_commands();
  for (const Command& command : commands) {
    CLI::App& part =
        *app.add_subcommand(command.name, command.summary)->footer("Example:\n  " + command.example);
    // Only the command that was asked for needs its options.
    if (count < 2 || command.name != words[1]) continue;
    for (const Option& option : command.options) {
      CLI::Option* added = add_option(part, option)->type_name(option.value);
      if (option.help.empty()) added->group("");
    }
  }
  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return exit_passed;
  } catch (const CLI::ParseError& error) {
    refuse_extras(app);
    throw InputError({}, error.what(), fmt::format("see 'manx {} --help'", words[1]));
  }
  refuse_extras(app);
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return command.action();
  }
  throw InputError({}, "no command was given", "try 'manx run IMAGE', or see 'manx --help'");
}

}  // namespace manx
