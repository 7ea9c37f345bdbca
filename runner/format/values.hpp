// values.hpp: shows the values that a target sent.
#pragma once
#include <span>

#include "elf/enum_types.hpp"
#include "wire/messages.hpp"

namespace manx {

bool is_integer(const Value& value);
bool is_real(const Value& value);

// Sign-extended if the value is signed.
Unsigned128 integer_of(const Value& value);
long double real_of(const Value& value);

// Among `peers` a real number gets the digits of the widest, so that unequal values never look alike.
std::string show(const Value& value, std::span<const Value> peers = {});

// "RUNNING (1)", if it is an integer that has a name.
std::optional<std::string> show_enumerator(const Value& value, const Enumerators& enumerators);

// What a C++ printer sent for one operand.
std::string show_printed(std::span<const Value> values);

// "00 ff 10"
std::string show_hex(std::string_view bytes);

}  // namespace manx
