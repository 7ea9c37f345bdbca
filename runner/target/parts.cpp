// parts.cpp: the control and the channels of each kind of launcher.
#include "channel/rtt_channel.hpp"
#include "channel/tcp_channel.hpp"
#include "control/command_control.hpp"
#include "control/emulator_control.hpp"
#include "control/openocd_control.hpp"
#include "control/process_control.hpp"
#include "control/qemu_control.hpp"
#include "target/target.hpp"

namespace manx {
namespace {

void add_openocd(TargetParts& parts, const Image& image, const Board& board) {
  // The channel is made first, and outlives the control.
  const auto control = std::make_shared<Control*>();
  if (image.hostops() == "rtt") {
    parts.add_channel<RttChannel>(
        image.elf().address_of(RttChannel::symbol).value(),
        ProbeMemory{[=](Address at, size_t size) { return (*control)->read_memory(at, size); },
                    [=](Address at, std::string_view bytes) { return (*control)->write_memory(at, bytes); }});
  } else if (image.hostops() != "semihosting" && !board.serial.port.empty()) {
    parts.channels.push_back(make_port_channel(board.serial));
  }
  auto& console = parts.add_channel<SemihostingChannel>();
  parts.control = std::make_unique<OpenOcdControl>(image, board, *parts.channels.front(), console);
  *control = parts.control.get();
}

}  // namespace

TargetParts make_parts(const Image& image, const Board& board) {
  TargetParts parts;
  const bool uses_semihosting = image.hostops() == "semihosting";
  switch (board.launcher) {
    case Board::Launcher::process:
      parts.control = std::make_unique<ProcessControl>(image, board, parts.add_channel<PipeChannel>());
      break;
    case Board::Launcher::qemu: {
      auto& uart = parts.add_channel<PipeChannel>();
      parts.control =
          std::make_unique<QemuControl>(image, board, uart, parts.add_channel<SemihostingChannel>());
      if (uses_semihosting) std::swap(parts.channels[0], parts.channels[1]);
      break;
    }
    case Board::Launcher::openocd:
      add_openocd(parts, image, board);
      break;
    case Board::Launcher::serial:
      parts.channels.push_back(make_port_channel(board.serial));
      parts.control = std::make_unique<CommandControl>(image, board, *parts.channels.front());
      break;
    case Board::Launcher::emulator:
      parts.control =
          std::make_unique<EmulatorControl>(image, board,
                                            parts.add_channel<StreamChannel>(std::string(
                                                "check that the emulator loads and starts {image}, and "
                                                "that its port leads to the image's UART")));
      break;
  }
  if (board.adapt_target) board.adapt_target(parts);
  return parts;
}

}  // namespace manx
