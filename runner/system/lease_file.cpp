#include "system/lease_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <limits>

#include "support/error.hpp"
#include "system/files.hpp"

namespace manx {
namespace {

constexpr size_t max_shared_bytes = 4096;
constexpr int lease_flags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;

InputError unusable_lease(const std::string& path, std::string_view reason) {
  return {{path},
          fmt::format("cannot use the file: {}", reason),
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

// A folder can have only shared locks, so each name takes one byte of it, and then looks for another holder.
struct flock byte_of_name(const std::string& path, short type) {
  uint64_t hash = 0;
  for (const char next : path.substr(path.rfind('/') + 1))
    hash = hash * 1099511628211U + static_cast<uint8_t>(next);
  return {.l_type = type,
          .l_start = static_cast<off_t>(hash % uint64_t{std::numeric_limits<off_t>::max()}),
          .l_len = 1};
}

Descriptor open_folder_of(const std::string& path) {
  return Descriptor(open((path.substr(0, path.rfind('/') + 1) + '.').c_str(), O_RDONLY | O_CLOEXEC));
}

bool is_locked_by_another(const Descriptor& file, struct flock range) {
  return file && fcntl(file.get(), F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

// In /tmp, one user cannot rename a file over another's.
void overwrite(const Descriptor& file, const std::string& path, std::string_view text) {
  if (!write_at(file, 0, text) || ftruncate(file.get(), static_cast<off_t>(text.size())) != 0)
    throw unusable_lease(path, system_reason());
}

}  // namespace

std::optional<LeaseFile> take_lease_file(const std::string& path, std::string_view text, bool is_for_all) {
  LeaseFile lease{open_lease(path, is_for_all), open_folder_of(path)};
  const struct flock whole{.l_type = F_WRLCK};
  if (fcntl(lease.file.get(), F_OFD_SETLK, &whole) != 0) {
    if (errno == EAGAIN || errno == EACCES) return std::nullopt;
    throw unusable_lease(path, system_reason());
  }
  const struct flock own_byte = byte_of_name(path, F_RDLCK);
  fcntl(lease.folder.get(), F_OFD_SETLK, &own_byte);
  if (is_locked_by_another(lease.folder, byte_of_name(path, F_WRLCK))) return std::nullopt;
  overwrite(lease.file, path, text);
  return lease;
}

std::optional<std::string> read_lease_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | lease_flags));
  if (is_locked_by_another(file, {.l_type = F_WRLCK})) return read_at(file, 0, max_shared_bytes);
  if (is_locked_by_another(open_folder_of(path), byte_of_name(path, F_WRLCK))) return "";
  return std::nullopt;
}

std::string read_shared_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | lease_flags));
  return file ? read_at(file, 0, max_shared_bytes) : "";
}

void write_shared_file(const std::string& path, std::string_view text) {
  overwrite(open_lease(path, true), path, text);
}

}  // namespace manx
