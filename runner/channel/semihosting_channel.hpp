// semihosting_channel.hpp: the console of semihosting. A control serves the target's calls from these
// buffers.
#pragma once
#include <utility>

#include "channel/channel.hpp"

namespace manx {

class SemihostingChannel : public Channel {
 public:
  std::string input;   // for the target to read
  std::string output;  // that it has written

  void send(std::string_view bytes) override {
    constexpr size_t max_input_bytes = 65536;
    if (input.size() < max_input_bytes) input += bytes;
  }

  void receive(const Poller& /*poller*/, std::string& bytes) override { drain(bytes); }
  void drain(std::string& bytes) override { bytes += std::exchange(output, {}); }
  void discard() override {
    input.clear();
    output.clear();
  }
  [[nodiscard]] bool has_unread_bytes() const override { return !input.empty(); }
};

}  // namespace manx
