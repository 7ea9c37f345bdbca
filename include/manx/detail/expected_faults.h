// expected_faults.h: the checks of a statement that is to stop the target.
//
// The runner then restarts the target and runs the test again, with the statements so far passed over.
#ifndef MANX_DETAIL_EXPECTED_FAULTS_H
#define MANX_DETAIL_EXPECTED_FAULTS_H
#include <manx/detail/calls.h>
#include <manx/detail/hooks.h>

// Deep enough in the stack that the next start does not reach the lowest word. See receipts.cpp.
#ifdef __linux__
#define MANX_WITNESS_ROOM_WORDS 1
#else
#define MANX_WITNESS_ROOM_WORDS 96
#endif

#define MANX_CHECK_FAULTS(...) MANX_EXPECT(MANX_IS_FAULTS, __VA_ARGS__)
#define MANX_CHECK_RESETS(...)                                           \
  do {                                                                   \
    uintptr_t manx_room[MANX_WITNESS_ROOM_WORDS];                        \
    manx_use_receipts(manx_room);                                        \
    MANX_EXPECT(MANX_IS_RESETS, manx_await_receipt(); { __VA_ARGS__; }); \
  } while (0)
#define MANX_CHECK_ASSERTS(...) MANX_EXPECT(MANX_IS_ASSERTS, __VA_ARGS__)

// The clean-up fails the check however the statement is left: at its end, by a jump, or by an exception.
#define MANX_EXPECT(check, ...)                                                                       \
  do {                                                                                                \
    ManxExpectation manx_expectation __attribute__((cleanup(manx_expect_end))) = {check, false};      \
    __asm__(MANX_HOOK_ENTRY("pass_over"));                                                            \
    MANX_CALL_THEN(manx_expect(&manx_expectation, __builtin_return_address(0)), "", (void)manx_held); \
    if (manx_expectation.runs) {                                                                      \
      __VA_ARGS__;                                                                                    \
    }                                                                                                 \
  } while (0)

typedef struct ManxExpectation {
  enum ManxCheck check;
  bool runs;  // or else the statement is passed over
} ManxExpectation;

MANX_BEGIN_C
// `caller` is where the function that holds the check returns to, which tells the calls of a helper apart.
MANX_CALL bool manx_expect(ManxExpectation* expectation, const void* caller);
MANX_CALL void manx_expect_end(const ManxExpectation* expectation);
// How many more statements this run will pass over.
MANX_CALL uint32_t manx_statements_left(void);
// Only CHECK_RESETS links these. Within its statement, the second returns when the runner has every frame.
MANX_CALL void manx_use_receipts(uintptr_t* room);
MANX_CALL void manx_await_receipt(void);
MANX_END_C

#endif
