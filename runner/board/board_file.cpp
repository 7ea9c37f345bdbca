// board_file.cpp: the keys of a board.toml. docs/boards.md describes them.
#include <fmt/format.h>

#include "board/board.hpp"
#include "board/emulator_section.hpp"
#include "support/toml_section.hpp"
#include "system/tcp.hpp"

namespace manx {
namespace {

void read_qemu(TomlSection section, Board& board) {
  section.read("program", board.qemu_program);
  section.read("arguments", board.qemu_arguments);
  section.refuse_other_keys();
}

void read_openocd(TomlSection section, OpenOcdSettings& openocd) {
  section.read("program", openocd.program);
  section.read("arguments", openocd.arguments);
  section.read("probe", openocd.probe);
  openocd.loads_ram = section.read_choice("memory", {"flash", "ram"}) == 1U;
  section.refuse_other_keys();
}

void read_serial(TomlSection section, SerialSettings& serial) {
  section.read("port", serial.port);
  if (is_network_port(serial.port)) parse_tcp_address(serial.port, section.place_of("port"));
  section.read("baud", SerialSettings::min_baud, SerialSettings::max_baud, serial.baud);
  section.read("dtr", serial.dtr);
  section.read("rts", serial.rts);
  section.refuse_other_keys();
}

}  // namespace

Board parse_board(std::string_view text, const std::string& file) {
  Board board;
  TomlSection top(text, file);
  const std::optional<size_t> launcher =
      top.read_choice("launcher", {"process", "qemu", "openocd", "serial", "emulator"});
  top.read("flash", board.flash_command);
  top.read("reset", board.reset_command);
  read_qemu(top.section("qemu"), board);
  read_openocd(top.section("openocd"), board.openocd);
  read_serial(top.section("serial"), board.serial);
  board.emulator = read_emulator(top, launcher == static_cast<size_t>(Board::Launcher::emulator));
  top.refuse_other_keys();

  if (!launcher) {
    throw InputError({file}, "the board names no launcher",
                     R"(begin with launcher = "qemu", "openocd", "serial" or "emulator")");
  }
  board.launcher = static_cast<Board::Launcher>(*launcher);
  if (board.launcher == Board::Launcher::openocd && board.openocd.arguments.empty()) {
    throw InputError(
        top.place_of("launcher"), "OpenOCD is not told which probe and chip to use",
        R"(under [openocd], add arguments = ["-f", "interface/PROBE.cfg", "-f", "target/CHIP.cfg"])");
  }
  for (const std::string_view key : {"flash", "reset"}) {
    if (top.has(key) && board.launcher != Board::Launcher::serial) {
      throw InputError(top.place_of(key), fmt::format("only the serial launcher runs a {} command", key),
                       R"(remove it, or set launcher = "serial")");
    }
  }
  return board;
}

}  // namespace manx
