// board_file.cpp: the keys of a board.toml. docs/boards.md describes them.
#include <fmt/format.h>

#include <cstdlib>

#include "board/board.hpp"
#include "board/emulator_section.hpp"
#include "support/toml_section.hpp"
#include "system/tcp.hpp"

namespace manx {
namespace {

void read_patched(TomlSection& top, Board& board) {
  std::vector<std::string> names;
  top.read("patched", names);
  for (const std::string& name : names) {
    PatchedRange& patched = board.patched.emplace_back(PatchedRange{name, std::nullopt});
    if (!name.empty() && (name[0] < '0' || name[0] > '9')) continue;
    char* rest = nullptr;
    const Address first = std::strtoull(name.c_str(), &rest, 0);
    const Address end = std::string_view(rest).starts_with("..") ? std::strtoull(rest + 2, &rest, 0) : 0;
    if (*rest != '\0' || end <= first || end > Address{1} << 32) {
      throw InputError(top.place_of("patched"), fmt::format("'{}' is not a range of addresses", name),
                       R"(write the first and the one after the last, as in "0x200..0x204")");
    }
    patched.addresses = {first, end};
  }
}

void read_qemu(TomlSection section, Board& board) {
  section.read("program", board.qemu_program);
  section.read("arguments", board.qemu_arguments);
  section.refuse_other_keys();
}

void read_openocd(TomlSection section, OpenOcdSettings& openocd) {
  section.read("program", openocd.program);
  section.read("arguments", openocd.arguments);
  section.read("probe", openocd.probe);
  section.read("rewrite_first_sector", openocd.rewrites_first_sector);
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
  read_patched(top, board);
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
