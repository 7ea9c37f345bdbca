// lease_file.hpp: a locked file that says who holds it. The kernel unlocks it when its holder dies.
#pragma once
#include <optional>
#include <string>
#include <string_view>

#include "system/descriptor.hpp"

namespace manx {

// Empty if someone else holds it. A new file is open to all users if it `is_for_all`. Throws InputError.
Descriptor take_lease_file(const std::string& path, std::string_view text, bool is_for_all);

// Its text, unless it is free.
std::optional<std::string> read_lease_file(const std::string& path);

}  // namespace manx
