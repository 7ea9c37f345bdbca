// registers.hpp: the control and status registers of machine mode.
#pragma once
#include <stdint.h>

// Libraries are mostly built for a -march that leaves Zicsr out, and so is firmware that links them.
#define MANX_WITH_CSRS(code) ".option push\n.option arch, +zicsr\n" code "\n.option pop\n"

namespace manx::arch {

enum Csr {
  mstatus = 0x300,
  mtvec = 0x305,
  mepc = 0x341,
  mcause = 0x342,
  mtval = 0x343,
  pmpcfg0 = 0x3a0,
  pmpaddr0 = 0x3b0,
  mcycle = 0xb00,
};

// In mstatus: MIE, and MPP after a trap from machine mode.
constexpr uintptr_t interrupts_on = 8;
constexpr uintptr_t came_from_machine_mode = 0x1800;

template <int number>
__attribute__((always_inline)) inline uintptr_t read_csr() {
  uintptr_t value = 0;
  __asm__ volatile(MANX_WITH_CSRS("csrr %0, %1") : "=r"(value) : "i"(number));
  return value;
}

template <int number>
__attribute__((always_inline)) inline void write_csr(uintptr_t value) {
  __asm__ volatile(MANX_WITH_CSRS("csrw %0, %1")::"i"(number), "r"(value) : "memory");
}

inline uintptr_t address_of(const void* symbol) { return reinterpret_cast<uintptr_t>(symbol); }

}  // namespace manx::arch
