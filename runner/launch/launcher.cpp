#include "launch/launcher.hpp"

#include "launch/debugger.hpp"
#include "launch/openocd_launcher.hpp"
#include "launch/process_launcher.hpp"
#include "launch/qemu_launcher.hpp"
#include "launch/serial_launcher.hpp"

namespace manx {

std::unique_lock<std::mutex> await_turn_at_hardware() {
  static std::mutex hardware;
  return std::unique_lock(hardware);
}

std::unique_ptr<Launcher> make_launcher(const Image& image, const Board& board) {
  if (board.debugger != nullptr) return board.debugger->make_launcher(image, board);
  if (board.launcher == Board::Launcher::openocd) return std::make_unique<OpenOcdLauncher>(image, board);
  if (board.launcher == Board::Launcher::serial) return std::make_unique<SerialLauncher>(image, board);
  if (board.launcher == Board::Launcher::qemu) return std::make_unique<QemuLauncher>(image, board);
  return std::make_unique<ProcessLauncher>(image);
}

void refuse_changed_image(const Image& image) {
  if (!image.elf().is_current(image.path())) {
    throw RigError(image.path() + " was changed or removed during the run",
                   "run again once the build has finished");
  }
}

}  // namespace manx
