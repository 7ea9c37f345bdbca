// emulator_control.hpp: any emulator that a command starts, and that offers the UART on a TCP port or a
// pseudo-terminal.
//
// Each run gets a port of its own. A restart types at the emulator's console, or else starts it again.
#pragma once
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "channel/stream_channel.hpp"
#include "control/control.hpp"
#include "system/child_process.hpp"
#include "system/loopback.hpp"
#include "system/temporary_folder.hpp"

namespace manx {

class EmulatorControl : public Control {
 public:
  EmulatorControl(const Image& image, const Board& board, StreamChannel& uart)
      : image_(image), board_(board), settings_(board.emulator), uart_(uart) {}

  bool reset() override;
  void run() override;
  void watch(Poller& poller) override;
  bool poll(const Poller& poller) override;
  Termination explain_end() override;

 private:
  void start();
  void launch();
  [[nodiscard]] std::string terminal_path() const { return folder_->path() + "/uart"; }
  Descriptor try_port();
  void type(const std::vector<std::string>& lines);
  // Each returns false if the emulator ends first.
  bool await_prompt();
  bool await(std::string_view what, const std::function<bool()>& has_happened, std::string_view next_step);
  [[nodiscard]] RigError failure(std::string_view what, std::string_view next_step) const;
  // What it did, and the last of what it printed.
  [[nodiscard]] std::string report(std::string_view what) const;
  std::string how_it_ended();

  const Image& image_;
  const Board& board_;
  const EmulatorSettings& settings_;
  StreamChannel& uart_;
  std::optional<ReservedPort> tcp_port_;
  std::optional<TemporaryFolder> folder_;
  Descriptor console_;
  Descriptor messages_;
  Descriptor lifeline_;
  std::string messages_text_;
  std::optional<ChildProcess> process_;
};

}  // namespace manx
