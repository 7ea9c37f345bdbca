#include "system/local_socket.hpp"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstddef>
#include <cstring>
#include <utility>

namespace manx {
namespace {

constexpr int local_flags = SOCK_CLOEXEC | SOCK_NONBLOCK;

// `attach` is bind or connect.
Descriptor attached_socket(std::string_view name, int (*attach)(int, const sockaddr*, socklen_t)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  const size_t size =
      offsetof(sockaddr_un, sun_path) + 1 + name.copy(address.sun_path + 1, sizeof address.sun_path - 1);
  Descriptor made(socket(AF_UNIX, SOCK_SEQPACKET | local_flags, 0));
  if (attach(made.get(), reinterpret_cast<const sockaddr*>(&address), static_cast<socklen_t>(size)) != 0)
    return Descriptor();
  return made;
}

Descriptor if_own_user(Descriptor connection) {
  ucred peer{};
  socklen_t size = sizeof peer;
  if (getsockopt(connection.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != geteuid())
    return Descriptor();
  return connection;
}

struct DescriptorMessage {
  static constexpr size_t max_count = 16;

  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(max_count * sizeof(int))> control{};
  msghdr header{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
};

}  // namespace

std::array<Descriptor, 2> local_socket_pair() {
  std::array ends{-1, -1};
  socketpair(AF_UNIX, SOCK_SEQPACKET | local_flags, 0, ends.data());
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor listen_locally(std::string_view name) {
  Descriptor listener = attached_socket(name, bind);
  return listener && listen(listener.get(), 8) == 0 ? std::move(listener) : Descriptor();
}

Descriptor accept_own_user(const Descriptor& listener) {
  return if_own_user(Descriptor(accept4(listener.get(), nullptr, nullptr, local_flags)));
}

Descriptor connect_to_own_user(std::string_view name) { return if_own_user(attached_socket(name, connect)); }

bool send_descriptors(const Descriptor& socket, const std::vector<int>& numbers) {
  if (numbers.size() > DescriptorMessage::max_count) return false;
  const size_t size = numbers.size() * sizeof(int);
  DescriptorMessage message;
  cmsghdr* part = CMSG_FIRSTHDR(&message.header);
  *part = {.cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  std::memcpy(CMSG_DATA(part), numbers.data(), size);
  message.header.msg_controllen = CMSG_SPACE(size);
  return sendmsg(socket.get(), &message.header, MSG_NOSIGNAL) == 1;
}

std::vector<Descriptor> receive_descriptors(const Descriptor& socket) {
  DescriptorMessage message;
  if (recvmsg(socket.get(), &message.header, MSG_CMSG_CLOEXEC) != 1) return {};
  const cmsghdr* part = CMSG_FIRSTHDR(&message.header);
  if (part == nullptr || part->cmsg_type != SCM_RIGHTS) return {};
  std::vector<int> numbers((part->cmsg_len - CMSG_LEN(0)) / sizeof(int));
  std::memcpy(numbers.data(), CMSG_DATA(part), numbers.size() * sizeof(int));
  return {numbers.begin(), numbers.end()};
}

}  // namespace manx
