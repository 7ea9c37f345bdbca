#include "system/lease_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "support/error.hpp"
#include "system/files.hpp"

namespace manx {
namespace {

constexpr int lease_flags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;

InputError unusable_lease(const std::string& path, std::string_view reason) {
  return {{path},
          fmt::format("cannot use the lease file: {}", reason),
          "check that its folder exists, and that everyone who uses the farm may write there"};
}

// Anyone may have put something under this name. In /tmp, O_CREAT fails on another user's file.
Descriptor open_lease(const std::string& path, bool is_for_all) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | lease_flags, 0666));
  if (file && is_for_all) fchmod(file.get(), 0666);
  if (!file && errno == EEXIST) file = Descriptor(open(path.c_str(), O_RDWR | lease_flags));
  struct stat facts{};
  if (!file || fstat(file.get(), &facts) != 0) throw unusable_lease(path, system_reason());
  if (!S_ISREG(facts.st_mode) || facts.st_nlink != 1)
    throw unusable_lease(path, "it is not an ordinary file");
  return file;
}

}  // namespace

Descriptor take_lease_file(const std::string& path, std::string_view text, bool is_for_all) {
  Descriptor file = open_lease(path, is_for_all);
  const struct flock whole{.l_type = F_WRLCK};
  if (fcntl(file.get(), F_OFD_SETLK, &whole) != 0) {
    if (errno == EAGAIN || errno == EACCES) return Descriptor();
    throw unusable_lease(path, system_reason());
  }
  if (ftruncate(file.get(), 0) != 0 || !write_all(file.get(), text))
    throw unusable_lease(path, system_reason());
  return file;
}

std::optional<std::string> read_lease_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | lease_flags));
  struct flock whole{.l_type = F_WRLCK};
  if (!file || fcntl(file.get(), F_OFD_GETLK, &whole) != 0 || whole.l_type == F_UNLCK) return std::nullopt;
  return read_at(file, 0, 512);
}

}  // namespace manx
