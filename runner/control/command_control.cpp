#include "control/command_control.hpp"

namespace manx {

bool SerialLauncher::start() {
  turn_ = await_turn_at_hardware(board_);
  const bool flashes = board_.may_flash && flash_.exists();
  // Opening first keeps a board that is in use from being flashed. A blank one may have no port yet.
  if (!flashes || port_.exists()) port_.open();
  if (flashes) {
    port_.close();
    refuse_changed_image(image_);
    flash_.run(image_.path(), board_);
    port_.open_when_back();
  }
  return restart();
}

bool SerialLauncher::restart() {
  if (!reset_.exists()) return false;
  port_.discard();
  if (reset_.names_port()) port_.close();
  reset_.run(image_.path(), board_);
  if (reset_.names_port()) port_.open_when_back();
  return true;
}

std::optional<Death> SerialLauncher::receive(std::string& bytes, Instant deadline) {
  port_.receive(bytes, deadline);
  return std::nullopt;
}

}  // namespace manx
