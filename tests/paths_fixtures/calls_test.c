#include "calls.h"

#include <manx/test.h>
#include <setjmp.h>
#include <signal.h>

static jmp_buf escape;
static volatile int calls;

static void nothing(void) {}
static void leave(void) { longjmp(escape, 1); }
static void skip(void) { SKIP("it ends early"); }
static void crash(void) { __builtin_trap(); }

static void leave_third_time(void) {
  if (++calls == 3) leave();
}

#ifdef __linux__
// NOLINTNEXTLINE(bugprone-signal-handler): raise() calls it, at a known place
static void handle(int number) { calls = interrupted(0, 0, nothing) + number; }

static void interrupt(void) {
  signal(SIGUSR1, handle);
  raise(SIGUSR1);
}
#else
void PendSV_Handler(void) { calls = interrupted(0, 0, nothing) + 1; }

static void interrupt(void) {
  *(volatile uint32_t*)0xe000ed04 = 1U << 28;
  __asm__ volatile("dsb; isb");
}
#endif

TEST(calls, recurse) { CHECK_EQ(depth_of(3), 2); }

TEST(calls, are_interrupted) {
  calls = 0;
  CHECK_EQ(interrupted(1, 1, interrupt), 2);
  CHECK_NE(calls, 0);
}

TEST(calls, jump) {
  if (setjmp(escape) == 0) cut_short(1, leave);
  CHECK_EQ(cut_short(0, leave), 0);
  CHECK_EQ(resumed(jump_back), 1);
  CHECK_EQ(resumed(nothing), 0);
}

TEST(calls, end_early) { cut_short(before_trouble(0) + before_trouble(1), skip); }

TEST(calls, crash) { CHECK_FAULTS(cut_short(before_trouble(2), crash)); }

TEST(calls, hang, "timeout=300ms") {
  for (before_trouble(3);;) nothing();
}

TEST(calls, exit) {
  CHECK_EQ(exits(0), 0);
  CHECK_FAULTS(exits(2));
}

TEST(calls, go_on_for_long) {
  CHECK_EQ(laps(70000, 1), 1);
  for (unsigned count = 1; count < 300; ++count) CHECK_EQ(laps(count, 1), 1);
  for (unsigned bits = 0; bits < 256; ++bits) CHECK_EQ(eight_laps(bits), __builtin_popcount(bits));
}

TEST(calls, never_return) {
  static const int requests[] = {1, 0, 1};
  calls = 0;
  if (setjmp(escape) == 0) serve(requests, leave_third_time);
}

TEST(calls, mix_conditions) {
  CHECK(mixed(1, 1, 0, 0) && mixed(1, 0, 0, 0));
  CHECK(!mixed(0, 0, 1, 0) && !mixed(0, 0, 0, 1) && mixed(0, 0, 0, 0));
}

TEST(calls, keep_their_meaning) {
  CHECK_EQ(copies(1) + copies(2) + copies(3), 6);
  CHECK_EQ(spelt_out("", 7) + spelt_out("a", 0) + spelt_out("z", 0), 7 + 'a' + 100);
  CHECK_EQ(names_itself(1) + grows(3), 4 + 3);
  CHECK_EQ(use_the_syntax(-1) + use_the_syntax(0) + use_the_syntax(1), 16);
}
