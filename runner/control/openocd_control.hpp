// openocd_control.hpp: a board behind a debug probe. Its link is semihosting, or a serial port.
#pragma once
#include <algorithm>
#include <cstdint>
#include <mutex>
#include <utility>
#include "control/gdb_stub.hpp"
#include "control/openocd.hpp"
#include "system/serial_port.hpp"
#include "target/target.hpp"

namespace manx {

class OpenOcdLauncher : public DebuggableLauncher {
 public:
  OpenOcdLauncher(const Image& image, const Board& board) : image_(image), board_(board) {}

  bool start() override;
  bool restart() override;
  void send(std::string_view bytes) override;
  std::optional<Death> receive(std::string& bytes, Instant deadline) override;
  [[nodiscard]] bool has_unread_bytes() const override { return !console_input_.empty(); }
  // The port could be another board's.
  [[nodiscard]] bool may_be_stale() const override { return port_.has_value(); }
  [[nodiscard]] std::string advice_on_silence() const override;
  [[nodiscard]] unsigned baud() const override { return port_ ? board_.serial.baud : 0; }
  std::optional<ArmRegisters> stop_core() override;
  std::optional<std::string> read_stopped_memory(Address address, size_t size) override;

  // These are in openocd_debugging.cpp.
  void start_for_debugger() override;
  void send_packet(std::string_view packet) override;
  void interrupt() override;
  std::optional<std::string> take_packet() override { return std::exchange(for_debugger_, std::nullopt); }
  [[nodiscard]] int packet_descriptor() const override { return stub_.descriptor(); }

 private:
  enum class Core : uint8_t { running, served, waiting, stopped, exited };

  void connect(bool for_debugger);
  void put_image_on_chip();
  void reset_and_halt();
  Core serve(std::string_view procedure, std::string& bytes);
  Death explain_stop();
  void relay_to_debugger(std::string& bytes);

  const Image& image_;
  const Board& board_;
  std::unique_lock<std::mutex> turn_;
  std::optional<SerialPort> port_;
  std::optional<OpenOcd> openocd_;

  std::string console_input_;
  Core core_ = Core::running;
  Instant last_activity_;
  Instant next_poll_;
  uint32_t exit_status_ = 0;

  GdbStub stub_;
  std::string last_resume_;               // gdb's, until it is answered
  std::optional<std::string> held_stop_;  // which may be a semihosting call
  std::optional<std::string> for_debugger_;
  bool debugger_wants_stop_ = false;
};

}  // namespace manx
