#include "unity_test.hpp"

#include <manx/detail/unity_program.h>

#pragma weak setUp
#pragma weak tearDown
#pragma weak suiteSetUp
#pragma weak suiteTearDown
#pragma weak manx_unity_mocks

UNITY_STORAGE_T Unity;

namespace manx::unity {

namespace {

bool suite_has_begun;
bool failure_was_sent;

void call(UnityTestFunction function) {
  if (function != nullptr) function();
}

void tell_mocks(ManxMockStage stage) {
  if (manx_unity_mocks != nullptr) manx_unity_mocks(stage);
}

// A board never exits, so this runs only on a PC.
__attribute__((destructor)) void end_suite() {
  if (suite_has_begun && suiteTearDown != nullptr) suiteTearDown(static_cast<int>(Unity.TestFailures));
}

}  // namespace

void run_protected(UnityTestFunction setup, UnityTestFunction test, UnityTestFunction teardown) {
  if (setjmp(Unity.AbortFrame) == 0) {
    tell_mocks(MANX_MOCKS_INIT);
    call(setup);
    test();
  }
  if (setjmp(Unity.AbortFrame) == 0) {
    call(teardown);
    tell_mocks(MANX_MOCKS_VERIFY);
  }
  tell_mocks(MANX_MOCKS_DESTROY);
}

void count_test() {
  if (Unity.CurrentTestIgnored != 0) {
    ++Unity.TestIgnores;
  } else if (Unity.CurrentTestFailed != 0) {
    ++Unity.TestFailures;
    // A suite's own assertion may only have set the flag.
    if (!failure_was_sent) manx_failed(nullptr, MANX_IS_TRUE, manx_begin());
  }
  failure_was_sent = false;
  Unity.CurrentTestFailed = Unity.CurrentTestIgnored = 0;
  Unity.CurrentTestName = nullptr;
  UNITY_CLR_DETAILS();
}

bool fail_saying(const void* site, const char* why) {
  const uintptr_t begun = manx_begin();
  manx_send_string(MANX_KIND_TEXT, why);
  return manx_failed(site, MANX_IS_MESSAGE, begun);
}

}  // namespace manx::unity

using namespace manx::unity;

void manx_unity_run_collected(UnityTestFunction test, const char* name, const char* file) {
  Unity.TestFile = file;
  if (!suite_has_begun) call(suiteSetUp);
  suite_has_begun = true;
  Unity.CurrentTestName = name;
  ++Unity.NumberOfTests;
  run_protected(setUp, test, tearDown);
  count_test();
}

void manx_unity_stop() {
  failure_was_sent = true;
  Unity.CurrentTestFailed = 1;
  // Never to another stack.
  if (!manx_in_own_context()) manx_leave();
  longjmp(Unity.AbortFrame, 1);
}

void manx_unity_say(size_t line, const char* message) {
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_UNSIGNED, &line, sizeof line);
  manx_send_string(MANX_KIND_TEXT, Unity.CurrentDetail1);
  manx_send_string(MANX_KIND_TEXT, Unity.CurrentDetail2);
  manx_send_string(MANX_KIND_TEXT, message);
  manx_noted(nullptr, MANX_IS_UNITY_MESSAGE, begun);
  manx_unity_stop();
}

void manx_unity_ignore() {
  if (Unity.CurrentTestFailed == 0) Unity.CurrentTestIgnored = 1;
  longjmp(Unity.AbortFrame, 1);
}

__attribute__((weak)) void verifyTest() { tell_mocks(MANX_MOCKS_VERIFY); }

__attribute__((weak)) void resetTest() {
  call(tearDown);
  tell_mocks(MANX_MOCKS_VERIFY);
  tell_mocks(MANX_MOCKS_DESTROY);
  tell_mocks(MANX_MOCKS_INIT);
  call(setUp);
}
