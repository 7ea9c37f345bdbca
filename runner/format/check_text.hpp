// check_text.hpp: words what a failed check found.
#pragma once
#include "wire/messages.hpp"

namespace manx {

// What follows CHECK or REQUIRE in the macro's name, such as "_EQ".
std::string_view macro_suffix(ManxCheck check);

// Lines such as "    actual    4 (0x04)", each after a newline.
std::string describe_values(const CheckEvent& failure);

}  // namespace manx
