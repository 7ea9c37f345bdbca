// man_command.cpp: `manx man` prints the manual page, made from the same data as the parser and its help.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/tools.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

std::string roff(std::string_view text) {
  // A line that starts with a dot would be a request.
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    if (c == '\\') {
      escaped += "\\e";
    } else if (c == '-') {
      escaped += "\\-";
    } else if (c == '\'') {
      escaped += "\\(aq";
    } else {
      escaped += c;
    }
  }
  return escaped;
}

std::string section_for(const Command& command, const std::string& parent = "manx") {
  if (!command.program.empty()) return ask_tool(command, {"man", "--section", command.name});
  if (command.summary.empty()) return "";
  std::string operands;
  std::string entries;
  for (const Option& option : command.options) {
    if (option.help.empty()) continue;
    if (option.is_positional()) operands += ' ' + option.names;
    entries += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n",
                           roff(fmt::format("{}", fmt::join(split(option.names, ","), ", "))),
                           roff(option.value), roff(option.help));
  }
  const std::string name = parent + ' ' + command.name;
  std::string section = fmt::format(".SS {}{}\n{}.\n{}.PP\nExample:\n.RS\n.EX\n{}\n.EE\n.RE\n", name,
                                    roff(operands), roff(command.summary), entries, roff(command.example));
  for (const Command& subcommand : command.subcommands) section += section_for(subcommand, name);
  return section;
}

std::string sections_named(const std::string& name) {
  std::string sections;
  for (const Command& command : program_commands()) {
    if (name.empty() || command.name == name) sections += section_for(command);
  }
  return sections;
}

std::string manual_page() {
  std::string page = fmt::format(
      ".TH MANX 1 \"\" \"manx {}\" \"User Commands\"\n.nh\n.ad l\n"
      ".SH NAME\nmanx \\- run unit tests of embedded C and C++\n"
      ".SH SYNOPSIS\n.B manx\n.I COMMAND\n.RI [ OPTION ...]\n"
      ".SH DESCRIPTION\n{}\nEvery command takes \\fB\\-\\-help\\fR, and \\fB\\-\\-version\\fR prints the "
      "release.\n"
      ".SH COMMANDS\n",
      MANX_VERSION, program_summary);
  page += sections_named("");

  constexpr std::pair<ExitCode, std::string_view> statuses[] = {
      {exit_passed, "All is well. In a run, at least one test passed, and none went wrong."},
      {exit_failed, "What was examined is wrong: a test, a build, a specification or a required figure."},
      {exit_usage, "Bad usage or input. Nothing was run."},
      {exit_rig, "The emulator, the board, the link or the disk failed."},
      {exit_nothing_ran, "There was nothing to do: no tests, or all were skipped."},
      {exit_interrupted, "It was interrupted. What it wrote is whole."}};
  page += ".SH EXIT STATUS\n";
  for (const auto& [code, meaning] : statuses) page += fmt::format(".TP\n.B {}\n{}\n", int{code}, meaning);
  return page + ".SH SEE ALSO\nThe full manual is installed in \\fIshare/doc/manx\\fR.\n";
}

}  // namespace

Command man_command() {
  const auto name = std::make_shared<std::string>();
  return {"man",
          "Print the manual page",
          "manx man | man -l -",
          {text_option("--section", "COMMAND", "", *name)},
          [name] { return print_output(name->empty() ? manual_page() : sections_named(*name)); }};
}

}  // namespace manx
