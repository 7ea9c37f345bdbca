// unity_program.h: what the file that `manx collect` writes is made of.
#ifndef MANX_DETAIL_UNITY_PROGRAM_H
#define MANX_DETAIL_UNITY_PROGRAM_H
#include <manx/detail/table.h>
#include <manx/port.h>

#ifndef MANX_GUARD_SHORT_NAMES
#define MANX_GUARD_SHORT_NAMES
#endif

enum ManxMockStage { MANX_MOCKS_INIT, MANX_MOCKS_VERIFY, MANX_MOCKS_DESTROY };

MANX_BEGIN_C
// The file defines this if the program has mocks.
void manx_unity_mocks(enum ManxMockStage stage);

void manx_unity_run_collected(void (*test)(void), const char* name, const char* file);
void manx_unity_resume_main(void);
MANX_END_C

// A mock that is included but not linked is null.
#define MANX_UNITY_MOCK(name)                     \
  __attribute__((weak)) void name##_Init(void);   \
  __attribute__((weak)) void name##_Verify(void); \
  __attribute__((weak)) void name##_Destroy(void);
#define MANX_UNITY_CALL_MOCK(name, stage) \
  if (name##_Init != 0)                   \
    (stage == MANX_MOCKS_INIT ? name##_Init : stage == MANX_MOCKS_VERIFY ? name##_Verify : name##_Destroy)();

// For CMock's :enforce_strict_ordering.
#define MANX_UNITY_CALL_ORDER                  \
  __attribute__((weak)) int GlobalExpectCount; \
  __attribute__((weak)) int GlobalVerifyOrder; \
  __attribute__((weak)) char* GlobalOrderError;
#define MANX_UNITY_RESET_ORDER(stage) \
  if (stage == MANX_MOCKS_INIT) GlobalExpectCount = GlobalVerifyOrder = 0;

// The test is declared weak, and the runner leaves out one that the preprocessor did.
#define MANX_UNITY_TEST(entry, name, arguments, test, own_name)     \
  MANX_ENTRY(MANX_RANGE, "Y", entry, name, MANX_QUOTE(arguments)) { \
    manx_unity_run_collected(test, #own_name, __FILE__);            \
  }

// For a program whose own main may have been left out by #if.
#define MANX_UNITY_SPARE_MAIN \
  __attribute__((weak)) int main(void) { manx_main(); }

// A program with its own main has one entry. Its argument says which of main's tests to go on to.
#define MANX_UNITY_OWN_MAIN(name) \
  MANX_ENTRY(MANX_SINGLE, "R", manx_unity_entry, name, MANX_NO_TEXT) { manx_unity_resume_main(); }

#endif
