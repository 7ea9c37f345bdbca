#include "system/descriptor.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace manx {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Descriptor Descriptor::inherit(int number, bool may_block) {
  if (!may_block) fcntl(number, F_SETFL, O_NONBLOCK);
  fcntl(number, F_SETFD, FD_CLOEXEC);
  return Descriptor(number);
}

Descriptor Descriptor::duplicate(int lowest) const {
  return Descriptor(fcntl(number_, F_DUPFD_CLOEXEC, lowest));
}

bool is_terminal(int descriptor) { return isatty(descriptor) != 0; }

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
  }
  return true;
}

void write_available(int descriptor, std::string& bytes) {
  const ssize_t count = bytes.empty() ? 0 : write(descriptor, bytes.data(), bytes.size());
  if (count >= 0 || errno != EAGAIN) bytes.erase(0, count >= 0 ? static_cast<size_t>(count) : bytes.size());
}

bool read_available(int descriptor, std::string& bytes, size_t max_bytes) {
  std::array<char, 65536> block;
  const ssize_t count = read(descriptor, block.data(), std::min(max_bytes, block.size()));
  if (count > 0) bytes.append(block.data(), static_cast<size_t>(count));
  return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

void read_pending(int descriptor, std::string& bytes) {
  int pending = 0;
  if (ioctl(descriptor, FIONREAD, &pending) != 0 || pending == 0) return;
  const size_t earlier = bytes.size();
  bytes.resize(earlier + static_cast<size_t>(pending));
  const ssize_t count = read(descriptor, bytes.data() + earlier, static_cast<size_t>(pending));
  bytes.resize(earlier + static_cast<size_t>(std::max<ssize_t>(count, 0)));
}

void read_messages(Descriptor& descriptor, std::string& messages) {
  constexpr size_t max_bytes = 8192;
  if (descriptor && !read_available(descriptor.get(), messages)) descriptor = Descriptor();
  messages.erase(0, std::max(messages.size(), max_bytes) - max_bytes);
}

}  // namespace manx
