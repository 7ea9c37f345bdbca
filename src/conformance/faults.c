// faults.c: one test for each kind of fault. It passes if the board catches that kind, and fails if not.
//
// A statement that is not caught does no harm, so that no later crash can be taken for it.
#undef NDEBUG
#include <assert.h>
#include <manx/port.h>
#include <manx/test.h>
#include <stdbool.h>
#include <stdlib.h>

#ifndef UNMAPPED_ADDRESS
#define UNMAPPED_ADDRESS 0x70000000
#endif

#pragma weak manx_stack_limit
extern __attribute__((weak)) char manx_stack_bottom[];

static volatile int zero;
static volatile int result;
static volatile int initialised = 42;
static volatile int* volatile null_pointer;
static volatile int* volatile wild_pointer = (int*)UNMAPPED_ADDRESS;
static void (*volatile null_function)(void);
static const int constant = 1;

// Takes a frame that reaches `bytes` past the end of the stack, and writes there what is there already.
__attribute__((noinline)) static void overflow_by(uintptr_t bytes, uintptr_t limit) {
  volatile char here = 0;
  volatile char* frame = __builtin_alloca((uintptr_t)&here - limit + bytes);
  frame[0] = frame[0];
}

static uintptr_t stack_limit(void) {
  const void* limit = manx_stack_limit != NULL ? manx_stack_limit() : manx_stack_bottom;
  if (limit == NULL) SKIP("the end of the stack is not known: define manx_stack_limit");
  return (uintptr_t)limit;
}

TEST(catches, undefined_instruction) { CHECK_FAULTS(__builtin_trap()); }
TEST(catches, assert) { CHECK_ASSERTS(assert(zero)); }
TEST(catches, abort) { CHECK_ASSERTS(abort()); }
TEST(catches, exit) { CHECK_FAULTS(exit(0)); }
TEST(catches, reset) { CHECK_RESETS(manx_reset()); }
TEST(catches, null_read) { CHECK_FAULTS(result = null_pointer[0]); }
TEST(catches, null_call) { CHECK_FAULTS(null_function()); }

TEST(catches, division_by_zero) {
  bool went_on = false;
  CHECK_FAULTS(result = initialised / zero; went_on = true);
  if (went_on) NOTE("Some cores cannot trap this. A test that divides by zero then goes on, and may pass.");
}

// If this one is not caught it may hit a vector table, so it takes a word that is reserved there.
TEST(catches, null_write) { CHECK_FAULTS(null_pointer[9] = 0); }

TEST(catches, write_to_constant) {
  volatile int* volatile pointer = (int*)&constant;
  CHECK_FAULTS(*pointer = 1);
}

TEST(catches, stack_overflow) {
  const uintptr_t limit = stack_limit();
  CHECK_FAULTS(overflow_by(16, limit));
}

TEST(catches, stack_overflow_by_a_large_frame) {
  const uintptr_t limit = stack_limit();
  CHECK_FAULTS(overflow_by(4096, limit));
}

TEST(catches, unmapped_read) { CHECK_FAULTS(result = *wild_pointer); }
TEST(catches, unmapped_write) { CHECK_FAULTS(*wild_pointer = 0); }

// The second run, after the fault, gets here only if the start-up code has set the variables up again.
TEST(restart, gives_fresh_variables) {
  REQUIRE_EQ(initialised, 42);
  REQUIRE_EQ(zero, 0);
  CHECK_FAULTS(initialised = 0; zero = 1; abort());
}
