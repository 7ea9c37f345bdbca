#include "system/tcp.hpp"

#include <fmt/format.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>

#include <cerrno>
#include <charconv>
#include <memory>
#include <utility>

#include "support/text.hpp"
#include "system/interruption.hpp"

namespace manx {
namespace {

// Returns an errno, or 0.
int finish_connecting(const Descriptor& socket, Instant deadline) {
  for (pollfd watched{socket.get(), POLLOUT, 0}; poll(&watched, 1, 50) <= 0;) {
    if (Clock::now() >= deadline || was_interrupted()) return ETIMEDOUT;
  }
  int error = 0;
  socklen_t size = sizeof error;
  getsockopt(socket.get(), SOL_SOCKET, SO_ERROR, &error, &size);
  return error;
}

// No byte is held back, and a peer that vanishes without a word is noticed within 10 s.
void tune(const Descriptor& socket) {
  const auto set = [&](int level, int option, int value) {
    setsockopt(socket.get(), level, option, &value, sizeof value);
  };
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
  set(IPPROTO_TCP, TCP_KEEPIDLE, 2);
  set(IPPROTO_TCP, TCP_KEEPINTVL, 2);
  set(IPPROTO_TCP, TCP_USER_TIMEOUT, 10'000);
}

}  // namespace

bool is_network_port(std::string_view port) { return port.starts_with("tcp:") || contains(port, "://"); }

TcpAddress parse_tcp_address(std::string_view text, Place place) {
  constexpr std::string_view scheme = "tcp://";
  const auto wrong = [&](std::string_view cause) {
    return InputError(place, fmt::format("the port '{}' {}", text, cause),
                      "write it like tcp://localhost:7777, with an IPv6 address in square brackets");
  };
  if (!text.starts_with(scheme)) throw wrong("is no path, and does not begin with tcp://");
  const std::string_view rest = text.substr(scheme.size());
  const size_t colon = rest.rfind(':');
  const std::string_view digits = rest.substr(colon == npos ? rest.size() : colon + 1);
  uint16_t port = 0;
  if (std::from_chars(digits.begin(), digits.end(), port).ptr != digits.end() || port == 0)
    throw wrong("does not end in a number from 1 to 65535");
  std::string_view host = rest.substr(0, colon);
  const bool has_brackets = host.starts_with('[') && host.ends_with(']');
  if (has_brackets) host = host.substr(1, host.size() - 2);
  if (host.empty() || host.find_first_of(has_brackets ? "[]/@ " : "[]/@ :") != npos)
    throw wrong("names no host");
  return {std::string(host), port};
}

TcpConnection connect_to(const TcpAddress& address, Instant deadline) {
  const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  const int failure =
      getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &wanted, &first);
  if (failure != 0)
    return {Descriptor(), gai_strerror(failure), "check the host's name, or give its address in numbers"};
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(first, freeaddrinfo);
  int error = 0;
  for (const addrinfo* one = first; one != nullptr; one = one->ai_next) {
    Descriptor connection(socket(one->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    int result = connection && connect(connection.get(), one->ai_addr, one->ai_addrlen) == 0 ? 0 : errno;
    if (result == EINPROGRESS) result = finish_connecting(connection, deadline);
    if (result == 0) {
      tune(connection);
      return {std::move(connection), "", ""};
    }
    // A refusal says more than that the host's other address cannot be reached.
    if (error != ECONNREFUSED) error = result;
  }
  errno = error;
  return {Descriptor(), system_reason(),
          error == ECONNREFUSED ? "start the serial server, and check the number of its port"
                                : "check that the host is up, and that no firewall is in the way"};
}

}  // namespace manx
