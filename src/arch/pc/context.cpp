// context.cpp: whose stack this is, how to leave it, and who may send, on a PC.
#include <manx/arch.h>
#include <manx/port.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>

#include "../../core/link.hpp"
#include "process.hpp"

using namespace manx::arch;

namespace {

// Thread-local storage lies apart from the variables that a test may overwrite by mistake.
thread_local jmp_buf stack_mark;
thread_local bool has_mark;
thread_local uint32_t* held_lock;
thread_local bool holds_signals;
thread_local Signals earlier_mask;

// For when there is no shared memory. Any value but this one means free, so that overwritten RAM cannot block
// the report of it.
constexpr uint32_t taken = 0x6d616e78;
uint32_t private_lock;

// The frame counter as this process last left it in shared memory.
uint32_t published_counter;

// The lock holds its owner's process id, since a child may be killed while it has it.
void take_shared_lock(Shared& memory) {
  const auto id = static_cast<uint32_t>(known_process_id());
  for (uint32_t tries = 1, expected = 0;
       !__atomic_compare_exchange_n(&memory.lock, &expected, id, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
       ++tries) {
    if (tries % 256 != 0 || expected == id || !has_ended(static_cast<int>(expected))) expected = 0;
    system_call(SYS_sched_yield);
  }
}

// Goes on from the frames that other processes have sent, unless a command has set the counter since.
void follow_shared_counter(const Shared& memory) {
  if (memory.frame_counter != published_counter &&
      (manx::core::next_token() == published_counter || known_process_id() != memory.holder)) {
    manx::core::adopt_token(memory.frame_counter);
  }
}

}  // namespace

void manx_arch_start() {
  has_mark = true;
  begin_first_call();
  if (setjmp(stack_mark) != 0) manx_core_unwound();
  manx_core_serve();
}

// A signal is blocked while its handler runs, and nothing else shows that one is running.
bool manx_arch_is_foreign() {
  const Signals blocked = mask_signals(SIG_BLOCK, 0);
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action{};
    if ((blocked & signal_bit(number)) == 0 || __sigaction(number, nullptr, &action) != 0) continue;
    if (action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN && !is_own_handler(action)) return true;
  }
  return !has_mark || in_child_of_test();
}

void manx_arch_hold_signals() {
  if (holds_signals) return;
  // A printer can still fault.
  constexpr Signals faults = signal_bit(SIGSEGV) | signal_bit(SIGBUS) | signal_bit(SIGILL) |
                             signal_bit(SIGFPE) | signal_bit(SIGTRAP);
  earlier_mask = mask_signals(SIG_BLOCK, all_signals & ~faults);
  holds_signals = true;
  // The target has been restarted since this child was forked, and a child does not outlive that.
  if (has_lost_turn() && in_child_of_test()) end_process(1);
  announce_origin();
}

void manx_arch_unwind() { longjmp(stack_mark, 1); }

uintptr_t manx_arch_lock() {
  if (held_lock != nullptr) return 1;
  if (Shared* memory = shared_memory()) {
    held_lock = &memory->lock;
    take_shared_lock(*memory);
    follow_shared_counter(*memory);
  } else {
    held_lock = &private_lock;
    while (__atomic_exchange_n(held_lock, taken, __ATOMIC_ACQUIRE) == taken) system_call(SYS_sched_yield);
  }
  return 0;
}

void manx_arch_unlock(uintptr_t earlier) {
  // After each frame, since a child may be killed between the frames of a message.
  if (Shared* memory = shared_memory()) memory->frame_counter = published_counter = manx::core::next_token();
  if (earlier != 0) return;
  __atomic_store_n(held_lock, 0, __ATOMIC_RELEASE);
  held_lock = nullptr;
  if (!holds_signals) return;
  holds_signals = false;
  mask_signals(SIG_SETMASK, earlier_mask);
}

void manx_arch_restart() {
  // A halted process holds the lock, and has nothing more to report.
  if (held_lock == nullptr) {
    finish_short_waits();
    report_crashed_children();
  }
  allow_exit();
  exit(0);
}

void manx_reset() { manx_arch_halt(MANX_CAUSE_RESET, 0); }
