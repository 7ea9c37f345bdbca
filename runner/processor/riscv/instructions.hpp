// instructions.hpp: the few RV32 instructions that the runner must recognise, compressed or not.
#pragma once
#include <cstdint>
#include <optional>
#include <string_view>

namespace manx::riscv {

// Whether `code` ends with a call that links ra.
bool ends_with_call(std::string_view code);

// How far the plain jump at the start of `code` goes.
std::optional<int32_t> jump_distance(std::string_view code);

// Whether the function that is `code` has an mret.
bool returns_from_trap(std::string_view code);

bool starts_with_write_to_mtvec(std::string_view code);

}  // namespace manx::riscv
