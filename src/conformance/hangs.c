// hangs.c: each endless loop must be a `timeout`, and the test after it must pass.
#include <manx/arch.h>
#include <manx/test.h>

static volatile int zero;

static void spin(void) {
  while (!zero) {
  }
}

TEST(hangs, in_a_loop, "timeout=500ms") { spin(); }
TEST(hangs, recovers_from_the_loop) { CHECK_EQ(zero, 0); }

TEST(hangs, with_interrupts_masked, "timeout=500ms") {
  manx_arch_lock();
  spin();
}
TEST(hangs, recovers_from_the_mask) { CHECK_EQ(zero, 0); }
