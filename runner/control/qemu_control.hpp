// qemu_control.hpp: runs an image under QEMU, and restarts it by reset.
//
// QEMU's own semihosting would give the firmware the host's files and shell. So it is off, or for an
// image that needs it, every call comes to the runner, which serves only the console.
#pragma once
#include <cstdint>
#include <utility>

#include "channel/pipe_channel.hpp"
#include "channel/semihosting_channel.hpp"
#include "control/control.hpp"
#include "control/gdb_stub.hpp"
#include "control/instruction_counter.hpp"
#include "control/memory_watch.hpp"
#include "control/ram_clearing.hpp"

namespace manx {

class QemuControl : public Control, public GdbServer {
 public:
  QemuControl(const Image& image, const Board& board, PipeChannel& uart, SemihostingChannel& console)
      : image_(image), board_(board), uart_(uart), console_(console) {}
  ~QemuControl() override;

  bool reset() override;
  void run() override;
  void prepare_to_clear() override { will_clear_ = true; }
  void clear_at_next_reset() override { must_clear_ = will_clear_; }
  void watch(Poller& poller) override;
  bool poll(const Poller& poller) override;
  Termination explain_end() override;
  void on_sent() override;
  Registers halt() override;
  std::optional<std::string> read_memory(Address address, size_t size) override;
  bool halt_to_read() override { return qemu_ && stop(); }
  bool write_while_running(Address address, std::string_view bytes) override;
  GdbServer* gdb_server() override { return this; }

  void start_for_debugger() override;
  void send_packet(std::string_view packet) override;
  void interrupt() override;
  std::optional<std::string> take_packet() override { return std::exchange(for_debugger_, std::nullopt); }

 private:
  struct Buffer {
    Address address = 0;
    size_t size = 0;
  };

  [[nodiscard]] bool uses_semihosting() const { return image_.hostops() == "semihosting"; }
  [[nodiscard]] std::vector<std::string> command() const;
  bool stop();
  void serve_call(std::string_view request);
  void answer_call(int64_t result, int error);
  void finish_read();

  const Image& image_;
  const Board& board_;
  PipeChannel& uart_;
  SemihostingChannel& console_;
  std::optional<KeptProcess> qemu_;
  Descriptor messages_;
  std::string messages_text_;
  GdbStub stub_;
  InstructionCounter counter_{image_};
  MemoryWatch watch_{image_};
  std::optional<std::string> watch_hit_;  // the cause of the fault
  std::optional<std::string> for_debugger_;
  std::string last_request_;  // the debugger's
  std::optional<RamClearer> clearer_;
  bool will_clear_ = false;
  bool must_clear_ = false;
  bool is_stopped_ = false;
  bool stub_said_exit_ = false;
  std::optional<Buffer> waiting_read_;
};

}  // namespace manx
