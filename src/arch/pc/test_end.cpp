// test_end.cpp: what a PC does after each test. It looks at the test's threads and children, and asks
// LeakSanitizer, if that is linked, so that a leak has an owner.
#include <manx/arch.h>
#include <stdio.h>

#include "process.hpp"

extern "C" __attribute__((weak)) int __lsan_do_recoverable_leak_check();

namespace {

// A pointer left in a dead frame would hide the leak until some later test.
__attribute__((noinline, no_sanitize_address)) void scrub_stack() {
  volatile uintptr_t words[8192];
  for (volatile uintptr_t& word : words) word = 0;
}

}  // namespace

void manx_arch_test_ended() {
  using namespace manx::arch;
  fflush(stdout);  // the test may have given it a buffer
  // A child that returns from the test must not end it in its parent's name.
  if (in_forked_child()) end_process(0);
  wait_for_stragglers();
  report_crashed_children();
  end_call();
  if (__lsan_do_recoverable_leak_check == nullptr) return;
  scrub_stack();
  if (__lsan_do_recoverable_leak_check() != 0) manx_arch_halt(MANX_CAUSE_LEAK, 0);
}
