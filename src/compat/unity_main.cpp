// unity_main.cpp: lets the runner drive a hand-written main.
//
// Main runs as it was written, so whatever it does between tests still happens, once. It pauses at
// UNITY_BEGIN and after each test that the runner asked for, and serves commands from there. The next
// command jumps back into it, and it passes over tests until it comes to the place that is wanted.
#include <manx/detail/unity_program.h>
#include <manx/detail/unity_requests.h>
#include <manx/port.h>

#include "unity_test.hpp"

#pragma weak setUp
#pragma weak tearDown
#pragma weak manx_unity_name_of_key

namespace manx::unity {
namespace {

jmp_buf* paused_at;
uint32_t tests_seen;
uint32_t request;  // the wanted place, and perhaps MANX_UNITY_PAUSE_AT_END
uint32_t run_key;  // of the RUN_TEST that is under way, or 0
bool has_announced;

__attribute__((noinline)) void pause() {
  if (is_collected) UNITY_TEST_FAIL(0, "RUN_TEST and UNITY_BEGIN belong in main, and not inside a test");
  jmp_buf here;
  paused_at = &here;
  if (setjmp(here) == 0) manx_main();
}

// A fault is reported just below the last pause. This keeps the test's frames clear of that.
__attribute__((noinline)) void run_clear_of_fault_stack(UnityTestFunction test) {
  void* room = __builtin_alloca(768);
  __asm__ volatile("" ::"r"(room));
  run_protected(setUp, test, tearDown);
}

bool is_wanted() { return tests_seen + 1 == (request & ~MANX_UNITY_PAUSE_AT_END); }

}  // namespace

// Which tests main runs may depend on how earlier ones went, so each says who it is.
bool begin_in_main(UnityTestFunction test) {
  if (paused_at == nullptr) pause();
  if (!has_announced && (is_wanted() || request == MANX_UNITY_LIST)) {
    const uintptr_t begun = manx_begin();
    manx_send_string(MANX_KIND_TEXT, Unity.CurrentTestName);
    manx_send_value(MANX_KIND_UNSIGNED, &run_key, sizeof run_key);
    manx_noted(reinterpret_cast<const void*>(test), MANX_IS_ANNOUNCEMENT, begun);
  }
  has_announced = true;
  return is_wanted();
}

}  // namespace manx::unity

using namespace manx::unity;

void manx_unity_resume_main() {
  request = *static_cast<uint32_t*>(manx_next_argument(MANX_KIND_UNSIGNED));
  longjmp(*paused_at, 1);
}

bool manx_unity_is_wanted() {
  const bool is_run = paused_at == nullptr || Unity.CurrentTestName == nullptr || begin_in_main(nullptr);
  is_protected |= is_run;
  return is_run;
}

void UnityBegin(const char* file) {
  Unity.TestFile = file;
  reset_counts();
  if (paused_at == nullptr) pause();
}

int(UnityEnd)() {
  if ((request & MANX_UNITY_PAUSE_AT_END) != 0) pause();
  return static_cast<int>(Unity.TestFailures);
}

void UnityConcludeTest() {
  const bool was_wanted = begin_in_main(nullptr);
  count_test();
  has_announced = false;
  run_key = 0;
  ++tests_seen;
  if (was_wanted) pause();
}

void UnityDefaultTestRun(UnityTestFunction test, const char* name, int line) {
  Unity.CurrentTestName = name;
  Unity.CurrentTestLineNumber = static_cast<size_t>(line);
  ++Unity.NumberOfTests;
  if (begin_in_main(test)) run_clear_of_fault_stack(test);
  UnityConcludeTest();
}

void manx_unity_run_keyed(UnityTestFunction test, uint32_t key) {
  run_key = key;
  UnityDefaultTestRun(test, manx_unity_name_of_key != nullptr ? manx_unity_name_of_key(key) : "", 0);
}
