#include "tools/farm/boards/lease.hpp"

#include <fmt/format.h>

#include "report/result_text.hpp"
#include "support/text.hpp"
#include "system/lease_file.hpp"
#include "system/processes.hpp"

namespace manx::farm {
std::optional<Lease> Lease::take(const std::string& path, std::string_view purpose, bool is_for_all) {
  Lease lease;
  lease.text_ = printable(fmt::format("{}, with {} (process {}), since {}", login_name(), purpose,
                                      own_process(), utc_text(std::chrono::system_clock::now())));
  lease.file_ = take_lease_file(path, lease.text_, is_for_all);
  return lease.file_ ? std::optional(std::move(lease)) : std::nullopt;
}

std::optional<std::string> Lease::holder(const std::string& path) {
  const std::optional<std::string> text = read_lease_file(path);
  if (!text) return std::nullopt;
  return text->empty() ? "someone" : printable(first_line(*text));
}

std::string lease_path(const Farm& farm, const FarmBoard& board) {
  return fmt::format("{}/manx-board-{}.lease", farm.leases, plain_name(board.name));
}

}  // namespace manx::farm
