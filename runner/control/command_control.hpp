// command_control.hpp: a board at the end of a serial port, with whatever flash and reset commands it has.
#pragma once
#include <algorithm>
#include <mutex>
#include "control/board_command.hpp"
#include "system/serial_port.hpp"
#include "target/target.hpp"

namespace manx {

class SerialLauncher : public Launcher {
 public:
  SerialLauncher(const Image& image, const Board& board) : image_(image), board_(board) {}

  bool start() override;
  bool restart() override;
  void send(std::string_view bytes) override { port_.send(bytes); }
  std::optional<Death> receive(std::string& bytes, Instant deadline) override;
  [[nodiscard]] bool may_be_stale() const override { return true; }
  [[nodiscard]] std::string advice_on_silence() const override { return port_.advice_on_silence(); }
  [[nodiscard]] unsigned baud() const override { return board_.serial.baud; }

 private:
  const Image& image_;
  const Board& board_;
  std::unique_lock<std::mutex> turn_;
  BoardCommand flash_{"flash", board_.flash_command};
  BoardCommand reset_{"reset", board_.reset_command};
  SerialPort port_{board_.serial};
};

}  // namespace manx
