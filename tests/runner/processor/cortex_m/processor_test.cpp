#include "tests/support/small_image.hpp"

namespace {

constexpr uint32_t cortex_stack = 0x20001000;

// `leaf` has stopped. `middle` has pushed r3 and lr at `cortex_stack`.
struct CortexCore : tests::SmallCore {
  CortexCore()
      : SmallCore({"arm-none-eabi-gcc", "-mcpu=cortex-m3", "-O1", "-fno-inline"}, R"(
void leaf(void) { __asm__ volatile(".globl in_leaf\nin_leaf: nop"); }
void middle(void) { leaf(); __asm__ volatile(".globl in_middle\nin_middle: nop"); }
void outer(void) { middle(); __asm__ volatile(".globl in_outer\nin_outer: nop"); }
)") {
    ram[cortex_stack + 4] = at("in_outer") | 1;
  }

  void push_exception_frame(uint32_t frame) {
    for (uint32_t offset = 0; offset < 32; offset += 4) ram[frame + offset] = 0;
    ram[frame + 20] = at("in_middle") | 1;
    ram[frame + 24] = at("in_leaf");
  }
};

std::string describe_cortex(uint32_t exception, uint32_t cfsr, uint32_t address = 0,
                            bool has_overflowed = false) {
  return tests::processor_named("cortex_m")
      .describe_fault({.detail = cfsr, .address = address, .extra = {0, 0, exception}},
                      {.has_overflowed_stack = has_overflowed});
}

}  // namespace

TEST(cortex_m, names_a_fault_from_its_status_register) {
  CHECK_EQ(describe_cortex(4, 0x82, 8),
           "bad memory access at address 0x00000008 (a null pointer): MemManage, CFSR 0x00000082 (DACCVIOL)");
  CHECK_EQ(describe_cortex(3, 1 << 25), "division by zero: HardFault, CFSR 0x02000000 (DIVBYZERO)");
  CHECK_EQ(describe_cortex(3, 0, 0, true), "stack overflow: HardFault");
  CHECK_EQ(describe_cortex(21, 0), "interrupt 5 has no handler");
}

TEST(cortex_m, unwinds_through_an_exception_frame_on_either_stack) {
  CortexCore core;
  core.push_exception_frame(cortex_stack - 32);
  CHECK_EQ(core.backtrace("cortex_m", manx::Halt{.pc = 0xfffffff9, .sp = cortex_stack - 32}),
           "leaf middle outer");
  CHECK_EQ(core.backtrace("cortex_m",
                          manx::Halt{.pc = 0xfffffffd, .sp = 0x20008000, .extra = {cortex_stack - 32}}),
           "leaf middle outer");
}

TEST(cortex_m, steps_over_stacked_floating_point_registers) {
  CortexCore core;
  core.push_exception_frame(cortex_stack - 104);
  // Registers that hold a return address would mislead a step of the wrong size.
  for (uint32_t offset = 4; offset <= 72; offset += 4)
    core.ram[cortex_stack - offset] = core.at("in_middle") | 1;
  CHECK_EQ(core.backtrace("cortex_m", manx::Halt{.pc = 0xffffffe9, .sp = cortex_stack - 104}),
           "leaf middle outer");
}

TEST(cortex_m, searches_for_a_caller_if_the_frame_was_never_pushed) {
  CortexCore core;
  core.ram[cortex_stack - 8] = core.at("leaf") | 1;  // a pointer to a function is no return address
  CHECK_EQ(core.backtrace("cortex_m", manx::Halt{.detail = 0x10, .pc = 0xfffffff9, .sp = cortex_stack - 32}),
           "outer");
}

TEST(cortex_m, unwinds_a_core_that_was_halted_from_outside) {
  CortexCore core;
  manx::Registers registers(13);
  registers.insert(registers.end(), {cortex_stack, core.at("in_middle") | 1, core.at("in_leaf")});
  CHECK_EQ(core.backtrace("cortex_m", std::nullopt, registers), "leaf middle outer");
  CHECK_EQ(core.backtrace("cortex_m", std::nullopt, {}), "");
}
