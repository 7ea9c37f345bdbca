// unity_main.cpp: lets the runner drive a hand-written main.
//
// Main runs as it was written, so whatever it does between tests still happens, once. It pauses at
// UNITY_BEGIN and after each test that the runner asked for, and serves commands from there. The next
// command jumps back into it, and it passes over tests until it comes to the one that is wanted.
#include <manx/detail/unity_program.h>
#include <manx/port.h>

#include "unity_test.hpp"

#pragma weak setUp
#pragma weak tearDown

namespace manx::unity {
namespace {

jmp_buf* paused_at;
uint32_t tests_seen;
uint32_t wanted;

__attribute__((noinline)) void pause() {
  jmp_buf here;
  paused_at = &here;
  if (setjmp(here) == 0) manx_main();
  is_passing_over = tests_seen + 1 != wanted;
}

}  // namespace

void begin_in_main() {
  if (paused_at == nullptr) pause();
}

void conclude_in_main(UnityTestFunction test) {
  if (wanted == MANX_UNITY_LIST) {
    const uintptr_t begun = manx_begin();
    manx_send_string(MANX_KIND_TEXT, Unity.CurrentTestName);
    manx_noted(reinterpret_cast<const void*>(test), MANX_IS_UNITY_TEST, begun);
  }
  count_test();
  if (++tests_seen == wanted) pause();
  is_passing_over = tests_seen + 1 != wanted;
}

}  // namespace manx::unity

using namespace manx::unity;

void manx_unity_resume_main() {
  wanted = *static_cast<uint32_t*>(manx_next_argument(MANX_KIND_UNSIGNED));
  longjmp(*paused_at, 1);
}

void UnityBegin(const char* file) {
  Unity.TestFile = file;
  Unity.NumberOfTests = Unity.TestFailures = Unity.TestIgnores = 0;
  begin_in_main();
}

int(UnityEnd)() {
  if (wanted == MANX_UNITY_LIST) pause();
  return static_cast<int>(Unity.TestFailures);
}

void UnityConcludeTest() { conclude_in_main(nullptr); }

void manx_unity_run_test(UnityTestFunction test) {
  // A fault is reported from the top of the stack. This keeps the test's frames clear of it.
  void* room = __builtin_alloca(512);
  __asm__ volatile("" ::"r"(room));
  begin_in_main();
  ++Unity.NumberOfTests;
  if (!is_passing_over) run_protected(setUp, test, tearDown);
  conclude_in_main(test);
}

void UnityDefaultTestRun(UnityTestFunction test, const char* name, int line) {
  Unity.CurrentTestName = name;
  Unity.CurrentTestLineNumber = static_cast<size_t>(line);
  manx_unity_run_test(test);
}
