#include "control/command_control.hpp"

namespace manx {

void CommandControl::load() {
  const bool flashes = board_.may_flash && flash_.exists();
  // Opening first keeps a board that is in use from being flashed. A blank one may have no port yet.
  if (!flashes || port_.exists()) port_.open();
  if (!flashes) return;
  port_.close();
  refuse_changed_image(image_);
  flash_.run(image_.path(), board_);
  port_.reopen();
}

void CommandControl::run() {
  if (reset_.names_port()) port_.close();
  reset_.run(image_.path(), board_);
  if (reset_.names_port()) port_.reopen();
}

}  // namespace manx
