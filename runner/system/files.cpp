#include "system/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace manx {
namespace {

std::optional<FileStatus> read_status(int folder, const char* path, int flags) {
  struct statx status{};
  if (statx(folder, path, flags, STATX_BASIC_STATS | STATX_BTIME, &status) != 0) return std::nullopt;
  const auto nanoseconds = [](const statx_timestamp& time) -> int64_t {
    return time.tv_sec * 1'000'000'000 + time.tv_nsec;
  };
  return FileStatus{
      S_ISREG(status.stx_mode),
      S_ISDIR(status.stx_mode),
      status.stx_size,
      uint64_t{status.stx_dev_major} << 32 | status.stx_dev_minor,
      status.stx_ino,
      nanoseconds(status.stx_mtime),
      nanoseconds(status.stx_ctime),
      (status.stx_mask & STATX_BTIME) != 0 ? std::optional(nanoseconds(status.stx_btime)) : std::nullopt};
}

}  // namespace

std::optional<FileStatus> status_of(const std::string& path) {
  return read_status(AT_FDCWD, path.c_str(), 0);
}

std::optional<FileStatus> status_of(const Descriptor& file) {
  return read_status(file.get(), "", AT_EMPTY_PATH);
}

bool may_write(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

Descriptor open_to_read(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

Descriptor open_to_patch(const std::string& path) {
  return Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC));
}

bool write_at(const Descriptor& file, uint64_t offset, std::string_view bytes) {
  return pwrite(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset)) == std::ssize(bytes);
}

Descriptor lock_file(const std::string& path) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file && errno == EISDIR) file = open_to_read(path);
  if (file) flock(file.get(), LOCK_EX);
  return file;
}

Descriptor memory_file(std::string_view bytes) {
  Descriptor file(memfd_create("manx", MFD_CLOEXEC));
  return write_all(file.get(), bytes) ? std::move(file) : Descriptor();
}

Descriptor open_to_append(const std::string& path) {
  return Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
}

std::string read_at(const Descriptor& file, uint64_t offset, size_t max_bytes) {
  std::string bytes(max_bytes, 0);
  const ssize_t count = pread(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
  bytes.resize(count > 0 ? static_cast<size_t>(count) : 0);
  return bytes;
}

bool make_temporary_folder(std::string& path) { return mkdtemp(path.data()) != nullptr; }

}  // namespace manx
