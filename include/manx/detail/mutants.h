// mutants.h: what `manx mutate` and its probes in src/features/probes/mutants.c agree on. Both include it.
#ifndef MANX_DETAIL_MUTANTS_H
#define MANX_DETAIL_MUTANTS_H
#include <stdint.h>

// Mutants are numbered from 1. These two choices leave the code as it is.
#define MANX_MUTANTS_RECORD 0U  // and note which mutants are reached
#define MANX_MUTANTS_NONE 0xffffffffU

// A step is one look at a switch. A test that takes more than its limit is in an endless loop.
#define MANX_MUTANTS_NO_LIMIT 0xffffffffU

// The tool finds the first choice by this mark, to change it in a copy of the image.
#define MANX_MUTANTS_MARK "manx.choice"
struct ManxMutantChoice {
  char mark[sizeof MANX_MUTANTS_MARK];
  uint32_t mutant;
  uint32_t steps_left;
};

// What the probes send. A bit follows for each mutant that was reached, if they were to record that.
struct ManxMutantReport {
  uint32_t steps;
  uint8_t has_begun_test;  // since the target's start
  uint8_t is_over_limit;
  uint8_t unused[2];
};

#endif
