// check_text.hpp: turns the values of a failed check into its operands and details.
#pragma once
#include <string_view>

#include "elf/enum_types.hpp"
#include "events/failure.hpp"
#include "wire/messages.hpp"

namespace manx {

// What follows CHECK or REQUIRE in the macro's name, such as "_EQ".
std::string_view macro_suffix(ManxCheck check);

// The check, the operands and the details. Integers are shown by the names in `enumerators`, where they have
// one.
FailureData describe_values(const CheckEvent& failure, const Enumerators& enumerators = {});

}  // namespace manx
