#include "control/control.hpp"

#include <fmt/format.h>

namespace manx {

void refuse_changed_image(const Image& image) {
  if (!image.elf().is_current(image.path())) {
    throw RigError(image.path() + " was changed or removed during the run",
                   "run again once the build has finished");
  }
}

RigError stale_firmware(const Image& image) {
  return {fmt::format("the board is not running {}: its firmware is stale, or another build", image.path()),
          "flash that file, or pass the file that is on the board"};
}

}  // namespace manx
