// debugged_process.hpp: a PC image that gdb or gdbserver starts, with its link on pipes of the runner's.
#pragma once
#include "channel/pipe_channel.hpp"
#include "control/control.hpp"
#include "control/gdb_stub.hpp"

namespace manx {

class DebuggedProcess : public Control, public GdbServer {
 public:
  DebuggedProcess(const Image& image, PipeChannel& pipes) : image_(image), pipes_(pipes) { pipes.open(); }

  // What joins a program's standard streams to the link, in a shell's words.
  [[nodiscard]] std::string redirection() const;

  // For either debugger: a shell that understands redirection(), and an image that only serves its link.
  [[nodiscard]] std::vector<std::string> debugger_variables() const;

  // The image executes itself again, and so keeps its debugger.
  bool reset() override { return true; }
  void run() override;
  void watch(Poller& poller) override;
  bool poll(const Poller& poller) override;
  GdbServer* gdb_server() override { return this; }

  // These go through gdbserver.
  void start_for_debugger() override;
  void send_packet(std::string_view packet) override { stub_.send(packet); }
  void interrupt() override { stub_.interrupt(); }
  std::optional<std::string> take_packet() override { return stub_.take_packet(); }

 private:
  const Image& image_;
  PipeChannel& pipes_;
  std::optional<ChildProcess> server_;
  Descriptor messages_;
  std::string messages_text_;
  GdbStub stub_;
};

}  // namespace manx
