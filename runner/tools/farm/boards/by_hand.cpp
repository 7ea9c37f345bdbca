// by_hand.cpp: `manx board`, which lets a person use a board under the leases that the farm's jobs take.
#include <fmt/format.h>

#include <filesystem>

#include "channel/tcp_channel.hpp"
#include "cli/outputs.hpp"
#include "control/board_command.hpp"
#include "control/openocd.hpp"
#include "report/result_text.hpp"
#include "support/ci_log.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "tools/farm/boards/hand_console.hpp"
#include "tools/farm/boards/hand_use.hpp"
#include "tools/farm/boards/health.hpp"
#include "tools/farm/commands.hpp"

namespace manx::farm {
namespace {

// All that can be checked without touching a board. One that is switched off, or blank, may rightly have no
// port.
void look_for_port(const Farm& farm, size_t index, const Board& board) {
  if (farm.uses_slurm || board.launcher != Board::Launcher::serial || board.serial.port.empty() ||
      !board.flash_command.empty() || !farm.boards[index].power_on.empty())
    return;
  const std::string cause = "there is no port " + board.serial.port;
  const std::optional<Fault> fault = fault_of(farm, index);
  if (!make_port_channel(board.serial)->exists()) {
    if (!fault) record_fault(farm, index, cause, false);
  } else if (fault && fault->cause.starts_with(cause)) {
    clear_fault(farm, index);
  }
}

ExitCode list_boards(const HandOptions& options) {
  const Farm farm = options.enter();
  std::map<size_t, Obstacle> obstacles = Site(farm).obstacles();
  std::vector<std::array<std::string, 4>> rows{{"BOARD", "PLATFORM", "WHERE", "STATE"}};
  for (size_t index = 0; index < farm.boards.size(); ++index) {
    const FarmBoard& spec = farm.boards[index];
    Board board;
    at_line(farm, spec.line, [&] { board = describe_board(spec); });
    const std::string where = is_emulated(board)          ? "emulated"
                              : board.serial.port.empty() ? "probe " + spec.probe
                                                          : board.serial.port;
    if (!obstacles.contains(index)) look_for_port(farm, index, board);
    std::string state = obstacles[index].text;
    if (const std::optional<Fault> fault = fault_of(farm, index))
      state.append(state.empty() ? "" : "; ") += fault->text();
    rows.push_back({spec.name, spec.platform, where + (spec.node.empty() ? "" : " on " + spec.node),
                    state.empty() ? "free" : state});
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
  use.wake(rack);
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
  use.wake(rack);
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

ExitCode check_board(const HandOptions& options, const HandUse& use) {
  // Within a lease, the board is on already.
  RackBoard rack(use.spec(), "");
  use.wake(rack);
  return options.is_at_board ? exit_passed : report_health(use.farm, use.board);
}

ExitCode take_offline(const HandOptions& options) {
  const Farm farm = options.enter();
  const size_t board = only_board(farm, options.board);
  if (options.reason.empty())
    throw InputError({}, "others need to know why the board is offline", "give a reason after its name");
  set_offline(farm, board, options.reason);
  return print_output(fmt::format("{} is {}\n", farm.boards[board].name, Site(farm).obstacles()[board].text));
}

ExitCode bring_online(const HandOptions& options) {
  const Farm farm = options.enter();
  const size_t board = only_board(farm, options.board);
  set_online(farm, board);
  return print_output(fmt::format("{} is online{}{}\n", farm.boards[board].name,
                                  options.reason.empty() ? "" : ": ", options.reason));
}

ExitCode revoke_lease(const HandOptions& options) {
  const Farm farm = options.enter();
  const size_t board = only_board(farm, options.board);
  const FarmBoard& spec = farm.boards[board];
  handle_signals();
  const Site site(farm);
  // The holder's lease file is on its node. This job asks for no licence, since the holder has that.
  if (const std::string node = site.obstacles()[board].node; !node.empty()) {
    Words words = words_at_board("revoke", farm, board);
    words.push_back("--reason=" + (options.reason.empty() ? "no reason given" : options.reason));
    return run_at_terminal(site.command(words, {}, {"--nodelist=" + node, start_within(30s)}), {});
  }
  const std::optional<std::string> holder = Lease::revoke(lease_path(farm, spec), options.reason);
  if (!holder && options.is_at_board)
    throw RigError(fmt::format("the Slurm job that has {} holds no lease of Manx's", spec.name),
                   "end it with scancel");
  return print_output(holder ? fmt::format("{} was taken from {}\n", spec.name, *holder)
                             : fmt::format("no one has {}\n", spec.name));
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
  const auto add_reason = [options](const std::string& word) {
    options->reason.append(options->reason.empty() ? "" : " ") += trim(on_one_line(printable(word)));
  };
  const auto manage = [&](const char* name, const char* summary, const char* example,
                          ExitCode (*action)(const HandOptions&), const char* why) {
    std::vector<Option> own{text_option("BOARD", "", "A board's name", options->board),
                            {"[REASON...]", "", why, add_reason},
                            {"--reason", "TEXT", "", add_reason},
                            flag_option("--here", "", options->is_at_board)};
    own.insert(own.end(), of_farm.begin(), of_farm.end());
    return Command{name, summary, example, own, [=] { return action(*options); }};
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
          {"list", "Show each board, its health, and who has it", "manx board list --farm farm.toml", of_farm,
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
              {{"STATE", "", "on, off or cycle", take_state}}),
          use("check", "Check a board's power and its port or probe", "manx board check m3-a", check_board,
              {}),
          manage("offline", "Keep a board from the farm and from leases", "manx board offline m3-a 'on loan'",
                 take_offline, "Why, for others to see"),
          manage("online", "Put a board back into service, and forget its fault", "manx board online m3-a",
                 bring_online, "What was done, for the output"),
          manage("revoke", "Stop whoever has a board", "manx board revoke m3-a 'the rack moves'",
                 revoke_lease, "Why, for the holder to see")}};
}

}  // namespace manx::farm
