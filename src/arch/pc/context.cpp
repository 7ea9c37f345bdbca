// context.cpp: whose stack this is, and how to leave it, on a PC.
#include <manx/arch.h>
#include <manx/port.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>

#include "process.hpp"

namespace {

// Thread-local storage lies apart from the variables that a test may overwrite by mistake.
thread_local jmp_buf stack_mark;
thread_local bool has_mark;
thread_local bool holds_lock;
thread_local bool holds_signals;
thread_local sigset_t earlier_mask;

// Any value but this one means free, so that overwritten RAM cannot block the report of it.
constexpr uint32_t taken = 0x6d616e78;
uint32_t lock;

}  // namespace

void manx_arch_start() {
  has_mark = true;
  if (setjmp(stack_mark) != 0) manx_core_unwound();
  manx_core_serve();
}

// A signal is blocked while its handler runs, and nothing else shows that one is running.
bool manx_arch_is_foreign() {
  sigset_t blocked;
  sigprocmask(SIG_BLOCK, nullptr, &blocked);
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action {};
    if (sigismember(&blocked, number) != 1 || sigaction(number, nullptr, &action) != 0) continue;
    if (action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN && !manx::arch::is_own_handler(action))
      return true;
  }
  return !has_mark;
}

void manx_arch_hold_signals() {
  if (holds_signals) return;
  sigset_t asynchronous;
  sigfillset(&asynchronous);
  // A printer can still fault.
  constexpr int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};
  for (const int number : faults) sigdelset(&asynchronous, number);
  sigprocmask(SIG_BLOCK, &asynchronous, &earlier_mask);
  holds_signals = true;
}

void manx_arch_unwind() { longjmp(stack_mark, 1); }

uintptr_t manx_arch_lock() {
  if (holds_lock) return 1;
  holds_lock = true;
  while (__atomic_exchange_n(&lock, taken, __ATOMIC_ACQUIRE) == taken) sched_yield();
  return 0;
}

void manx_arch_unlock(uintptr_t earlier) {
  if (earlier != 0) return;
  __atomic_store_n(&lock, 0, __ATOMIC_RELEASE);
  holds_lock = false;
  if (!holds_signals) return;
  holds_signals = false;
  sigprocmask(SIG_SETMASK, &earlier_mask, nullptr);
}

void manx_arch_restart() {
  manx::arch::allow_exit();
  exit(0);
}

void manx_reset() { manx_arch_halt(MANX_CAUSE_RESET, 0); }
