// faults.hpp: the meaning of a Cortex-M exception. A halt's detail is CFSR, and its extra[2] is IPSR,
// with SFSR from bit 16 up.
#pragma once
#include <cstdint>
#include <string>

#include "processor/processor.hpp"

namespace manx::cortex_m {

// Such as "SysTick" or "interrupt 5", from IPSR.
std::string exception_name(uint64_t number);

std::string describe_exception(const Halt& halt, const FaultClues& clues);

}  // namespace manx::cortex_m
