// state.hpp: what the core remembers about the running test.
//
// None of it decides a verdict. Failures are sent as they happen, and the runner judges.
#pragma once
#include <manx/arch.h>
#include <stdint.h>

namespace manx::core {

// A table entry: the distance from itself to its function.
using Entry = int32_t;

enum class Phase : uint8_t {
  before_start,
  idle,
  running,
  failed,  // and still running
};

struct State {
  const Entry* teardown;               // until it has been called
  uint8_t* arguments;                  // the next one to take
  void (*around_event)(bool is_sent);  // from the first CHECK_RESETS on
  volatile Phase phase;
  volatile bool leaving;
  bool skipping;
  uint8_t padding_blocks;  // as MANX_COMMAND_PAD gave them
};

extern State state;

inline uintptr_t function_of(const Entry* entry) {
  return reinterpret_cast<uintptr_t>(entry) + static_cast<uintptr_t>(*entry);
}

// Does nothing for null.
void call(const Entry* entry);

void tear_down();

// One test with its fixtures, up to its end frame. It is inline, so that it adds nothing to the stack.
__attribute__((always_inline)) inline void run_test(const Entry* setup, const Entry* entry,
                                                    const Entry* teardown) {
  state.teardown = teardown;
  state.skipping = false;
  call(setup);
  if (state.phase == Phase::running && !state.skipping) call(entry);
  tear_down();
  if (const Phase phase = state.phase; phase != Phase::running && phase != Phase::failed)
    manx_arch_halt(MANX_CAUSE_OVERWRITTEN, 0);
  // Another task is ending this test, and the link is no longer ours.
  if (state.leaving) manx_arch_halt(MANX_CAUSE_CANNOT_LEAVE, 0);
}

}  // namespace manx::core
