#include "launch/launcher.hpp"

#include "launch/process_launcher.hpp"
#include "launch/qemu_launcher.hpp"

namespace manx {

std::unique_ptr<Launcher> make_launcher(const Image& image, const Board& board) {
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
