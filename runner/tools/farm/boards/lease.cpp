#include "tools/farm/boards/lease.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <sys/stat.h>

#include "report/result_text.hpp"
#include "support/text.hpp"
#include "system/output_file.hpp"

namespace manx::farm {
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

std::optional<Lease> Lease::take(const std::string& path, std::string_view purpose, bool is_for_all) {
  Lease lease;
  lease.file_ = open_lease(path, is_for_all);
  const flock whole{.l_type = F_WRLCK};
  if (fcntl(lease.file_.get(), F_OFD_SETLK, &whole) != 0) {
    if (errno == EAGAIN || errno == EACCES) return std::nullopt;
    throw unusable_lease(path, system_reason());
  }
  const passwd* user = getpwuid(getuid());
  lease.text_ = printable(fmt::format("{}, with {} (process {}), since {}",
                                      user != nullptr ? user->pw_name : std::to_string(getuid()), purpose,
                                      getpid(), utc_text(std::chrono::system_clock::now())));
  if (ftruncate(lease.file_.get(), 0) != 0 || !write_all(lease.file_.get(), lease.text_))
    throw unusable_lease(path, system_reason());
  return lease;
}

std::optional<std::string> Lease::holder(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | lease_flags));
  flock whole{.l_type = F_WRLCK};
  if (!file || fcntl(file.get(), F_OFD_GETLK, &whole) != 0 || whole.l_type == F_UNLCK) return std::nullopt;
  std::array<char, 512> text{};
  const ssize_t count = read(file.get(), text.data(), text.size());
  return count > 0 ? printable(first_line({text.data(), static_cast<size_t>(count)})) : "someone";
}

std::string lease_path(const Farm& farm, const FarmBoard& board) {
  return fmt::format("{}/manx-board-{}.lease", farm.leases, plain_name(board.name));
}

}  // namespace manx::farm
