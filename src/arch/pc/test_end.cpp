// test_end.cpp: what a PC does after each test. It looks at the test's threads and children, and asks
// LeakSanitizer, if that is linked, so that a leak has an owner.
#include <manx/arch.h>
#include <manx/detail/hooks.h>
#include <stdio.h>

#include "../../core/state.hpp"
#include "process.hpp"

extern "C" __attribute__((weak)) int __lsan_do_recoverable_leak_check();

namespace {

thread_local bool has_more_steps;

// A pointer left in a dead frame would hide the leak until some later test.
__attribute__((noinline, no_sanitize_address)) void scrub_stack() {
  volatile uintptr_t words[8192];
  for (volatile uintptr_t& word : words) word = 0;
}

}  // namespace

// The runner names this as the TEARDOWN of each call of a scenario but the last. A later step may be meant to
// find a thread still at work, or to take a child's status.
__asm__(MANX_HOOK_ENTRY("more_steps"));
extern "C" MANX_KEEP void manx_more_steps_hook() { has_more_steps = true; }

// A statement that is to fault follows, and then a restart.
void manx_arch_flush() {
  fflush(nullptr);
  if (!manx_arch_is_foreign()) manx::arch::finish_short_waits();
}

void manx_arch_test_ended() {
  using namespace manx::arch;
  fflush(stdout);  // the test may have given it a buffer
  // A child that returns from the test must not end it in its parent's name.
  if (in_forked_child()) end_process(0);
  if (has_more_steps) {
    has_more_steps = false;
    end_call();
  } else {
    wait_for_stragglers();
    // The runner restarts the target after such a test, if not always.
    if (manx::core::state.leaving) finish_short_waits();
    report_crashed_children();
    end_test();
  }
  if (__lsan_do_recoverable_leak_check == nullptr) return;
  scrub_stack();
  if (__lsan_do_recoverable_leak_check() != 0) manx_arch_halt(MANX_CAUSE_LEAK, 0);
}
