#include "cli/launch_options.hpp"

#include <fmt/format.h>

namespace manx {

void check_link(const Image& image, const Board& board) {
  const bool is_serial = board.launcher == Board::Launcher::serial;
  if (is_serial && image.hostops() == "semihosting") {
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
        "give one with --uart DEVICE, or build with HOSTOPS semihosting, which needs only the probe");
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
       text_option("--port", "DEVICE", "Reach the board through this serial port, in place of its launcher",
                   launch.port),
       text_option("--uart", "DEVICE", "Keep OpenOCD, and take the board's UART from this serial port",
                   launch.uart),
       {"--baud", "N", "The rate of the serial port (115200)", take_baud},
       text_option("--probe", "SERIAL", "Use the debug probe with this serial number", launch.probe),
       flag_option("--no-flash", "Never flash: the board must hold the image already", launch.no_flash)});
}

}  // namespace manx
