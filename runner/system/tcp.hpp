// tcp.hpp: connections to a server that the user has named, as tcp://HOST:PORT.
#pragma once
#include <cstdint>
#include <string>
#include <string_view>

#include "support/duration.hpp"
#include "support/error.hpp"
#include "system/descriptor.hpp"

namespace manx {

struct TcpAddress {
  std::string host;  // a name or a number
  uint16_t port = 0;
};

// Whether a port's name has the form of an address, right or wrong, and so is no path.
bool is_network_port(std::string_view port);

// Throws InputError.
TcpAddress parse_tcp_address(std::string_view text, Place place = {});

struct TcpConnection {
  Descriptor socket;    // it does not block
  std::string trouble;  // if there is no socket
  std::string_view next_step;
};

TcpConnection connect_to(const TcpAddress& address, Instant deadline);

}  // namespace manx
