// by_hand.cpp: `manx board`, which lets a person use a board under the leases that the farm's jobs take.
#include <fmt/format.h>

#include <filesystem>

#include "cli/outputs.hpp"
#include "control/board_command.hpp"
#include "control/openocd.hpp"
#include "support/ci_log.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "tools/farm/boards/hand_console.hpp"
#include "tools/farm/boards/hand_use.hpp"
#include "tools/farm/commands.hpp"

namespace manx::farm {
namespace {

ExitCode list_boards(const HandOptions& options) {
  const Farm farm = options.enter();
  std::map<size_t, std::string> obstacles = Site(farm).obstacles();
  std::vector<std::array<std::string, 4>> rows{{"BOARD", "PLATFORM", "WHERE", "STATE"}};
  for (size_t index = 0; index < farm.boards.size(); ++index) {
    const FarmBoard& spec = farm.boards[index];
    Board board;
    at_line(farm, spec.line, [&] { board = describe_board(spec); });
    const std::string where = is_emulated(board)          ? "emulated"
                              : board.serial.port.empty() ? "probe " + spec.probe
                                                          : board.serial.port;
    rows.push_back({spec.name, spec.platform, where + (spec.node.empty() ? "" : " on " + spec.node),
                    obstacles.contains(index) ? obstacles[index] : "free"});
  }
  std::array<size_t, 4> widths{};
  for (const auto& row : rows) {
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  std::string text;
  for (const auto& row : rows)
    text += fmt::format("{:{}}  {:{}}  {:{}}  {}\n", row[0], widths[0], row[1], widths[1], row[2], widths[2],
                        row[3]);
  return print_output(printable(text));
}

ExitCode lease_board(const HandOptions& options, const HandUse& use) {
  RackBoard rack(use.spec(), "");
  if (use.lease) rack.cycle_power();
  Words command = options.rest;
  if (command.empty() && !is_terminal(stdin_fd)) {
    print_output(fmt::format("leased {}, until this process ends\n", use.spec().name));
    while (!was_interrupted()) wait_readable({}, Clock::now() + 1h);
    return exit_interrupted;
  }
  if (command.empty()) {
    notify(fmt::format("leased {}, until you leave this shell\n", use.spec().name));
    command = {std::string(environment_value("SHELL").empty() ? "sh" : environment_value("SHELL"))};
  }
  command.insert(command.begin(), {"env", "-C", use.users_folder, "--"});
  return run_at_terminal(command, use.variables());
}

ExitCode open_console(const HandOptions& options, const HandUse& use) {
  if (options.image.empty() && describe_board(use.spec()).serial.port.empty()) {
    throw InputError({}, fmt::format("the board '{}' has no serial port", use.spec().name),
                     "give --image FILE, to start that on it and see what it prints");
  }
  Words inputs{std::filesystem::path(use.farm.file).filename()};
  if (!options.image.empty()) inputs.push_back(options.image);
  refuse_clashes({options.log}, inputs);
  refuse_other_kind(options.log, FileKind::log, "--log");
  RackBoard rack(use.spec(), options.log);
  if (use.lease) rack.cycle_power();
  notify(fmt::format("the console of {}; Ctrl-] leaves it\n", use.spec().name));
  run_console(rack, options.image, [&] { return use.has_lease(); });
  return was_interrupted() ? exit_interrupted : exit_passed;
}

ExitCode reset_board(const HandOptions& /*options*/, const HandUse& use) {
  const Board board = describe_board(use.spec());
  if (board.launcher == Board::Launcher::openocd) {
    OpenOcd(board, false).must("reset the chip", "reset run");
  } else if (!board.reset_command.empty()) {
    BoardCommand("reset", board.reset_command).run("", board);
  } else if (!use.spec().power_off.empty()) {
    RackBoard(use.spec(), "", true).cycle_power();
  } else if (is_emulated(board)) {
    return print_output(fmt::format("{} is emulated, and starts afresh for each use\n", use.spec().name));
  } else {
    throw InputError({}, fmt::format("nothing can reset the board '{}'", use.spec().name),
                     "give it power_on and power_off commands, or a reset command in its board file");
  }
  return print_output(fmt::format("{} was reset\n", use.spec().name));
}

ExitCode switch_power(const HandOptions& options, const HandUse& use) {
  const std::string& state = options.rest.front();
  if ((state == "on" ? use.spec().power_on : use.spec().power_off).empty()) {
    throw InputError(
        {},
        fmt::format("the board '{}' has no power_{} command", use.spec().name, state == "on" ? "on" : "off"),
        "add power_on and power_off to its [[board]]");
  }
  RackBoard rack(use.spec(), "", true);
  state == "on" ? rack.switch_on() : state == "off" ? rack.switch_off() : rack.cycle_power();
  return print_output(fmt::format("{} is {}\n", use.spec().name, state == "off" ? "off" : "on"));
}

}  // namespace

Command board_command() {
  const auto options = std::make_shared<HandOptions>();
  const auto take_path = [](std::string& path) {
    return [&path](const std::string& given) {
      path = std::filesystem::absolute(given == "-" ? standard_output : given);
    };
  };
  const std::vector<Option> of_farm{
      text_option("--farm", "FILE", "The farm file ($MANX_FARM, or farm.toml)", options->file),
      flag_option("--slurm", "Go through Slurm, as a [slurm] section does", options->slurm)};
  const auto use = [&](const char* name, const char* summary, const char* example, HandAction action,
                       std::vector<Option> own) {
    const bool takes_any = action == lease_board || action == open_console;
    own.insert(own.begin(),
               text_option("BOARD", "",
                           takes_any ? "A board's name, or a platform for any free one" : "A board's name",
                           options->board));
    own.insert(own.end(), of_farm.begin(), of_farm.end());
    own.push_back(flag_option("--wait", "Wait for the board, if someone has it", options->waits));
    own.push_back(flag_option("--here", "", options->is_at_board));
    return Command{name, summary, example, own,
                   [=] { return use_by_hand(name, *options, takes_any, action); }};
  };
  const auto add_word = [options](const std::string& word) { options->rest.push_back(word); };
  const auto take_state = [add_word](const std::string& state) {
    if (state != "on" && state != "off" && state != "cycle")
      throw InputError({}, fmt::format("the power cannot be '{}'", abridge(state)), "give on, off or cycle");
    add_word(state);
  };
  return {
      .name = "board",
      .summary = "Use a board of the farm by hand",
      .example = "manx board list",
      .subcommands = {
          {"list", "Show each board, and who has it", "manx board list --farm farm.toml", of_farm,
           [options] { return list_boards(*options); }},
          use("lease", "Keep a board for a command, or for a shell",
              "manx board lease qemu-m3 -- printenv MANX_FARM_BOARD", lease_board,
              {{"[COMMAND...]", "", "After --, what to run while the board is yours", add_word}}),
          use("console", "Type at a board's UART, and see what it prints",
              "manx board console m3-a --image build/m3/packet_tests.elf", open_console,
              {{"--image", "IMAGE", "Flash or emulate this first", take_path(options->image)},
               {"--log", "FILE", "Add what it prints to this file, with times", take_path(options->log)}}),
          use("reset", "Reset a board", "manx board reset m3-a", reset_board, {}),
          use("power", "Switch a board's power", "manx board power m3-a cycle", switch_power,
              {{"STATE", "", "on, off or cycle", take_state}})}};
}

}  // namespace manx::farm
