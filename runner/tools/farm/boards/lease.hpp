// lease.hpp: the right to use a board, or a folder, alone.
//
// It is a lock on a file, so the kernel ends it when its holder dies, however that happens. Another
// user cannot signal the holder, so a revocation is a second line in the file, which the holder watches for.
#pragma once
#include <optional>
#include <span>
#include <thread>

#include "system/lease_file.hpp"
#include "tools/farm/farm_file.hpp"

namespace manx::farm {

// Any call may throw InputError.
class Lease {
 public:
  // Empty if someone has it. `purpose` is shown to those who ask. A new file is open to all users if it
  // `is_for_all`.
  static std::optional<Lease> take(const std::string& path, std::string_view purpose, bool is_for_all = true);

  // "alice, with manx board lease (process 412), since 2027-01-31T09:30:00Z". Empty if it is free.
  static std::optional<std::string> holder(const std::string& path);

  // Asks the holder to let go, and waits until it has. Returns who that was. Throws RigError if it does not.
  static std::optional<std::string> revoke(const std::string& path, const std::string& reason);

  [[nodiscard]] const std::string& text() const { return text_; }
  // "revoked by bob: the rack moves". Deleting the file revokes it too.
  [[nodiscard]] std::optional<std::string> revocation() const;

 private:
  Lease(LeaseFile lock, std::string path, std::string text)
      : lock_(std::move(lock)), path_(std::move(path)), text_(std::move(text)) {}

  LeaseFile lock_;
  std::string path_;
  std::string text_;
};

// While it lives, a revocation of one of the leases interrupts this process.
class LeaseWatch {
 public:
  explicit LeaseWatch(std::span<const Lease> leases);

 private:
  std::jthread thread_;
};

// It goes by the board's name alone, since each person has a copy of the farm file.
std::string lease_path(const Farm& farm, const FarmBoard& board);

}  // namespace manx::farm
