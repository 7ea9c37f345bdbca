// openocd_control.hpp: a board behind a debug probe.
#pragma once
#include <cstdint>
#include <utility>

#include "channel/semihosting_channel.hpp"
#include "control/control.hpp"
#include "control/gdb_stub.hpp"
#include "control/openocd.hpp"
#include "control/openocd_loader.hpp"

namespace manx {

class OpenOcdControl : public Control, public GdbServer {
 public:
  // `link` may be the console. If it is not, what the firmware prints through semihosting is still taken.
  OpenOcdControl(const Image& image, const Board& board, Channel& link, SemihostingChannel& console)
      : image_(image), board_(board), link_(link), console_(console) {}

  void load() override { connect(false); }
  bool reset() override;
  void run() override;
  void watch(Poller& poller) override;
  bool poll(const Poller& poller) override;
  Termination explain_end() override;
  void on_sent() override;
  Registers halt() override;
  std::optional<std::string> read_memory(Address address, size_t size) override;
  bool write_memory(Address address, std::string_view bytes) override;
  GdbServer* gdb_server() override { return this; }

  // These are in openocd_debugging.cpp.
  void start_for_debugger() override;
  void send_packet(std::string_view packet) override;
  void interrupt() override;
  std::optional<std::string> take_packet() override { return std::exchange(for_debugger_, std::nullopt); }

 private:
  enum class Core : uint8_t { running, served, waiting, stopped, exited };

  [[nodiscard]] bool links_by_semihosting() const { return &link_ == &console_; }
  void connect(bool for_debugger);
  // Throws RigError unless the probe reads a word of the image correctly.
  void check_probe();
  Core serve(std::string_view procedure);
  void relay_to_debugger();

  const Image& image_;
  const Board& board_;
  Channel& link_;
  SemihostingChannel& console_;
  std::optional<OpenOcd> openocd_;
  std::optional<OpenOcdLoader> loader_;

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
