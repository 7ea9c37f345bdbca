// A runner that goes past RUN_TEST to Unity's state, as generated ones do.
#include "unity.h"

void test_pass_by_runner(void);
void test_fail_by_runner(void);

static void run(UnityTestFunction test, const char* name, UNITY_LINE_TYPE line) {
  Unity.CurrentTestName = name;
  Unity.CurrentTestLineNumber = line;
  Unity.NumberOfTests++;
  if (TEST_PROTECT()) test();
  UnityConcludeTest();
}

int main(void) {
  UnityBegin("by_runner.c");
  run(test_pass_by_runner, "test_pass_by_runner", 1);
  run(test_fail_by_runner, "test_fail_by_runner", 2);
  return UnityEnd();
}
