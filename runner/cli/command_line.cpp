// command_line.cpp: parses the command line with CLI11, which is slow to compile and so is used only here.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <csignal>
#include <filesystem>
#include <optional>
#include <sstream>
#include <utility>

#include "cli/failed_reports.hpp"
#include "cli/tool_reports.hpp"
#include "cli/tools.hpp"
#include "support/error.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"

namespace manx {
namespace {

std::string called_as = "manx";
std::vector<std::string> given_words;
std::vector<Command> (*list_commands)() = nullptr;

// Parsing goes on after a bad value, since a later option may name a report that must tell of it.
std::optional<InputError> first_bad_value;

template <class Take>
void take_or_note(const Take& take) try {
  take();
} catch (const InputError& error) {
  if (!first_bad_value) first_bad_value = error;
}

class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() {
    column_width(28);
    label("Positionals", "Arguments");
    label("SUBCOMMAND", "COMMAND");
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_name().empty() ? "" : ' ' + option->get_type_name();
  }

  // One blank line between sections, and not two.
  std::string make_help(const CLI::App* app, std::string name, CLI::AppFormatMode mode) const override {
    return CLI::detail::find_and_replace(Formatter::make_help(app, std::move(name), mode), "\n\n\n", "\n\n");
  }
};

// CLI11 would take a word in brackets for a list, and split it. No real word can end in this.
constexpr char word_guard = '\0';

std::string unguarded(const std::string& word) { return word.substr(0, word.find(word_guard)); }

// As CLI11 takes them.
std::vector<std::string> guarded_last_first(const std::vector<std::string>& words) {
  std::vector<std::string> last_first(words.rbegin(), words.rend());
  for (std::string& word : last_first) {
    if (word.starts_with('[') && word.ends_with(']')) word += word_guard;
  }
  return last_first;
}

CLI::Option* add_positional(CLI::App& app, const Option& option) {
  const std::string name(split(option.names, "[].").front());
  const auto take = [&](const std::string& text) { take_or_note([&] { option.take(unguarded(text)); }); };
  const auto take_each = [take](const std::vector<std::string>& texts) {
    std::ranges::for_each(texts, take);
  };
  CLI::Option* added = contains(option.names, "...")
                           ? app.add_option_function<std::vector<std::string>>(name, take_each, option.help)
                           : app.add_option_function<std::string>(name, take, option.help);
  return added->required(!option.names.starts_with('['));
}

CLI::Option* add_option(CLI::App& app, const Option& option) {
  if (option.is_positional()) return add_positional(app, option);
  if (option.value.empty()) return app.add_flag_callback(option.names, [&] { option.take(""); }, option.help);
  const auto take_if_given = [&](const std::string& text) {
    if (text.empty()) {
      throw InputError({}, fmt::format("the {} of {} is empty", option.value, long_name(option.names)),
                       "give one, or leave the option out");
    }
    if (option.value == "DIR" && text == "-")
      throw InputError({}, fmt::format("{} takes a folder, which cannot be -", long_name(option.names)),
                       "name one");
    option.take(unguarded(text));
  };
  const auto take = [take_if_given](const std::string& text) { take_or_note([&] { take_if_given(text); }); };
  return app.add_option_function<std::string>(option.names, take, option.help)->trigger_on_parse();
}

// Only the command that was asked for needs its options. `words` starts with its name.
void add_commands(CLI::App& app, const std::vector<Command>& commands, const char* const* words) {
  app.allow_extras()->require_subcommand(0, 1);
  for (const Command& command : commands) {
    CLI::App& part =
        *app.add_subcommand(command.name, command.summary)->footer("Example:\n  " + command.example);
    part.group(command.summary.empty() ? "" : command.heading.empty() ? "Commands" : command.heading);
    if (words[0] == nullptr || command.name != words[0]) continue;
    for (const Option& option : command.options) {
      CLI::Option* added = add_option(part, option)->type_name(option.value);
      if (option.help.empty() || !option.heading.empty())
        added->group(option.help.empty() ? "" : option.heading);
    }
    if (!command.subcommands.empty()) add_commands(part, command.subcommands, words + 1);
  }
}

std::vector<std::string> command_names(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands(nullptr)) {
    if (!command->get_group().empty()) names.push_back(command->get_name());
  }
  return names;
}

const CLI::App& chosen(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : chosen(*app.get_subcommands().front());
}

std::string full_name(const CLI::App& app) {
  return app.get_parent() != nullptr ? full_name(*app.get_parent()) + ' ' + app.get_name() : app.get_name();
}

std::string see_help(const CLI::App& app) { return fmt::format("see '{} --help'", full_name(chosen(app))); }

// For a word that is no option or command. Empty if there is no telling what was meant.
std::string advice_for(const CLI::App& command, const std::string& word) {
  if (std::error_code missing;
      command.get_parent() == nullptr && std::filesystem::is_regular_file(word, missing))
    return "to run its tests, use 'manx run " + abridge(word) + "'";
  Nearest nearest(word.substr(0, word.find('=')));
  std::vector<std::string> writers;
  for (const std::string& name : command_names(command)) nearest.consider(name);
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_lnames().empty() || option->get_group().empty()) continue;
    const std::string name = "--" + option->get_lnames().front();
    nearest.consider(name);
    if (option->get_type_name() == "FILE" && option->get_description().starts_with("Write"))
      writers.push_back(name);
  }
  if ((word == "-o" || word == "--out") && !writers.empty())
    return fmt::format("choose a format: {}", fmt::join(writers, ", "));
  return nearest.is_close() && word != "help" ? nearest.advice("") : "";
}

