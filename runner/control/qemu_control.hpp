// qemu_control.hpp: runs an ARM image under QEMU, and restarts it by reset.
//
// QEMU's own semihosting would give the firmware the host's files and shell. So it is off, or for an
// image that needs it, every call comes to the runner, which serves only the console.
#pragma once
#include <cstdint>
#include <utility>
#include "control/gdb_stub.hpp"
#include "control/instruction_counter.hpp"
#include "control/memory_watch.hpp"
#include "system/child_process.hpp"
#include "target/target.hpp"

namespace manx {

class QemuLauncher : public DebuggableLauncher {
 public:
  QemuLauncher(const Image& image, const Board& board) : image_(image), board_(board) {}

  bool start() override;
  bool restart() override;
  void send(std::string_view bytes) override;
  std::optional<Death> receive(std::string& bytes, Instant deadline) override;
  [[nodiscard]] std::string advice_on_silence() const override { return advice_on_start_up(board_); }
  [[nodiscard]] bool has_unread_bytes() const override { return !console_input_.empty(); }
  std::optional<ArmRegisters> stop_core() override;
  std::optional<std::string> read_stopped_memory(Address address, size_t size) override;

  void start_for_debugger() override;
  void send_packet(std::string_view packet) override;
  void interrupt() override;
  std::optional<std::string> take_packet() override { return std::exchange(for_debugger_, std::nullopt); }
  [[nodiscard]] int packet_descriptor() const override { return stub_.descriptor(); }

 private:
  struct Buffer {
    Address address = 0;
    size_t size = 0;
  };

  [[nodiscard]] bool uses_semihosting() const { return image_.hostops() == "semihosting"; }
  [[nodiscard]] std::vector<std::string> command() const;
  bool stop();
  void serve_call(std::string_view request, std::string& bytes);
  void answer_call(int64_t result, int error);
  void finish_read();
  Death explain_exit();

  const Image& image_;
  const Board& board_;
  std::optional<ChildProcess> qemu_;
  Pipe serial_in_;
  Descriptor serial_out_;
  Descriptor messages_;
  std::string messages_text_;
  GdbStub stub_;
  InstructionCounter counter_{image_};
  MemoryWatch watch_{image_.elf()};
  std::optional<std::string> for_debugger_;
  std::string last_request_;  // the debugger's
  bool is_stopped_ = false;
  bool stub_said_exit_ = false;

  std::string console_input_;
  std::optional<Buffer> waiting_read_;
};

}  // namespace manx
