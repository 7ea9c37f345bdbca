// runtime.cpp: the dead ends of the libraries, and a division that has one.
#include "../../common/c_library.hpp"

// RISC-V defines a result for a division by zero, and never traps. With -mno-div the compiler calls these in
// place of the instructions, which they then use.
#if defined(__riscv_m) && !defined(__riscv_div)

#define MANX_DIVISION(Type, name, result)                            \
  MANX_KEEP __attribute__((weak)) Type name(Type left, Type right) { \
    if (right == 0) halt_for_caller(MANX_CAUSE_DIVISION, 0);         \
    Type value = 0;                                                  \
    result;                                                          \
    return value;                                                    \
  }
#define MANX_INSTRUCTION(name) __asm__(name " %0, %1, %2" : "=r"(value) : "r"(left), "r"(right))

extern "C" {

// libgcc's. Each returns the quotient.
int64_t __divmoddi4(int64_t left, int64_t right, int64_t* remainder);
uint64_t __udivmoddi4(uint64_t left, uint64_t right, uint64_t* remainder);

MANX_DIVISION(int, __divsi3, MANX_INSTRUCTION("div"))
MANX_DIVISION(int, __modsi3, MANX_INSTRUCTION("rem"))
MANX_DIVISION(unsigned, __udivsi3, MANX_INSTRUCTION("divu"))
MANX_DIVISION(unsigned, __umodsi3, MANX_INSTRUCTION("remu"))
MANX_DIVISION(int64_t, __divdi3, int64_t rest = 0; value = __divmoddi4(left, right, &rest))
MANX_DIVISION(int64_t, __moddi3, __divmoddi4(left, right, &value))
MANX_DIVISION(uint64_t, __udivdi3, value = __udivmoddi4(left, right, nullptr))
MANX_DIVISION(uint64_t, __umoddi3, __udivmoddi4(left, right, &value))
}

#endif
