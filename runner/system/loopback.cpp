#include "system/loopback.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/tcp.h>
#include <sys/un.h>

#include <charconv>

#include "support/error.hpp"

namespace manx {
namespace {

sockaddr_in loopback(uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

void turn_on(const Descriptor& socket, int level, int option) {
  const int on = 1;
  setsockopt(socket.get(), level, option, &on, sizeof on);
}

// Each packet is answered before the next is sent, so none may be held back.
Descriptor made_prompt(Descriptor socket) {
  turn_on(socket, IPPROTO_TCP, TCP_NODELAY);
  fcntl(socket.get(), F_SETFL, O_NONBLOCK);
  return socket;
}

}  // namespace

Descriptor listen_on_loopback(uint16_t port) {
  Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  turn_on(listener, SOL_SOCKET, SO_REUSEADDR);
  const sockaddr_in address = loopback(port);
  if (bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener.get(), 1) != 0) {
    throw RigError(fmt::format("cannot listen on 127.0.0.1:{}: {}", port, system_reason()),
                   "stop the program that has that port, or choose another with --server-port");
  }
  return listener;
}

Descriptor connect_to_loopback(uint16_t port) {
  Descriptor connection(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address = loopback(port);
  if (connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    throw RigError(fmt::format("cannot connect to 127.0.0.1:{}: {}", port, system_reason()), "try again");
  return made_prompt(std::move(connection));
}

Descriptor accept_from(const Descriptor& listener) {
  return made_prompt(Descriptor(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC)));
}

uint16_t port_of(const Descriptor& listener) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

// The port itself must be left free, so the claim is a name in the kernel's abstract namespace.
ReservedPort::ReservedPort() : claim_(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  for (int tries = 0; tries < 100; ++tries) {
    number_ = port_of(listen_on_loopback(0));
    sockaddr_un name{.sun_family = AF_UNIX};
    fmt::format_to(name.sun_path + 1, "manx-port-{}", number_);
    if (bind(claim_.get(), reinterpret_cast<const sockaddr*>(&name), sizeof name) == 0) return;
  }
  throw RigError("cannot reserve a TCP port: " + system_reason(), "run fewer images at once");
}

uint16_t announced_port(std::string_view messages, std::string_view rest) {
  constexpr std::string_view lead = "Listening on port ";
  for (size_t at = 0; (at = messages.find(lead)) != std::string_view::npos;) {
    messages.remove_prefix(at + lead.size());
    uint16_t port = 0;
    const char* end = std::from_chars(messages.begin(), messages.end(), port).ptr;
    if (std::string_view(end, messages.end()).starts_with(rest)) return port;
  }
  return 0;
}

}  // namespace manx
