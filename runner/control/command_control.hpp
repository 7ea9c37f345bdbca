// command_control.hpp: a board that is flashed and reset by the commands of its board.toml, if it has any.
#pragma once
#include "channel/channel.hpp"
#include "control/board_command.hpp"
#include "control/control.hpp"

namespace manx {

class CommandControl : public Control {
 public:
  CommandControl(const Image& image, const Board& board, Channel& port)
      : image_(image), board_(board), port_(port) {}

  void load() override;
  bool reset() override { return reset_.exists(); }
  void run() override;

 private:
  const Image& image_;
  const Board& board_;
  Channel& port_;
  BoardCommand flash_{"flash", board_.flash_command};
  BoardCommand reset_{"reset", board_.reset_command};
};

}  // namespace manx