void refuse_extras(const CLI::App& app) {
  const std::vector<std::string> extras = app.remaining(true);
  const auto extra = std::ranges::find_if(extras, [](const std::string& word) { return word != "--"; });
  if (extra == extras.end()) return;
  const std::string word = unguarded(*extra);
  const bool is_option = word.starts_with('-');
  const CLI::App& command = chosen(app);
  if (command.get_subcommands(nullptr).empty() && !is_option && word != "help")
    throw InputError({}, fmt::format("'{}' is one argument too many", abridge(word)), see_help(app));
  const std::string advice = advice_for(command, word);
  throw InputError({}, fmt::format("there is no {} '{}'", is_option ? "option" : "command", abridge(word)),
                   advice.empty() ? see_help(app) : advice);
}

ExitCode act(const CLI::App& app, const std::vector<Command>& commands) {
  for (const Command& command : commands) {
    if (!app.got_subcommand(command.name)) continue;
    return command.action ? command.action() : act(*app.get_subcommand(command.name), command.subcommands);
  }
  throw InputError(
      {}, "no command was given",
      app.get_parent() == nullptr
          ? "try 'manx test' in a CMake project or 'manx run IMAGE', or " + see_help(app)
          : fmt::format("give one of {}, or {}", fmt::join(command_names(app), ", "), see_help(app)));
}

ExitCode run_command_line(const std::vector<Command>& commands, int count, const char* const* words) {
  for (const Command& command : commands) {
    if (count > 1 && !command.program.empty() && command.name == words[1]) exec_tool(command, words);
  }
  CLI::App app(program_summary, "manx");
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", "manx " MANX_VERSION, "Print the release");
  app.footer("Example:\n  manx run build/led_tests build/m3/led_tests.elf");
  add_commands(app, commands, words + 1);
  std::vector<std::string> last_first = guarded_last_first(given_words);
  try {
    try {
      app.parse(last_first);
    } catch (const CLI::ParseError&) {
      if (!first_bad_value) throw;
    }
    if (first_bad_value) throw InputError(*first_bad_value);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    return print_output(text.str());
  } catch (const CLI::ArgumentMismatch& error) {
    refuse_extras(app);
    const std::string_view said = error.what();
    throw InputError({},
                     said.ends_with(" missing")
                         ? fmt::format("{} needs a value", said.substr(0, said.find(':')))
                         : said.data(),
                     see_help(app));
  } catch (const CLI::ParseError& error) {
    refuse_extras(app);
    throw InputError({}, error.what(), see_help(app));
  }
  refuse_extras(app);
  return act(app, commands);
}

// Null if the words name none that this program carries out.
const Command* given_command(const std::vector<Command>& commands, size_t depth) {
  for (const Command& command : commands) {
    if (depth == given_words.size() || command.name != given_words[depth]) continue;
    return command.action ? &command : given_command(command.subcommands, depth + 1);
  }
  return nullptr;
}

void fail_reports(const Command* command, const std::string& error, ExitCode code) {
  if (command != nullptr && !command->on_error) return;
  const auto is_known = [&](std::string_view name) {
    return command != nullptr && std::ranges::any_of(command->options, [&](const Option& option) {
             return std::ranges::count(split(option.names, ","), name) != 0;
           });
  };
  fail_reports_named_in(given_words, is_known, error, code);
  command != nullptr ? command->on_error(error, code) : fail_tool_reports(given_words, error, code);
}

}  // namespace

void parse_options(const std::vector<Option>& options, const std::vector<std::string>& words) {
  CLI::App app;
  app.set_help_flag();
  for (const Option& option : options) add_option(app, option);
  try {
    app.parse(guarded_last_first(words));
  } catch (const CLI::ParseError& error) {
    if (!first_bad_value) first_bad_value.emplace(Place(), error.what(), "see 'manx run --help'");
  }
  if (first_bad_value) throw InputError(*std::exchange(first_bad_value, std::nullopt));
}

const std::vector<std::string>& program_words() { return given_words; }

std::vector<Command> program_commands() { return list_commands(); }

const std::string& program_name() { return called_as; }

ExitCode run_program(std::vector<Command> (*commands)(), int count, const char* const* words) {
  called_as = words[0];
  given_words.assign(words + 1, words + count);
  list_commands = commands;
  // A write then fails with an error. Unlike an ignored signal, a handler is not passed on to a program.
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, [](int /*number*/) {});
  std::vector<Command> all;
  std::string message;
  bool is_bad_input = false;
  try {
    all = commands();
    return run_command_line(all, count, words);
  } catch (const InputError& error) {
    message = error.what();
    is_bad_input = true;
  } catch (const RigError& error) {
    message = error.what();
  } catch (const std::bad_alloc&) {
    message = diagnostic({}, "error", "there is not enough memory", "free some, or split the input");
  } catch (const std::exception& error) {
    message = diagnostic({}, "error", error.what(), "");
  }
  notify(message + '\n');
  const ExitCode code = is_bad_input ? exit_usage : was_interrupted() ? exit_interrupted : exit_rig;
  fail_reports(given_command(all, 0), message, code);
  return code;
}

}  // namespace manx
