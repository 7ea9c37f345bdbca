// tasks.cpp: lets the tasks and timers that a test leaves behind finish, so that what they fail is its
// failure.
//
// Any that are still at work afterwards end with the restart that follows a test in a task. A run that
// keeps the target alive leaves the restart out only if it hears that nothing is left.
#include <manx/arch.h>
#include <manx/detail/calls.h>
#include <manx/rtos.h>

#include "../core/state.hpp"

#pragma weak manx_rtos_begin
#pragma weak manx_rtos_sleep

namespace {

constexpr unsigned long usual_wait_ms = 500;
constexpr unsigned long margin_ms = 100;

// Each note gives the test's time limit a fresh start.
void note_wait() { manx_noted(nullptr, MANX_IS_STRAGGLER_WAIT, manx_begin()); }

void note_end_of_wait(bool gives_up) {
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_BOOL, &gives_up, sizeof gives_up);
  manx_noted(nullptr, MANX_IS_STRAGGLER_WAIT, begun);
}

void wait_for_tasks() {
  note_wait();
  ManxRtosWork work = manx_rtos_sleep();
  const unsigned long start_ms = work.now_ms;
  unsigned long limit_ms = usual_wait_ms;
  for (unsigned long noted_ms = 0; work.is_pending; work = manx_rtos_sleep()) {
    const unsigned long waited_ms = work.now_ms - start_ms;
    const unsigned long due_ms = waited_ms + work.wait_ms + margin_ms;
    if (waited_ms < margin_ms && due_ms > limit_ms) limit_ms = due_ms;
    if (waited_ms >= limit_ms) return note_end_of_wait(true);
    if (waited_ms - noted_ms < margin_ms) continue;
    noted_ms = waited_ms;
    note_wait();
  }
  if (work.is_as_before) note_end_of_wait(false);
}

// A task that ends the test during the wait calls this, as it would a TEARDOWN. After a SKIP it waits on.
manx::core::Entry waiting_entry;

void wait_after_test() {
  using manx::core::state;
  // Any other abrupt end is a failure already.
  if (state.leaving && !state.skipping) return;
  waiting_entry = static_cast<manx::core::Entry>(reinterpret_cast<uintptr_t>(wait_after_test) -
                                                 reinterpret_cast<uintptr_t>(&waiting_entry));
  state.teardown = &waiting_entry;
  wait_for_tasks();
  state.teardown = nullptr;
}

}  // namespace

extern "C" MANX_KEEP void manx_tasks_hook(bool is_before) {
  if (manx_task_stack != 0) is_before ? manx_rtos_begin() : wait_after_test();
}
