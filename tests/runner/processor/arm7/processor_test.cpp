#include "tests/support/small_image.hpp"

namespace {

constexpr const char* arm7_source = R"(
void leaf(void) { __asm__ volatile(".globl in_leaf\nin_leaf: nop"); }
void middle(void) { leaf(); __asm__ volatile(".globl in_middle\nin_middle: nop"); }
void outer(void) { middle(); __asm__ volatile(".globl in_outer\nin_outer: nop"); }
)";

std::string describe_arm7(uint64_t vector, uint32_t detail, uint32_t address) {
  return tests::processor_named("arm7").describe_fault(
      {.cause = vector << 8, .detail = detail, .address = address, .pc = 0x400}, {});
}

}  // namespace

TEST(arm7, names_an_exception_by_its_vector) {
  CHECK_EQ(describe_arm7(1, 0, 0), "undefined instruction: Undefined mode");
  CHECK_EQ(describe_arm7(3, 0, 0), "jump to nowhere, at address 0x00000400: Prefetch Abort");
  CHECK_EQ(describe_arm7(4, 5, 0x1000), "bad memory access at address 0x00001000: Data Abort");
  CHECK_EQ(describe_arm7(4, 0, 0x1000), "bad memory access: Data Abort");
  CHECK_EQ(describe_arm7(0, 0xd2, 0), "an exception or interrupt has no handler: mode 0x12");
}

TEST_WITH(arm7, unwinds_from_the_banked_link_register, (const char*, mode), (unsigned, thumb_bit)) {
  tests::SmallCore core({"arm-none-eabi-gcc", "-mcpu=arm7tdmi", mode, "-O1", "-fno-inline"}, arm7_source);
  core.ram[0x4004] = core.at("in_outer") | thumb_bit;
  const manx::Halt halt{
      .cause = 4 << 8, .pc = core.at("in_leaf"), .sp = 0x4000, .extra = {core.at("in_middle") | thumb_bit}};
  CHECK_EQ(core.backtrace("arm7", halt), "leaf middle outer");
  CHECK(manx::find_processor(core.elf, "arm7").check_fault_handlers(core.elf).has_value());
}
CASE(arm7, unwinds_from_the_banked_link_register, "-marm", 0);
CASE(arm7, unwinds_from_the_banked_link_register, "-mthumb", 1);
