#include "target/target.hpp"

#include "control/command_control.hpp"
#include "control/openocd_control.hpp"
#include "control/process_control.hpp"
#include "control/qemu_control.hpp"

namespace manx {

std::unique_lock<std::mutex> await_turn_at_hardware(const Board& board) {
  static std::mutex hardware;
  return board.is_leased ? std::unique_lock<std::mutex>() : std::unique_lock(hardware);
}

static std::unique_ptr<Launcher> make_bare_launcher(const Image& image, const Board& board) {
  if (board.launcher == Board::Launcher::openocd) return std::make_unique<OpenOcdLauncher>(image, board);
  if (board.launcher == Board::Launcher::serial) return std::make_unique<SerialLauncher>(image, board);
  if (board.launcher == Board::Launcher::qemu) return std::make_unique<QemuLauncher>(image, board);
  return std::make_unique<ProcessLauncher>(image);
}

std::unique_ptr<Launcher> make_launcher(const Image& image, const Board& board) {
  std::unique_ptr<Launcher> launcher = make_bare_launcher(image, board);
  return board.wrap_launcher ? board.wrap_launcher(std::move(launcher)) : std::move(launcher);
}

std::string advice_on_start_up(const Board& board) {
  return "check that the image is built for " + board.name + ", and that its start-up code reaches manx_main";
}

void refuse_changed_image(const Image& image) {
  if (!image.elf().is_current(image.path())) {
    throw RigError(image.path() + " was changed or removed during the run",
                   "run again once the build has finished");
  }
}

}  // namespace manx
