// children.cpp: keeps track of the processes that tests fork.
//
// A child's checks go over the link as its parent's do. A child that crashes dies as it would without Manx,
// since a test may be waiting to see just that. If no test looks, the crash is reported.
#include <sys/prctl.h>
#include <sys/wait.h>

#include "process.hpp"

extern "C" int __register_atfork(void (*before)(), void (*in_parent)(), void (*in_child)(), void* library);

namespace manx::arch {
namespace {

constexpr uint32_t max_children = sizeof Shared::children / sizeof(Child);

// `seal` does not match RAM that is fresh or overwritten.
struct {
  int test_process;
  int this_process;
  Shared* memory;
  uintptr_t seal;
} claim;

thread_local int forking_thread;
thread_local uint32_t forking_call;

uintptr_t seal_of_claim() {
  return ~(reinterpret_cast<uintptr_t>(claim.memory) + static_cast<uintptr_t>(claim.test_process));
}

bool has_claim() { return claim.seal == seal_of_claim(); }

bool is_reaped(int id) { return system_call(SYS_kill, id, 0) == -ESRCH; }

// Finds or makes this process's entry. Null if the list is full.
Child* own_entry(Shared& memory) {
  const int id = process_id();
  for (uint32_t at = 0; at != max_children; ++at) {
    if (memory.children[at].id == id) return &memory.children[at];
  }
  for (uint32_t at = 0; at != max_children; ++at) {
    Child& child = memory.children[at];
    int earlier = child.id;
    const bool is_free = earlier == 0 || (!child.is_unheeded && is_reaped(earlier));
    if (!is_free ||
        !__atomic_compare_exchange_n(&child.id, &earlier, id, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
      continue;
    }
    child.has_crashed = false;
    child.call = current_call();
    uint32_t count = __atomic_load_n(&memory.child_count, __ATOMIC_ACQUIRE);
    while (count <= at && !__atomic_compare_exchange_n(&memory.child_count, &count, at + 1, false,
                                                       __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
    }
    return &child;
  }
  return nullptr;
}

void before_fork() {
  Shared* memory = shared_memory();
  if (memory == nullptr) return;
  __atomic_add_fetch(&memory->forks_under_way, 1, __ATOMIC_ACQ_REL);
  forking_thread = thread_id();
  forking_call = call_of_this_thread();
  watch_waits();
  // Under Yama, a child could not otherwise see how its parent waits. In an image that was started by hand,
  // the runner needs the one such permission.
  if (link_keeper() == system_call(SYS_getppid)) system_call(SYS_prctl, PR_SET_PTRACER, claim.this_process);
}

void in_new_child() {
  if (claim.memory == nullptr) return;  // the fork server's
  claim.this_process = process_id();
  Shared* memory = shared_memory();
  if (memory == nullptr) return;
  inherit_call(forking_call);
  own_entry(*memory);
  __atomic_sub_fetch(&memory->forks_under_way, 1, __ATOMIC_ACQ_REL);
}

// The parent ignores SIGCHLD, or is waiting with no place for the status. This also sees the calls that
// waits.cpp does not, such as a library's.
bool parent_discards_status() {
  struct sigaction action{};
  __sigaction(SIGCHLD, nullptr, &action);
  if (action.sa_handler == SIG_IGN || (action.sa_flags & SA_NOCLDWAIT) != 0) return true;
  if (forking_thread == 0) return false;
  // The parent gets some processor time to come to its wait, however busy the computer is.
  const unsigned long last_tick = processor_ticks(forking_thread) + 2;
  const long end = monotonic_microseconds() + 2'000'000;
  for (; processor_ticks(forking_thread) <= last_tick && monotonic_microseconds() < end;
       sleep_microseconds(200)) {
    const Activity parent = activity_of(forking_thread);
    if (!parent.is_known) return false;
    if (parent.is_running) continue;
    if (parent.system_call == SYS_waitid) {
      const bool is_awaited =
          parent.arguments[0] != P_PID || static_cast<int>(parent.arguments[1]) == process_id();
      return is_awaited && parent.arguments[2] == 0 && (parent.arguments[3] & WNOWAIT) == 0;
    }
    const auto awaited = static_cast<int>(parent.arguments[0]);
    return parent.system_call == SYS_wait4 && parent.arguments[1] == 0 &&
           (awaited <= 0 || awaited == process_id());
  }
  return false;
}

// The other signals that Manx catches are usual ways to stop a child.
bool is_crash(int number) {
  return number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE || number == SIGABRT ||
         number == SIGTRAP || number == SIGSYS;
}

}  // namespace

void claim_process(Shared* memory) {
  claim.test_process = claim.this_process = process_id();
  claim.memory = memory;
  claim.seal = seal_of_claim();
  if (memory == nullptr) return;
  memory->holder = claim.test_process;
  memory->lock = memory->frame_counter = memory->forks_under_way = 0;
  for (; memory->child_count != 0; --memory->child_count) memory->children[memory->child_count - 1] = {};
}

Shared* shared_memory() {
  return has_claim() && claim.memory != nullptr && claim.memory->holder == claim.test_process ? claim.memory
                                                                                              : nullptr;
}

int known_process_id() { return claim.this_process; }

bool in_child_of_test() { return has_claim() && process_id() != claim.test_process; }

bool in_forked_child() { return claim.this_process != claim.test_process && has_claim(); }

bool has_lost_turn() { return has_claim() && claim.memory != nullptr && shared_memory() == nullptr; }

void watch_forks() { __register_atfork(before_fork, nullptr, in_new_child, nullptr); }

void die_as_child(const Halt& crash) {
  // The failure or skip has been sent.
  if (crash.cause == MANX_CAUSE_CANNOT_LEAVE) end_process(1);
  const int number = crash.cause == MANX_CAUSE_SIGNAL ? static_cast<int>(crash.detail & 0xff) : SIGABRT;
  Shared* memory = shared_memory();
  if (Child* entry = memory != nullptr && is_crash(number) ? own_entry(*memory) : nullptr) {
    entry->crash = crash;
    entry->is_unheeded = crash.cause == MANX_CAUSE_STRAY_CHECK || parent_discards_status();
    __atomic_store_n(&entry->has_crashed, true, __ATOMIC_RELEASE);
  }
  set_disposition(number, SIG_DFL);
  mask_signals(SIG_UNBLOCK, signal_bit(number));
  system_call(SYS_tgkill, process_id(), thread_id(), number);
  end_process(1);
}

void on_status_discarded(int id) {
  Shared* memory = shared_memory();
  for (uint32_t at = 0; memory != nullptr && at != memory->child_count; ++at) {
    Child& child = memory->children[at];
    if (child.id == id && __atomic_load_n(&child.has_crashed, __ATOMIC_ACQUIRE)) child.is_unheeded = true;
  }
}

void report_crashed_children() {
  Shared* memory = shared_memory();
  for (uint32_t at = 0; memory != nullptr && at != memory->child_count; ++at) {
    Child& child = memory->children[at];
    if (!__atomic_load_n(&child.has_crashed, __ATOMIC_ACQUIRE)) continue;
    if (child.is_unheeded || !is_reaped(child.id)) halt_for(child);
    child.has_crashed = false;
  }
}

}  // namespace manx::arch
