// command.hpp: one command of the manx program, as plain data. Parsing and help are made from it.
//
// docs/commands.md has the conventions that all of them keep.
#pragma once
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "events/events.hpp"

namespace manx {

struct Option {
  std::string names;  // "-t,--test", or for a positional argument "IMAGE", "IMAGE..." or "[ARGUMENT...]"
  std::string value;  // "FILE"; empty for a flag or a positional argument
  std::string help;   // empty to hide it
  // Called each time that it is given, in the order of the command line. May throw InputError.
  std::function<void(const std::string&)> take;
  std::string heading;  // in the help, if the command has many options

  [[nodiscard]] bool is_positional() const { return !names.starts_with('-'); }
};

struct Command {
  std::string name;
  std::string summary;  // empty to hide it
  std::string example;
  std::vector<Option> options;
  // Throws InputError before it starts anything.
  std::function<ExitCode()> action;
  std::vector<Command> subcommands;  // in place of options and an action
  std::string program;               // of the tool that carries it out
  std::string heading;               // in its parent's help
  // Gets the error if the command line or the action fails, so that no older report outlasts it.
  std::function<void(const std::string& error, ExitCode)> on_error;

  void add_options(const std::string& under, std::vector<Option> more);
};

constexpr const char* program_summary = "Manx runs unit tests on the PC, under QEMU and on boards.";

// Each tool defines this.
std::vector<Command> tool_commands();

// Those of the program that is running.
std::vector<Command> program_commands();

// How the program was called.
const std::string& program_name();
const std::vector<std::string>& program_words();  // after its name

// Parses the command line, does what it says, and reports any error.
ExitCode run_program(std::vector<Command> (*commands)(), int count, const char* const* words);

// For options that do not come from the command line. Throws InputError.
void parse_options(const std::vector<Option>& options, const std::vector<std::string>& words);

// "--test" of "-t,--test".
std::string_view long_name(std::string_view names);

// Writes the whole result of a command to standard output. Throws RigError.
ExitCode print_output(std::string_view text);

// These keep a reference to their last argument.
Option flag_option(std::string names, std::string help, bool& is_set);
Option text_option(std::string names, std::string value, std::string help, std::string& text);
Option count_option(std::string names, std::string help, unsigned least, unsigned& count);

// Each throws InputError that names `option`.
uint64_t read_number(std::string_view text, std::string_view option, uint64_t least, uint64_t most);
std::pair<std::string, std::string> split_pair(const std::string& text, char separator,
                                               std::string_view option, std::string_view example);

}  // namespace manx
