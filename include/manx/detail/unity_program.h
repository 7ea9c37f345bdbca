// unity_program.h: what the table that `manx collect` adds to a link is made of. It is compiled as C.
//
// Each `symbol` is a string, so that a function of any language or namespace can be named.
#ifndef MANX_DETAIL_UNITY_PROGRAM_H
#define MANX_DETAIL_UNITY_PROGRAM_H
#include <manx/detail/table.h>
#include <manx/port.h>

#ifndef MANX_GUARD_SHORT_NAMES
#define MANX_GUARD_SHORT_NAMES
#endif

// Tells `manx link` that no call of a fake is lost in the table.
#define MANX_UNITY_TABLE           \
  const char manx_unity_table = 0; \
  __asm__(MANX_RECORD(MANX_RECORD_FRAMEWORK, "0", "0", "unity", MANX_NO_TEXT, MANX_NO_TEXT));

enum ManxMockStage { MANX_MOCKS_INIT, MANX_MOCKS_VERIFY, MANX_MOCKS_DESTROY };

MANX_BEGIN_C
// The table defines the first if the program has mocks, and the second if it uses CException.
void manx_unity_mocks(enum ManxMockStage stage);
void manx_unity_call_catching(void (*function)(void));

void manx_unity_catch(void (*function)(void), volatile uintptr_t* frames, size_t bytes);
void manx_unity_run_collected(void (*test)(void), const char* name, const char* file);
void manx_unity_end_suite(void);
void manx_unity_end_suite_at_exit(void);
void manx_unity_resume_main(void);
MANX_END_C

// A mock in a library is null unless the program uses it.
#define MANX_UNITY_MOCK(name, init, verify, destroy)              \
  __attribute__((weak)) void name##_init(void) __asm__(init);     \
  __attribute__((weak)) void name##_verify(void) __asm__(verify); \
  __attribute__((weak)) void name##_destroy(void) __asm__(destroy);
#define MANX_UNITY_CALL_MOCK(name) \
  if (name##_init != 0)            \
    (stage == MANX_MOCKS_INIT ? name##_init : stage == MANX_MOCKS_VERIFY ? name##_verify : name##_destroy)();

// The variables are for CMock's :enforce_strict_ordering.
#define MANX_UNITY_MOCKS(calls)                                              \
  __attribute__((weak)) int GlobalExpectCount;                               \
  __attribute__((weak)) int GlobalVerifyOrder;                               \
  __attribute__((weak)) char* GlobalOrderError;                              \
  void manx_unity_mocks(enum ManxMockStage stage) {                          \
    if (stage == MANX_MOCKS_INIT) GlobalExpectCount = GlobalVerifyOrder = 0; \
    calls                                                                    \
  }

#define MANX_UNITY_EXCEPTIONS(bytes)                                  \
  __attribute__((weak)) extern volatile uintptr_t CExceptionFrames[]; \
  void manx_unity_call_catching(void (*function)(void)) {             \
    manx_unity_catch(function, CExceptionFrames, bytes);              \
  }

#define MANX_UNITY_TEST(entry, name, arguments, symbol, own_name, afterwards)            \
  void entry##_test(void) __asm__(symbol);                                               \
  MANX_ENTRY(MANX_RANGE, MANX_RECORD_FOREIGN_TEST, entry, name, MANX_QUOTE(arguments)) { \
    manx_unity_run_collected(entry##_test, own_name, __FILE__);                          \
    afterwards;                                                                          \
  }

// For a selection that leaves out the last test. A board never exits, so this runs only on a PC.
#define MANX_UNITY_SUITE_TEARDOWN \
  __attribute__((destructor)) static void manx_unity_at_exit(void) { manx_unity_end_suite_at_exit(); }

// A program with its own main has one entry. Its argument says which of main's tests to go on to.
#define MANX_UNITY_OWN_MAIN(name)                                                         \
  MANX_ENTRY(MANX_SINGLE, MANX_RECORD_DISPATCHER, manx_unity_entry, name, MANX_NO_TEXT) { \
    manx_unity_resume_main();                                                             \
  }

// These stand in for the main of Arduino, and of ESP-IDF.
#define MANX_UNITY_SKETCH(setup, loop)         \
  void manx_sketch_setup(void) __asm__(setup); \
  void manx_sketch_loop(void) __asm__(loop);   \
  int main(void) {                             \
    manx_sketch_setup();                       \
    for (;;) manx_sketch_loop();               \
  }
#define MANX_UNITY_APP_MAIN(symbol)         \
  void manx_app_main(void) __asm__(symbol); \
  int main(void) {                          \
    manx_app_main();                        \
    return 0;                               \
  }

#endif
