// debugged_process.hpp: a PC image that gdb or gdbserver starts, with its link on pipes of the runner's.
#pragma once
#include "control/gdb_stub.hpp"
#include "system/child_process.hpp"
#include "target/target.hpp"

namespace manx {

class DebuggedProcess : public DebuggableLauncher {
 public:
  explicit DebuggedProcess(const Image& image) : image_(image) {}

  // What joins a program's standard streams to the link, in a shell's words.
  [[nodiscard]] std::string redirection() const;

  // For either debugger: a shell that understands redirection(), and an image that only serves its link.
  [[nodiscard]] std::vector<std::string> debugger_variables() const;

  // The debugger starts the process.
  bool start() override { return true; }
  bool restart() override { return false; }
  void send(std::string_view bytes) override;
  std::optional<Death> receive(std::string& bytes, Instant deadline) override;
  [[nodiscard]] std::string advice_on_silence() const override { return "let the program continue"; }

  // These go through gdbserver.
  void start_for_debugger() override;
  void send_packet(std::string_view packet) override { stub_.send(packet); }
  void interrupt() override { stub_.interrupt(); }
  std::optional<std::string> take_packet() override { return stub_.take_packet(); }
  [[nodiscard]] int packet_descriptor() const override { return stub_.descriptor(); }

 private:
  const Image& image_;
  Pipe commands_ = Pipe::to_child();
  Pipe output_ = Pipe::from_child();
  std::optional<ChildProcess> server_;
  Descriptor messages_;
  std::string messages_text_;
  GdbStub stub_;
};

}  // namespace manx
