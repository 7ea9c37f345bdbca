#include "unity_test.hpp"

#include <manx/detail/unity_program.h>

#pragma weak setUp
#pragma weak tearDown
#pragma weak suiteSetUp
#pragma weak suiteTearDown
#pragma weak manx_unity_mocks
#pragma weak manx_unity_call_catching
#pragma weak manx_unity_enter_project

UNITY_STORAGE_T Unity;

namespace manx::unity {

bool is_collected;
bool is_protected;

namespace {

bool suite_has_begun;
bool failure_was_sent;
bool skip_was_sent;
size_t counted_failures;

void call(UnityTestFunction function) {
  if (function == nullptr) return;
  manx_unity_call_catching != nullptr ? manx_unity_call_catching(function) : function();
}

void tell_mocks(ManxMockStage stage) {
  if (manx_unity_mocks != nullptr) manx_unity_mocks(stage);
}

// If it fails, the next test tries again, and so each has that failure as its own.
bool begin_suite() {
#ifdef __linux__
  if (manx_unity_enter_project != nullptr) manx_unity_enter_project();
#endif
  is_protected = true;
  if (setjmp(Unity.AbortFrame) == 0) call(suiteSetUp);
  return Unity.CurrentTestFailed == 0 && Unity.CurrentTestIgnored == 0;
}

// Under Unity, what it returns is the program's exit code.
void tear_suite_down() {
  suite_has_begun = false;
  const int status = suiteTearDown(static_cast<int>(Unity.TestFailures));
  if (status != 0 && Unity.TestFailures == 0) fail_with_number("suiteTearDown returned ", status);
}

}  // namespace

void run_protected(UnityTestFunction setup, UnityTestFunction test, UnityTestFunction teardown) {
  is_protected = true;
  if (setjmp(Unity.AbortFrame) == 0) {
    tell_mocks(MANX_MOCKS_INIT);
    call(setup);
    call(test);
  }
  if (setjmp(Unity.AbortFrame) == 0) {
    call(teardown);
    tell_mocks(MANX_MOCKS_VERIFY);
  }
  if (setjmp(Unity.AbortFrame) == 0) tell_mocks(MANX_MOCKS_DESTROY);
}

void reset_counts() { Unity.NumberOfTests = Unity.TestFailures = Unity.TestIgnores = counted_failures = 0; }

// A suite's own assertion may only have set a flag, or raised the count.
void count_test() {
  if (Unity.CurrentTestIgnored != 0) {
    ++Unity.TestIgnores;
    if (!skip_was_sent) manx_skip("");
  } else if (Unity.CurrentTestFailed != 0 || Unity.TestFailures > counted_failures) {
    Unity.TestFailures += Unity.CurrentTestFailed != 0 ? 1 : 0;
    if (!failure_was_sent) manx_failed(nullptr, MANX_IS_TRUE, manx_begin());
  }
  counted_failures = Unity.TestFailures;
  skip_was_sent = is_collected && Unity.CurrentTestIgnored != 0;
  failure_was_sent = is_protected = false;
  Unity.CurrentTestFailed = Unity.CurrentTestIgnored = Unity.CurrentDetailStackSize = 0;
  Unity.CurrentTestName = nullptr;
  UNITY_CLR_DETAILS();
}

bool fail_saying(const void* site, const char* why) {
  const uintptr_t begun = manx_begin();
  manx_send_string(MANX_KIND_TEXT, why);
  return manx_failed(site, MANX_IS_MESSAGE, begun);
}

void fail_with_number(const char* text, long long number) {
  char message[48];
  char* first = message + sizeof message;
  *--first = 0;
  auto rest = static_cast<uint32_t>(number < 0 ? -number : number);
  do *--first = static_cast<char>('0' + rest % 10);
  while ((rest /= 10) != 0);
  if (number < 0) *--first = '-';
  const char* end = text;
  while (*end != 0) ++end;
  while (end != text) *--first = *--end;
  UNITY_TEST_FAIL(0, first);
}

}  // namespace manx::unity

using namespace manx::unity;

void manx_unity_run_named(const void* named) {
  const auto& test = *static_cast<const ManxUnityNamed*>(named);
  Unity.TestFile = test.file;
  Unity.CurrentTestName = test.name;
  manx_unity_run_collected(test.function);
}

void manx_unity_run_collected(const void* function) {
  const auto test = reinterpret_cast<UnityTestFunction>(const_cast<void*>(function));
  is_collected = true;
  skip_was_sent = false;
  ++Unity.NumberOfTests;
  suite_has_begun = suite_has_begun || begin_suite();
  if (suite_has_begun) run_protected(setUp, test, tearDown);
  count_test();
}

// The runner makes it the TEARDOWN of the last test that it runs, so a failure has a verdict to change.
void manx_unity_end_suite() {
  if (!suite_has_begun) return;
  is_protected = true;
  if (setjmp(Unity.AbortFrame) == 0) call(tear_suite_down);
  count_test();
}

void manx_unity_stop() {
  failure_was_sent = true;
  Unity.CurrentTestFailed = 1;
  // Never to another stack.
  if (!manx_in_own_context()) manx_leave();
  // Outside a test there is nowhere to jump to. After a skip, the runner would pass over a mere failure.
  if (!is_protected || (skip_was_sent && Unity.CurrentTestIgnored == 0)) manx_assert_failed();
  longjmp(Unity.AbortFrame, 1);
}

void manx_unity_say(size_t line, const char* message) {
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_UNSIGNED, &line, sizeof line);
  manx_send_string(MANX_KIND_TEXT, Unity.CurrentDetail1);
  manx_send_string(MANX_KIND_TEXT, Unity.CurrentDetail2);
  manx_send_string(MANX_KIND_TEXT, message);
  manx_noted(nullptr, MANX_IS_ANNOTATION, begun);
  manx_unity_stop();
}

void manx_unity_ignore() {
  skip_was_sent = Unity.CurrentTestFailed == 0;
  if (skip_was_sent) Unity.CurrentTestIgnored = 1;
  if (!is_protected) manx_assert_failed();
  longjmp(Unity.AbortFrame, 1);
}

__attribute__((weak)) void verifyTest() { tell_mocks(MANX_MOCKS_VERIFY); }

__attribute__((weak)) void resetTest() {
  if (tearDown != nullptr) tearDown();
  tell_mocks(MANX_MOCKS_VERIFY);
  tell_mocks(MANX_MOCKS_DESTROY);
  tell_mocks(MANX_MOCKS_INIT);
  if (setUp != nullptr) setUp();
}
