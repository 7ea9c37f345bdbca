#include "channel/tcp_channel.hpp"

#include <fmt/format.h>

#include <cstdint>

#include "channel/serial_channel.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

constexpr Duration connecting_limit = std::chrono::seconds(5);
constexpr Duration between_tries = std::chrono::milliseconds(50);

// IAC, and then WILL, WONT, DO or DONT.
bool is_telnet_option(std::string_view bytes) {
  const auto verb = static_cast<uint8_t>(bytes[1]);
  return bytes[0] == '\xff' && verb >= 0xfb && verb <= 0xfe;
}

}  // namespace

TcpChannel::TcpChannel(const std::string& name)
    : StreamChannel(fmt::format("check that the board is powered and flashed, and that the server at {} has "
                                "its UART open at the firmware's baud rate, with no other client",
                                name)),
      name_(name),
      address_(parse_tcp_address(name)) {}

void TcpChannel::connect(Duration patience, std::string_view failure) {
  const Instant last_try = Clock::now() + patience;
  for (;; wait_readable({}, Clock::now() + between_tries)) {
    TcpConnection connection = connect_to(address_, Clock::now() + connecting_limit);
    if (connection.socket) return attach(std::move(connection.socket));
    if (Clock::now() >= last_try || was_interrupted())
      throw RigError(fmt::format("{}: {}", failure, connection.trouble), connection.next_step);
  }
}

void TcpChannel::open() { connect({}, "cannot connect to " + name_); }

void TcpChannel::reopen() {
  connect(connecting_limit, fmt::format("the port {} went away, and did not come back within {}", name_,
                                        format_duration(connecting_limit)));
}

void TcpChannel::receive(const Poller& poller, std::string& bytes) {
  const size_t earlier = bytes.size();
  StreamChannel::receive(poller, bytes);
  refuse_telnet(std::string_view(bytes).substr(earlier));
  if (is_open()) return;
  ++losses_;
  // A server that is busy may close each connection at once.
  wait_readable({}, Clock::now() + between_tries);
  reopen();
}

void TcpChannel::discard() { refuse_telnet(take_stale_bytes()); }

// Telnet changes the byte 0xff, so the link would work at first and then fail at random.
void TcpChannel::refuse_telnet(std::string_view bytes) {
  constexpr size_t option_bytes = 3;
  first_bytes_ += bytes.substr(0, 2 * option_bytes - first_bytes_.size());
  if (first_bytes_.size() == 2 * option_bytes && is_telnet_option(first_bytes_) &&
      is_telnet_option(first_bytes_.substr(option_bytes))) {
    throw RigError(fmt::format("the server at {} speaks Telnet or RFC 2217, which changes some bytes", name_),
                   "set it to raw TCP");
  }
}

std::optional<Channel::Port> TcpChannel::port() const {
  if (losses_ == 0) return StreamChannel::port();
  return Port{0, fmt::format("the server at {} closed the connection {}: see whether another client has the "
                             "port, and whether the server can open the UART",
                             name_, count_of(losses_, "time"))};
}

std::unique_ptr<Channel> make_port_channel(const SerialSettings& settings) {
  if (is_network_port(settings.port)) return std::make_unique<TcpChannel>(settings.port);
  return std::make_unique<SerialChannel>(settings);
}

}  // namespace manx
