#include "processor/riscv/faults.hpp"

#include <manx/test.h>

TEST_WITH(riscv_faults, are_described, (uint32_t, mcause), (bool, is_below_stack), (const char*, text)) {
  manx::Halt halt{};
  halt.detail = mcause;
  halt.address = 4;
  halt.pc = 0x7000;
  CHECK_EQ(manx::riscv::describe_trap(halt, {.has_overflowed_stack = is_below_stack}), text);
}
CASE(riscv_faults, are_described, 5, false,
     "bad memory access at address 0x00000004 (a null pointer): load access fault, mcause 5");
CASE(riscv_faults, are_described, 7, true,
     "stack overflow at address 0x00000004 (a null pointer): store access fault, mcause 7");
CASE(riscv_faults, are_described, 1, false,
     "jump to nowhere, at address 0x00007000: instruction access fault, mcause 1");
CASE(riscv_faults, are_described, 0x30000002, false, "undefined instruction: illegal instruction, mcause 2");
CASE(riscv_faults, are_described, 24, false, "processor fault: mcause 24");
CASE(riscv_faults, are_described, 0x80000007, false, "the machine timer interrupt has no handler");
CASE(riscv_faults, are_described, 0x80000015, false, "interrupt 21 has no handler");
