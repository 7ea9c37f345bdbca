// pipe_channel.hpp: the standard input and output of a PC image or an emulator.
#pragma once
#include "channel/channel.hpp"
#include "system/child_process.hpp"

namespace manx {

class PipeChannel : public Channel {
 public:
  // All four ends stay open here, so that unread bytes can be dropped.
  Pipe input;
  Pipe output;

  // Makes new pipes, for a new process.
  void open() override {
    input = Pipe::to_child();
    output = Pipe::from_child();
  }

  void send(std::string_view bytes) override { write_all(input.ours.get(), bytes); }
  void watch(Poller& poller) const override { poller.watch(output.ours.get()); }

  void receive(const Poller& poller, std::string& bytes) override {
    if (poller.is_ready(output.ours.get())) read_available(output.ours.get(), bytes);
  }

  void drain(std::string& bytes) override { read_pending(output.ours.get(), bytes); }

  void discard() override {
    std::string stale;
    drain(stale);
    read_pending(input.theirs.get(), stale);
  }
};

}  // namespace manx
