// stragglers.cpp: the threads and children that outlive the test that started them.
//
// A test's end waits a little for those that are still at work, so that their checks count for it. What
// they send later is marked with their test, so that the runner blames no other.
#include <manx/arch.h>
#include <manx/detail/calls.h>

#include "process.hpp"

// True until the first thread is made. glibc has it from 2.32.
extern "C" __attribute__((weak)) char __libc_single_threaded;

namespace manx::arch {
namespace {

// They halve whenever a wait runs out, so workers that never rest cost a whole run at most twice their sum.
constexpr long straggler_wait_microseconds = 500'000;
constexpr long max_awaited_sleep_microseconds = 4'000'000;  // the runner allows 5 s

struct KnownThread {
  int id;
  uint32_t call;  // the one that started it, or 0 if it is older than the tests
  bool was_seen;
};

constexpr size_t max_known_threads = 1024;

// The lock guards both. The list is mapped when first needed, so that a restart does not pay for it.
KnownThread* known_threads;
size_t known_count;
uint32_t call_number;

// A scenario is one test of several calls.
uint32_t first_call_of_test;

// What for_each_straggler's visitors find.
thread_local bool found_busy_straggler;
thread_local long longest_sleep_microseconds;

bool may_have_threads() { return &__libc_single_threaded == nullptr || __libc_single_threaded == 0; }

KnownThread* known_thread(int id) {
  for (size_t at = 0; at != known_count; ++at) {
    if (known_threads[at].id == id) return &known_threads[at];
  }
  return nullptr;
}

void remember_thread(int id) {
  if (KnownThread* thread = known_thread(id)) {
    thread->was_seen = true;
  } else if (known_count != max_known_threads && id != thread_id() && id != link_keeper()) {
    if (known_threads == nullptr)
      known_threads = static_cast<KnownThread*>(map_memory(max_known_threads * sizeof(KnownThread)));
    if (known_threads != nullptr) known_threads[known_count++] = {id, call_number, true};
  }
}

void remember_threads() {
  for_each_thread(remember_thread);
  size_t kept = 0;
  for (size_t at = 0; at != known_count; ++at) {
    if (known_threads[at].was_seen)
      known_threads[kept++] = {known_threads[at].id, known_threads[at].call, false};
  }
  known_count = kept;
}

// Whether it will go on by itself. One that waits for a lock, a pipe or a signal with no time limit will not.
bool is_busy(int id) {
  const Activity activity = activity_of(id);
  if (activity.is_running) return !has_ended(id);
  switch (activity.system_call) {
    case SYS_nanosleep:
    case SYS_clock_nanosleep:
    case SYS_pselect6:
#ifdef SYS_select
    case SYS_select:
#endif
      return true;
    case SYS_futex:
      return activity.arguments[3] != 0;
    case SYS_ppoll:
    case SYS_rt_sigtimedwait:
      return activity.arguments[2] != 0;
#ifdef SYS_poll
    case SYS_poll:
      return static_cast<int>(activity.arguments[2]) >= 0;
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
      return static_cast<int>(activity.arguments[3]) >= 0;
    default:
      return is_in_short_wait(id);
  }
}

// Calls `visit` with the id of each child and thread of the present test.
template <void (*visit)(int id)>
void for_each_straggler(const Shared& memory) {
  for (uint32_t at = 0; at != memory.child_count; ++at) {
    const Child& child = memory.children[at];
    if (child.id != 0 && child.call >= first_call_of_test && !runs_other_program(child.id)) visit(child.id);
  }
  if (!may_have_threads()) return;
  for_each_thread([](int id) {
    const KnownThread* known = known_thread(id);
    if ((known == nullptr || known->call >= first_call_of_test) && id != thread_id() && id != link_keeper())
      visit(id);
  });
}

void look_for_work(int id) { found_busy_straggler = found_busy_straggler || is_busy(id); }

bool has_busy_straggler(const Shared& memory) {
  found_busy_straggler = __atomic_load_n(&memory.forks_under_way, __ATOMIC_ACQUIRE) != 0;
  for_each_straggler<look_for_work>(memory);
  return found_busy_straggler;
}

void look_for_sleep(int id) {
  const long length = length_of_sleep_microseconds(id);
  if (length > longest_sleep_microseconds &&
      length <= max_awaited_sleep_microseconds >> shared_memory()->waits_in_vain) {
    longest_sleep_microseconds = length;
  }
}

// Returns whether they all came to rest in that time.
bool wait_for_rest(const Shared& memory, long microseconds) {
  // The test's time limit must not run out meanwhile.
  manx_noted(nullptr, MANX_IS_STRAGGLER_WAIT, manx_begin());
  const long end = monotonic_microseconds() + microseconds;
  // Two idle looks in a row, since one straggler may wake another that has just been looked at.
  long pause = 50;
  for (int idle_looks = 0; idle_looks != 2;) {
    idle_looks = has_busy_straggler(memory) ? 0 : idle_looks + 1;
    if (idle_looks != 0) continue;
    if (monotonic_microseconds() >= end) return false;
    sleep_microseconds(pause);
    if (pause < 5000) pause *= 2;
  }
  return true;
}

// The value tells the runner that the wait is over.
void announce_giving_up() {
  const bool gives_up = true;
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_BOOL, &gives_up, sizeof gives_up);
  manx_noted(nullptr, MANX_IS_STRAGGLER_WAIT, begun);
}

}  // namespace

uint32_t current_call() { return call_number; }

void begin_first_call() {
  if (call_number == 0) end_test();
}

void wait_for_stragglers() {
  Shared* memory = shared_memory();
  if (memory == nullptr || !has_busy_straggler(*memory)) return;
  const long wait = straggler_wait_microseconds >> memory->waits_in_vain;
  if (wait_for_rest(*memory, wait)) return;
  // One that is asleep may be about to make a check.
  longest_sleep_microseconds = 0;
  for_each_straggler<look_for_sleep>(*memory);
  if (longest_sleep_microseconds != 0 && wait_for_rest(*memory, longest_sleep_microseconds + wait / 5))
    return;
  if (memory->waits_in_vain < 20) ++memory->waits_in_vain;
  memory->forks_under_way = 0;  // a fork that failed has no child to count it down
  if (has_busy_straggler(*memory)) announce_giving_up();
}

void end_call() {
  if (!may_have_threads() || shared_memory() == nullptr) {
    ++call_number;
    return;
  }
  const uintptr_t earlier = manx_arch_lock();
  remember_threads();
  ++call_number;
  manx_arch_unlock(earlier);
}

void end_test() {
  end_call();
  first_call_of_test = call_number;
}

void announce_origin(uint32_t call, bool is_child) {
  manx_send_value(MANX_KIND_UNSIGNED, &call, sizeof call);
  manx_send_value(MANX_KIND_BOOL, &is_child, sizeof is_child);
  manx_noted(nullptr, MANX_IS_ORIGIN, manx_arch_lock());
}

void announce_origin() {
  if (shared_memory() == nullptr) return;
  if (in_child_of_test()) return announce_origin(call_number, true);
  const KnownThread* thread = known_count != 0 ? known_thread(thread_id()) : nullptr;
  if (thread != nullptr) announce_origin(thread->call, false);
}

}  // namespace manx::arch
