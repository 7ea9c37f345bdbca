// death_tests.h: what the runner tells a board about its death tests. Both sides include it.
//
// A predicate or a matcher is the user's code, so only the target can apply it. It does so when the test runs
// again. The number of statements to pass over is then followed by a 32-bit size, and by a record and the
// printed text of each death that it asked for.
#ifndef MANX_DETAIL_DEATH_TESTS_H
#define MANX_DETAIL_DEATH_TESTS_H
#include <stdint.h>

enum {
  // The third value of MANX_IS_EXPECTED_OUTPUT has any of these bits.
  MANX_DEATH_JUDGES_STATUS = 1,
  MANX_DEATH_JUDGES_TEXT = 2,

  MANX_DEATH_TEXT_BYTES = 2048,  // of all the deaths of a test, since they pass through the stack
  MANX_DEATH_TEXT_IS_LOST = 0xffff,
  MANX_DEATH_BY_FAULT = 0x7e  // in place of a signal
};

typedef struct {
  uint16_t statements_after;  // that are passed over too
  uint16_t status;            // as wait() gives it
  uint16_t text_bytes;
} ManxDeath;

#endif
