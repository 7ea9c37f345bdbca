// socket.hpp: blocking Unix stream sockets. Every failure throws.
#pragma once
#include <sys/socket.h>
#include <sys/un.h>

#include <cstdio>
#include <string>
#include <system_error>
#include <thread>

#include "system/descriptor.hpp"

inline int checked(int result, const std::string& what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
  return result;
}

// `attach` is ::bind or ::connect. The peer may still be starting, so it is tried for a while.
inline manx::Descriptor unix_socket(const std::string& path, int (*attach)(int, const sockaddr*, socklen_t)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.size() >= sizeof address.sun_path) throw std::runtime_error(path + ": the path is too long");
  path.copy(address.sun_path, path.size());
  manx::Descriptor made(checked(socket(AF_UNIX, SOCK_STREAM, 0), "socket"));
  for (int tries = 3000; attach(made.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0;
       --tries) {
    if (tries == 0) checked(-1, path);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return made;
}

// The path appears only once the socket is listening.
inline manx::Descriptor listen_at(const std::string& path) {
  const std::string draft = path + ".new";
  manx::Descriptor listener = unix_socket(draft, ::bind);
  checked(listen(listener.get(), 1), "listen");
  checked(std::rename(draft.c_str(), path.c_str()), path);
  return listener;
}
