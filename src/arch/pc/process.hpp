// process.hpp: what the parts of the PC port call in each other.
#pragma once
#include <manx/wire.h>
#include <signal.h>

#include "system.hpp"

namespace manx::arch {

using Halt = wire::Halt<uintptr_t>;

// The link's descriptors. They are fixed, since a test may overwrite any variable. Above 63 the kernel would
// grow its table.
constexpr int link_input_fd = 62;
constexpr int link_output_fd = 63;

// ---- start.cpp

// The value of a variable in a list of NAME=VALUE, or null.
const char* variable_in(char* const* environment, const char* name);

// The process or thread that holds the link's descriptors where no test can close them, or 0.
int link_keeper();
void set_link_keeper(int id);

// ---- fork_server.cpp and own_runner.cpp

// A process that a test forked, for as long as it may matter.
struct Child {
  int id;
  uint32_t call;  // the one that forked it
  Halt crash;
  bool has_crashed;
  bool is_unheeded;  // its parent will not learn how it ended
};

// Memory that the fork server, the process that runs tests and its children all share.
struct Shared {
  Baton turn;
  volatile int holder;  // the process whose turn it is
  uint32_t lock;
  uint32_t frame_counter;
  uint32_t forks_under_way;  // whose children are not yet listed
  uint32_t child_count;
  Child children[256];
};

// For an image that a runner started. Returns once in each child process, when its turn comes.
void serve_forks(Shared& memory);

// For an image that was started by hand or by a debugger. It starts a runner, and returns.
void start_own_runner(char** words, char** environment, Shared& memory);

// For a process that has lost its turn. Returns at once if the image did not start the runner.
void wait_for_own_restart();

// The runner's exit code is the process's. Returns at once if the image did not start the runner.
void exit_with_own_runner();

// ---- faults.cpp

void catch_signals();
void catch_exits();
bool is_own_handler(const struct sigaction& action);

// From now on, exit() is the runner's wish and not a fault.
void allow_exit();

// Reports a crash that a child of this process recorded.
[[noreturn]] void halt_for(const Child& child);

// ---- children.cpp

// Tests run in this process. `memory` is null until its turn has come.
void claim_process(Shared* memory);

// Null unless it is the turn of this process, or of the one that forked it.
Shared* shared_memory();

// This process's id, with no system call.
int known_process_id();

// True in a child that a test forked.
bool in_child_of_test();

// The same with no system call, so it misses a child of vfork or clone.
bool in_forked_child();

// True once the process that runs tests has passed its turn on, or has been replaced.
bool has_lost_turn();

void watch_forks();

// Leaves word of the crash for the process that runs tests, and dies as the child would without Manx.
[[noreturn]] void die_as_child(const Halt& crash);

// A test has waited for this child, with no place for its status.
void on_status_discarded(int id);

// Halts if a child has crashed and no test has taken its status.
void report_crashed_children();

// ---- waits.cpp

// From now on, wait and its like call on_status_discarded.
void watch_waits();

// ---- stragglers.cpp

// Calls count from 1 in each process. A call is a test, or a step of a scenario.
uint32_t current_call();
void begin_first_call();

// The call that started this thread, or the thread that it descends from. A thread that is older than the
// tests works for the present call.
uint32_t call_of_this_thread();

// In a new child, whose messages then count for this call.
void inherit_call(uint32_t call);

// Gives the threads and children that the test has left behind a moment to finish.
void wait_for_stragglers();

// The process may be about to end. Makes up for the waits that were shortened.
void finish_short_waits();

// One of these ends each call: the first if its test has more calls to come.
void end_call();
void end_test();

// Tells the runner whose the next message is, unless that is the running test's own process and threads.
void announce_origin();
void announce_origin(uint32_t call, bool is_child);

// ---- tasks.cpp: what /proc tells of a thread or process.

// It has gone, or is a zombie.
bool has_ended(int id);

// It waits for a disk or for the kernel itself, or has just woken.
bool is_in_short_wait(int id);

// It has called exec, and so has no checks any more.
bool runs_other_program(int id);

// The processor time that it has used, in hundredths of a second.
unsigned long processor_ticks(int id);

// A debugger or the like is attached to this process.
bool is_traced();

struct Activity {
  bool is_known;
  bool is_running;  // also if that is not known
  long system_call;
  unsigned long arguments[4];
};
Activity activity_of(int id);

// How long the sleep that it is in lasts at most, or 0 if it is in none that has a length.
long length_of_sleep_microseconds(int id);

// Calls `visit` with the id of each thread of this process.
void for_each_thread(void (*visit)(int id));

void sleep_microseconds(long count);
long monotonic_microseconds();

}  // namespace manx::arch
