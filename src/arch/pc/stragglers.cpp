// stragglers.cpp: the threads and children that outlive the test that started them.
//
// A test's end waits a little for those that are still at work, so that their checks count for it. What
// they send later is marked with their test, so that the runner blames no other.
#include <manx/arch.h>
#include <manx/detail/calls.h>
#include <sys/prctl.h>

#include "process.hpp"

// True until the first thread is made. glibc has it from 2.32.
extern "C" __attribute__((weak)) char __libc_single_threaded;

namespace manx::arch {
namespace {

// They halve whenever a wait runs out, so workers that never rest cost a process at most three times their
// sum.
constexpr long straggler_wait_microseconds = 500'000;
constexpr long max_awaited_sleep_microseconds = 4'000'000;  // the runner allows 5 s

struct KnownThread {
  int id;
  uint32_t call;  // the one that started it, or 0 if it is older than the tests
  bool was_seen;
};

constexpr size_t max_known_threads = 32768;

// The lock guards both. The list is mapped when first needed, so that a restart does not pay for it.
KnownThread* known_threads;
size_t known_count;
uint32_t call_number;

// A scenario is one test of several calls.
uint32_t first_call_of_test;
uint32_t first_awaited_call;

uint32_t waits_in_vain;

// The first call whose stragglers did not get the whole wait, or 0.
uint32_t first_call_cut_short;

// Nothing tells which thread started another, but a thread inherits its timer slack. So once there are
// threads, the tests' own adds the call's number to the usual 50,000 ns. Those of the first such call have
// the usual slack.
long usual_slack;
uint32_t first_threaded_call;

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

// Calls `visit` with the id of each child and thread of the calls from `first_awaited_call` on.
template <void (*visit)(int id)>
void for_each_straggler(const Shared& memory) {
  for (uint32_t at = 0; at != memory.child_count; ++at) {
    const Child& child = memory.children[at];
    if (child.id != 0 && child.call >= first_awaited_call && !runs_other_program(child.id)) visit(child.id);
  }
  if (!may_have_threads()) return;
  for_each_thread([](int id) {
    const KnownThread* known = known_thread(id);
    if ((known == nullptr || known->call >= first_awaited_call) && id != thread_id() && id != link_keeper())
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
  if (length > longest_sleep_microseconds && length <= max_awaited_sleep_microseconds >> waits_in_vain) {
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

// Returns whether they all came to rest.
bool wait_for_calls_from(uint32_t call, Shared& memory) {
  first_awaited_call = call;
  if (!has_busy_straggler(memory)) return true;
  const long wait = straggler_wait_microseconds >> waits_in_vain;
  if (wait_for_rest(memory, wait)) return true;
  // One that is asleep may be about to make a check.
  longest_sleep_microseconds = 0;
  for_each_straggler<look_for_sleep>(memory);
  if (longest_sleep_microseconds != 0 && wait_for_rest(memory, longest_sleep_microseconds + wait / 5))
    return true;
  memory.forks_under_way = 0;  // a fork that failed has no child to count it down
  return !has_busy_straggler(memory);
}

long timer_slack() { return system_call(SYS_prctl, PR_GET_TIMERSLACK); }

void mark_new_threads() {
  if (usual_slack == 0) {
    usual_slack = timer_slack();
    first_threaded_call = call_number - 1;
  }
  if (usual_slack > 0) system_call(SYS_prctl, PR_SET_TIMERSLACK, usual_slack + call_number);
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

uint32_t call_of_this_thread() {
  if (!may_have_threads()) return call_number;
  const uintptr_t earlier = manx_arch_lock();
  const KnownThread* known = known_thread(thread_id());
  uint32_t call = known != nullptr ? known->call : call_number;
  // The program may have set a slack of its own.
  if (const long mark = timer_slack() - usual_slack; usual_slack > 0 && mark >= 0 && mark < call)
    call = mark != 0 ? static_cast<uint32_t>(mark) : first_threaded_call;
  if (call == 0) call = call_number;
  manx_arch_unlock(earlier);
  return call;
}

void inherit_call(uint32_t call) { call_number = call; }

void wait_for_stragglers() {
  Shared* memory = shared_memory();
  if (memory == nullptr || wait_for_calls_from(first_call_of_test, *memory)) return;
  if (waits_in_vain != 0 && first_call_cut_short == 0) first_call_cut_short = first_call_of_test;
  if (waits_in_vain < 20) ++waits_in_vain;
  announce_giving_up();
}

void finish_short_waits() {
  Shared* memory = shared_memory();
  const uint32_t call = first_call_cut_short;
  if (memory == nullptr || call == 0) return;
  first_call_cut_short = waits_in_vain = 0;
  wait_for_calls_from(call, *memory);
}

void end_call() {
  if (!may_have_threads() || shared_memory() == nullptr) {
    ++call_number;
    return;
  }
  const uintptr_t earlier = manx_arch_lock();
  remember_threads();
  ++call_number;
  mark_new_threads();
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
  if (const uint32_t call = call_of_this_thread(); call != call_number) announce_origin(call, false);
}

}  // namespace manx::arch
