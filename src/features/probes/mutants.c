// mutants.c: the switch of each mutant asks here whether it is on. MANX_MUTANT_COUNT says how many there are.
#include <manx/detail/mutants.h>

#include "link.h"

MANX_KEEP volatile struct ManxMutantChoice manx_mutant_choice = {MANX_MUTANTS_MARK, MANX_MUTANTS_RECORD,
                                                                 MANX_MUTANTS_NO_LIMIT};

// Whole pages on the PC, so that a test's children can share them.
#if defined(__linux__) && defined(__x86_64__)
#define SHARES_WITH_CHILDREN
#define DATA_ALIGNMENT 4096
#else
#define DATA_ALIGNMENT 4
#endif

MANX_KEEP volatile struct __attribute__((aligned(DATA_ALIGNMENT))) {
  struct ManxMutantReport report;
  uint8_t reached[MANX_MUTANT_COUNT / 8 + 1];
} manx_probe_data;

static __attribute__((noinline, cold)) bool stop_endless_loop(void) {
  manx_mutant_choice.steps_left = MANX_MUTANTS_NO_LIMIT;
  manx_probe_data.report.is_over_limit = 1;
  probes_send((const void*)&manx_probe_data.report, sizeof manx_probe_data.report);
  // No CHECK_FAULTS accepts this cause.
  manx_arch_halt(MANX_CAUSE_OVERWRITTEN, 0);
}

static __attribute__((noinline)) bool record(unsigned mutant) {
  volatile uint8_t* byte = &manx_probe_data.reached[mutant / 8];
  const uint8_t bit = (uint8_t)(1U << mutant % 8);
  ++manx_probe_data.report.steps;
  if ((*byte & bit) == 0) {
    const uintptr_t earlier = manx_arch_lock();
    *byte |= bit;
    manx_arch_unlock(earlier);
  }
  return false;
}

bool manx_mutant(unsigned mutant) {
  const uint32_t chosen = manx_mutant_choice.mutant;
  const uint32_t steps_left = manx_mutant_choice.steps_left;
  if (chosen == MANX_MUTANTS_RECORD) return record(mutant);
  if (steps_left == 0) return stop_endless_loop();
  if (steps_left != MANX_MUTANTS_NO_LIMIT) manx_mutant_choice.steps_left = steps_left - 1;
  return mutant == chosen;
}

// A death test runs its statement in a child process. The pages have just been cleared.
static void share_with_children(void) {
#ifdef SHARES_WITH_CHILDREN
  enum { mmap_call = 9, read_write = 3, shared_fixed_anonymous = 0x31 };
  register long flags __asm__("r10") = shared_fixed_anonymous;
  register long file __asm__("r8") = -1;
  register long offset __asm__("r9") = 0;
  long call = mmap_call;
  __asm__ volatile("syscall"
                   : "+a"(call)
                   : "D"(&manx_probe_data), "S"(sizeof manx_probe_data), "d"((long)read_write), "r"(flags),
                     "r"(file), "r"(offset)
                   : "rcx", "r11", "memory");
#endif
}

static void probes_begin(uint32_t mutant, uint32_t step_limit) {
  if (mutant == MANX_MUTANTS_RECORD && manx_probe_data.report.has_begun_test == 0) share_with_children();
  manx_probe_data.report.has_begun_test = 1;
  manx_mutant_choice.steps_left = step_limit;
  manx_mutant_choice.mutant = mutant;
}

static void probes_flush(void) {
  size_t index;
  // Other tasks may spin for as long as the runner takes.
  manx_mutant_choice.steps_left = MANX_MUTANTS_NO_LIMIT;
  if (manx_probe_data.report.steps == 0) return;
  probes_send((const void*)&manx_probe_data, sizeof manx_probe_data.report + sizeof manx_probe_data.reached);
  manx_probe_data.report.steps = 0;
  for (index = 0; index < sizeof manx_probe_data.reached; ++index) manx_probe_data.reached[index] = 0;
}
