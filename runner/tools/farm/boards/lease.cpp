#include "tools/farm/boards/lease.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "report/result_text.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/interruption.hpp"
#include "system/processes.hpp"

namespace manx::farm {

std::optional<Lease> Lease::take(const std::string& path, std::string_view purpose, bool is_for_all) {
  std::string text = printable(fmt::format("{}, with {} (process {}), since {}", login_name(), purpose,
                                           own_process(), utc_text(std::chrono::system_clock::now())));
  std::optional<LeaseFile> lock = take_lease_file(path, text, is_for_all);
  if (!lock) return std::nullopt;
  return Lease(std::move(*lock), path, std::move(text));
}

std::optional<std::string> Lease::holder(const std::string& path) {
  const std::optional<std::string> text = read_lease_file(path);
  if (!text) return std::nullopt;
  return text->empty() ? "someone" : printable(first_line(*text));
}

std::optional<std::string> Lease::revoke(const std::string& path, const std::string& reason) {
  std::optional<std::string> former = holder(path);
  if (!former) return std::nullopt;
  write_shared_file(
      path, fmt::format("{}\nrevoked by {}{}{}", *former, login_name(), reason.empty() ? "" : ": ", reason));
  // The holder switches its board off first.
  constexpr Duration patience = 30s;
  for (const Instant limit = Clock::now() + patience; holder(path) == former;) {
    if (was_interrupted() || Clock::now() > limit) {
      throw RigError(fmt::format("the lease is still held by {}", *former),
                     "the process may be suspended; it stops once it goes on, or you may kill it");
    }
    wait_readable({}, Clock::now() + 10ms);
  }
  return former;
}

std::optional<std::string> Lease::revocation() const {
  const std::string text = read_at(lock_.file, 0, 4096);
  if (const size_t end = text.find("\nrevoked by "); end != npos) return printable(text.substr(end + 1));
  if (status_of(path_).value_or(FileStatus()).inode == status_of(lock_.file).value_or(FileStatus()).inode)
    return std::nullopt;
  return fmt::format("revoked, since {} was deleted", printable(path_));
}

LeaseWatch::LeaseWatch(std::span<const Lease> leases)
    : thread_([leases](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any timer;
        const auto is_revoked = [](const Lease& lease) { return lease.revocation().has_value(); };
        while (!timer.wait_for(lock, stop, 100ms, [&] { return stop.stop_requested(); })) {
          if (std::ranges::any_of(leases, is_revoked)) return interrupt_self();
        }
      }) {}

std::string lease_path(const Farm& farm, const FarmBoard& board) {
  return fmt::format("{}/manx-board-{}.lease", farm.leases, plain_name(board.name));
}

}  // namespace manx::farm
