// The bytes are GNU as's.
#include "processor/riscv/instructions.hpp"

#include <manx/test.h>

using namespace std::string_view_literals;

TEST(riscv_instructions, a_call_links_ra_in_either_size) {
  using manx::riscv::ends_with_call;
  CHECK(ends_with_call("\x11\x20"sv));                // c.jal
  CHECK(ends_with_call("\x82\x97"sv));                // c.jalr a5
  CHECK(ends_with_call("\xef\x00\x80\x00"sv));        // jal
  CHECK(ends_with_call("\xe7\x80\x00\x00"sv));        // jalr ra
  CHECK_FALSE(ends_with_call("\x02\x90"sv));          // c.ebreak
  CHECK_FALSE(ends_with_call("\x82\x80"sv));          // ret
  CHECK_FALSE(ends_with_call("\x6f\x00\x80\x00"sv));  // j
  CHECK_FALSE(ends_with_call("\xef\x02\x80\x00"sv));  // jal t0
  CHECK_FALSE(ends_with_call(""));
}

TEST(riscv_instructions, a_jump_goes_either_way) {
  using manx::riscv::jump_distance;
  CHECK_EQ(jump_distance("\x5d\xa4"sv).value_or(0), 0x2a6);
  CHECK_EQ(jump_distance("\x3d\xbc"sv).value_or(0), -0x5c2);
  CHECK_EQ(jump_distance("\x6f\xa0\x75\x1c"sv).value_or(0), 0x5a9c6);
  CHECK_EQ(jump_distance("\x6f\xe0\xdc\xdc"sv).value_or(0), -0x31234);
  CHECK_FALSE(jump_distance("\xef\x00\x80\x00"sv).has_value());
}

TEST(riscv_instructions, an_mret_counts_only_where_an_instruction_starts) {
  CHECK(manx::riscv::returns_from_trap("\x01\x00\x73\x00\x20\x30"sv));
  CHECK_FALSE(manx::riscv::returns_from_trap("\x37\x05\x73\x00\x20\x30"sv));
}
