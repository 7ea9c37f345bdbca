// tcp_channel.hpp: a board's UART, through a server that passes its bytes unchanged.
//
// A lost connection is made again. What was lost meanwhile is damage to the link, which the session repairs.
#pragma once
#include <memory>

#include "channel/stream_channel.hpp"
#include "system/serial_port.hpp"
#include "system/tcp.hpp"

namespace manx {

class TcpChannel : public StreamChannel {
 public:
  // Throws InputError.
  explicit TcpChannel(const std::string& name);

  void open() override;
  void reopen() override;
  void receive(const Poller& poller, std::string& bytes) override;
  void discard() override;
  [[nodiscard]] std::optional<Port> port() const override;

 private:
  void connect(Duration patience, std::string_view failure);
  void refuse_telnet(std::string_view bytes);

  std::string name_;
  TcpAddress address_;
  std::string first_bytes_;
  size_t losses_ = 0;
};

// The channel for a port of either kind, not yet open. `settings` must outlive it.
std::unique_ptr<Channel> make_port_channel(const SerialSettings& settings);

}  // namespace manx
