// tasks.cpp: lets the tasks and timers that a test leaves behind finish, so that what they fail is its
// failure.
//
// Some never finish, so the wait is short. A look-ahead then runs the kernel's clock fast, to see whether a
// longer wait would find a failure. That proves nothing, since the hardware does not keep up, so the runner
// then runs the test again and asks for that wait. runner/session/look_ahead.hpp is its side.
//
// Any that are still at work afterwards end with the restart that follows a test in a task. A run that
// keeps the target alive leaves the restart out only if it hears that nothing is left.
#include <manx/arch.h>
#include <manx/detail/calls.h>
#include <manx/rtos.h>

#include "../core/state.hpp"
#include "hooks.hpp"

#pragma weak manx_rtos_advance
#pragma weak manx_rtos_begin
#pragma weak manx_rtos_sleep

using manx::core::Phase;
using manx::core::state;

namespace {

constexpr unsigned long usual_wait_ms = 500;
constexpr unsigned long margin_ms = 100;
constexpr unsigned long look_ahead_seconds = 60;
constexpr unsigned look_ahead_speed = 128;

bool looks_ahead;

// Each note gives the test's time limit a fresh start.
void note_wait() { manx_noted(nullptr, MANX_IS_STRAGGLER_WAIT, manx_begin()); }

void note_end_of_wait(bool gives_up) {
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_BOOL, &gives_up, sizeof gives_up);
  manx_noted(nullptr, MANX_IS_STRAGGLER_WAIT, begun);
}

// Returns how much longer to wait. No other task may send between the question and its answer.
unsigned long ask_for_time_ms() {
  if (manx_rtos_advance == nullptr || state.phase == Phase::failed) return 0;
  double number = 0;
  const uintptr_t earlier = manx_arch_lock();
  manx_ask(MANX_IS_STRAGGLER_WAIT, "", &number);
  manx_arch_unlock(earlier);
  manx::wire::LongerWait answer{};
  __builtin_memcpy(&answer, &number, sizeof answer);
  looks_ahead = answer.looks_ahead != 0;
  return answer.seconds * 1000UL;
}

void wait_for_tasks() {
  note_wait();
  ManxRtosWork work = manx_rtos_sleep();
  const unsigned long start_ms = work.now_ms;
  unsigned long limit_ms = usual_wait_ms;
  bool has_asked = false;
  for (unsigned long noted_ms = 0; work.is_pending; work = manx_rtos_sleep()) {
    const unsigned long waited_ms = work.now_ms - start_ms;
    const unsigned long due_ms = waited_ms + work.wait_ms + margin_ms;
    if (waited_ms < margin_ms && due_ms > limit_ms) limit_ms = due_ms;
    if (waited_ms >= limit_ms && !has_asked) {
      has_asked = true;
      limit_ms += ask_for_time_ms();
    }
    if (waited_ms >= limit_ms || (has_asked && state.phase == Phase::failed)) return note_end_of_wait(true);
    if (waited_ms - noted_ms < margin_ms) continue;
    noted_ms = waited_ms;
    note_wait();
  }
  if (work.is_as_before) note_end_of_wait(false);
}

// Returns false, and sends nothing, once the test has failed.
bool note_look_ahead(uint32_t seconds) {
  const uintptr_t earlier = manx_arch_lock();
  const bool goes_on = state.phase != Phase::failed;
  if (goes_on) {
    const uintptr_t begun = manx_begin();
    manx_send_value(MANX_KIND_UNSIGNED, &seconds, sizeof seconds);
    manx_noted(nullptr, MANX_IS_STRAGGLER_WAIT, begun);
  }
  manx_arch_unlock(earlier);
  return goes_on;
}

// It follows the other hooks, so that it cannot make a call that a mock lacks, or change a figure.
void run_clock_fast() {
  if (!looks_ahead) return;
  manx_arch_flush();
  ManxRtosWork work = manx_rtos_sleep();
  const unsigned long start_ms = work.now_ms;
  for (uint32_t noted = 0; work.is_pending; work = manx_rtos_sleep()) {
    const auto seconds = static_cast<uint32_t>((work.now_ms - start_ms) / 1000 + 1);
    if (seconds > look_ahead_seconds || (seconds != noted && !note_look_ahead(seconds))) return;
    noted = seconds;
    manx_rtos_advance(look_ahead_speed - 1);
  }
}

// A task that ends the test during the wait calls this, as it would a TEARDOWN. After a SKIP it waits on.
manx::core::Entry waiting_entry;
void resume_waiting();

void wait_after_test() {
  looks_ahead = false;
  // Any other abrupt end is a failure already.
  if (state.leaving && !state.skipping) return;
  waiting_entry = static_cast<manx::core::Entry>(reinterpret_cast<uintptr_t>(resume_waiting) -
                                                 reinterpret_cast<uintptr_t>(&waiting_entry));
  state.teardown = &waiting_entry;
  wait_for_tasks();
  state.teardown = nullptr;
}

void resume_waiting() {
  wait_after_test();
  run_clock_fast();
}

}  // namespace

extern "C" MANX_KEEP void manx_tasks_hook(bool is_before) {
  if (manx_task_stack == 0) return;
  manx::features::after_hooks = run_clock_fast;
  is_before ? manx_rtos_begin() : wait_after_test();
}
