// board.hpp: how to launch an image, from a board's board.toml and the command line.
#pragma once
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "image/image.hpp"
#include "system/kept_process.hpp"
#include "system/serial_port.hpp"

namespace manx {

struct SpareProcess;
class TargetMonitor;
struct TargetParts;

// Bytes that a tool fills in on the image's way to the board.
struct PatchedRange {
  std::string name;  // a section, a variable, or the addresses as they were written
  std::optional<AddressRange> addresses;
};

struct OpenOcdSettings {
  std::string program = "openocd";
  std::vector<std::string> arguments;
  std::string probe;  // its serial number
  bool rewrites_first_sector = false;
  bool loads_ram = false;
};

struct EmulatorSettings {
  std::vector<std::string> command;
  bool offers_tcp = false;  // and not a pseudo-terminal
  // Lines for its console, each of which is done when the prompt comes back.
  std::vector<std::string> reset;
  std::vector<std::string> resume;
  std::string prompt;
  Duration timeout = std::chrono::minutes(1);
};

struct Board {
  enum class Launcher : uint8_t { process, qemu, openocd, serial, emulator };

  std::string name;
  std::string folder;  // of its board.toml; empty for a shipped board
  Launcher launcher = Launcher::process;
  std::string qemu_program;  // empty for the processor's usual one
  std::vector<std::string> qemu_arguments;
  OpenOcdSettings openocd;
  EmulatorSettings emulator;
  SerialSettings serial;
  std::vector<std::string> flash_command;
  std::vector<std::string> reset_command;
  std::string working_folder;  // of a process; empty for the runner's own
  bool may_attach = true;      // to the process that started this runner, which serves only one run
  std::shared_ptr<SpareProcess> spare_process;  // which the listing of its tests leaves for the run
  std::vector<PatchedRange> patched;
  bool may_flash = true;
  Keeping keeping;                                 // of its QEMU or OpenOCD, under CTest
  std::function<void(TargetParts&)> adapt_target;  // for a debugger

  // In a farm.
  std::shared_ptr<TargetMonitor> monitor;
  bool is_leased = false;  // so it need not take turns with other hardware
  int qemu_wire = -1;      // a socket, numbered 10 or above, for QEMU's second UART

  [[nodiscard]] bool is_hardware() const {
    return launcher == Launcher::openocd || launcher == Launcher::serial;
  }
};

// `choice` is a shipped board's name, a board.toml or its folder. If it is empty, the image says.
// A `port` replaces the board's launcher, and then the image need not name a known board.
// Throws InputError.
Board find_board(const Image& image, const std::string& choice, const std::string& port = "");

bool is_shipped_board(std::string_view name);

// For a board alone. Empty if `name` is no path, and no shipped board.
std::optional<Board> load_board(const std::string& name);

// `file` is for messages. Throws InputError.
Board parse_board(std::string_view text, const std::string& file);

}  // namespace manx
