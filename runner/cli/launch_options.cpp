#include "cli/launch_options.hpp"

#include <fmt/format.h>

#include "channel/rtt_channel.hpp"
#include "system/tcp.hpp"

namespace manx {
namespace {

// Behind a TCP port there may be an RTT reader.
void check_rtt(const Image& image, const Board& board) {
  const auto refuse = [&](const std::string& but, std::string_view next) {
    throw InputError({image.path()}, "the image talks through RTT, " + but, next);
  };
  if (image.processor().halts_for_memory)
    refuse("but a probe cannot read this core's memory while it runs",
           "build it with HOSTOPS semihosting or uart");
  if (board.launcher == Board::Launcher::serial && is_network_port(board.serial.port)) return;
  if (board.launcher != Board::Launcher::openocd) {
    refuse(fmt::format("which needs a debug probe, and board '{}' is launched without one", board.name),
           "build it with HOSTOPS uart, or launch it through OpenOCD");
  }
  if (!image.elf().address_of(RttChannel::symbol))
    refuse(fmt::format("but has no symbol {}", RttChannel::symbol), "do not strip it");
}

}  // namespace

void check_link(const Image& image, const Board& board) {
  if (is_network_port(board.serial.port)) parse_tcp_address(board.serial.port);
  if (image.hostops() == "rtt") check_rtt(image, board);
  const bool is_serial = board.launcher == Board::Launcher::serial;
  if ((is_serial || board.launcher == Board::Launcher::emulator) && image.hostops() == "semihosting") {
    throw InputError({image.path()}, "the image talks through semihosting, which a serial port cannot carry",
                     "build it with HOSTOPS uart, or launch it through OpenOCD");
  }
  if (is_serial && board.serial.port.empty()) {
    throw InputError({image.path()}, fmt::format("board '{}' names no serial port", board.name),
                     "give one with --port DEVICE, or as port under [serial] in its board.toml");
  }
  if (board.launcher == Board::Launcher::openocd && image.hostops() == "uart" && board.serial.port.empty()) {
    throw InputError(
        {image.path()},
        fmt::format("the image talks through a UART, and board '{}' names no serial port", board.name),
        "give one with --uart DEVICE, or build with HOSTOPS semihosting or rtt, which need only the probe");
  }
}

Board LaunchOptions::board_for(const Image& image) const {
  if (!port.empty() && !uart.empty()) {
    throw InputError({}, "--port and --uart cannot both be given",
                     "use --uart to keep OpenOCD for flashing and resetting, or --port to do without it");
  }
  Board found = find_board(image, board, port);
  if (!uart.empty()) found.serial.port = uart;
  if (!probe.empty()) found.openocd.probe = probe;
  if (baud != 0) found.serial.baud = baud;
  found.may_flash = !no_flash;
  check_link(image, found);
  return found;
}

std::vector<std::string> LaunchOptions::words() const {
  std::vector<std::string> words;
  const auto add = [&](const std::string& option, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {option, value});
  };
  add("--board", board);
  add("--own-boards", own_boards);
  add("--port", port);
  add("--uart", uart);
  add("--probe", probe);
  add("--baud", baud != 0 ? std::to_string(baud) : "");
  if (no_flash) words.emplace_back("--no-flash");
  return words;
}

void add_launch_options(Command& command, LaunchOptions& launch) {
  const auto take_baud = [&](const std::string& text) {
    launch.baud = static_cast<unsigned>(
        read_number(text, "--baud", SerialSettings::min_baud, SerialSettings::max_baud));
  };
  command.add_options(
      "The board",
      {text_option("--board", "NAME|FILE", "Launch as this board, and not as the image says", launch.board),
       {"--own-boards", "NAMES", "Your other boards, with commas, which on= and limits may name",
        [&](const std::string& names) {
          launch.own_boards += (launch.own_boards.empty() ? "" : ",") + names;
        }},
       text_option("--port", "DEVICE", "Use this serial port or tcp://HOST:PORT, in place of the launcher",
                   launch.port),
       text_option("--uart", "DEVICE", "Keep OpenOCD, and take the board's UART from this port", launch.uart),
       {"--baud", "N", "The rate of the serial port (115200)", take_baud},
       text_option("--probe", "SERIAL", "Use the debug probe with this serial number", launch.probe),
       flag_option("--no-flash", "Never flash: the board must hold the image already", launch.no_flash)});
}

}  // namespace manx
