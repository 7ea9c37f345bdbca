// parts.cpp: the control and the channels of each kind of launcher.
#include "channel/serial_channel.hpp"
#include "control/command_control.hpp"
#include "control/openocd_control.hpp"
#include "control/process_control.hpp"
#include "control/qemu_control.hpp"
#include "target/target.hpp"

namespace manx {

TargetParts make_parts(const Image& image, const Board& board) {
  TargetParts parts;
  const bool uses_semihosting = image.hostops() == "semihosting";
  switch (board.launcher) {
    case Board::Launcher::process:
      parts.control =
          std::make_unique<ProcessControl>(image, parts.add_channel<PipeChannel>(), board.working_folder);
      break;
    case Board::Launcher::qemu: {
      auto& uart = parts.add_channel<PipeChannel>();
      parts.control =
          std::make_unique<QemuControl>(image, board, uart, parts.add_channel<SemihostingChannel>());
      if (uses_semihosting) std::swap(parts.channels[0], parts.channels[1]);
      break;
    }
    case Board::Launcher::openocd: {
      if (!uses_semihosting && !board.serial.port.empty()) parts.add_channel<SerialChannel>(board.serial);
      auto& console = parts.add_channel<SemihostingChannel>();
      parts.control = std::make_unique<OpenOcdControl>(image, board, *parts.channels.front(), console);
      break;
    }
    case Board::Launcher::serial:
      parts.control =
          std::make_unique<CommandControl>(image, board, parts.add_channel<SerialChannel>(board.serial));
      break;
  }
  if (board.adapt_target) board.adapt_target(parts);
  return parts;
}

}  // namespace manx
