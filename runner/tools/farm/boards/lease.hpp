// lease.hpp: the right to use a board, or a folder, alone.
//
// It is a lock on a file, so the kernel ends it when its holder dies, however that happens.
#pragma once
#include <optional>

#include "system/descriptor.hpp"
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

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  Descriptor file_;
  std::string text_;
};

// It goes by the board's name alone, since each person has a copy of the farm file.
std::string lease_path(const Farm& farm, const FarmBoard& board);

}  // namespace manx::farm
