// faults.hpp: the meaning of a RISC-V trap. A halt's detail is mcause, and its address is mtval.
#pragma once
#include <cstdint>
#include <string>

#include "processor/processor.hpp"

namespace manx::riscv {

inline bool is_interrupt(const Halt& halt) { return (halt.detail >> 31 & 1) != 0; }

// A core with a CLIC keeps other state in the bits above it.
inline uint64_t trap_number(const Halt& halt) { return halt.detail & 0xfff; }

std::string describe_trap(const Halt& halt, const FaultClues& clues);

}  // namespace manx::riscv
