// The faults that ARMv8-M adds.
#include <manx/test.h>

#include <cstdint>
#include <string>

#include "processor/cortex_m/faults.hpp"

namespace {

std::string describe_armv8(uint32_t exception, uint32_t cfsr, uint32_t sfsr) {
  manx::Halt halt{};
  halt.detail = cfsr;
  halt.address = 0x30000000;
  halt.extra[2] = exception | sfsr << 16;
  return manx::cortex_m::describe_exception(halt, {});
}

}  // namespace

TEST(armv8m, a_secure_fault_has_its_address_only_if_that_is_valid) {
  CHECK_EQ(describe_armv8(7, 0, 0x48),
           "non-secure access to secure memory at address 0x30000000: SecureFault, SFSR 0x48 (AUVIOL)");
  CHECK_EQ(describe_armv8(7, 0, 0x08), "non-secure access to secure memory: SecureFault, SFSR 0x08 (AUVIOL)");
}

TEST(armv8m, a_secure_fault_that_escalates_keeps_its_cause) {
  CHECK_EQ(describe_armv8(3, 0, 0x10),
           "jump to non-secure code that is not marked as such: HardFault, SFSR 0x10 (INVTRAN)");
}

TEST(armv8m, the_stack_limit_is_a_stack_overflow) {
  CHECK_EQ(describe_armv8(6, 1 << 20, 0), "stack overflow: UsageFault, CFSR 0x00100000 (STKOF)");
}

TEST(armv8m, an_interrupt_is_named_whatever_sfsr_holds) {
  CHECK_EQ(describe_armv8(16 + 100, 0, 0x08), "interrupt 100 has no handler");
}
