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

struct ManxUnityNamed {
  const void* function;
  const char* name;
  const char* file;
};

MANX_BEGIN_C
// The table defines these if the program has mocks, if it uses CException, and if it may read a test's name.
void manx_unity_mocks(enum ManxMockStage stage);
void manx_unity_call_catching(void (*function)(void));
const char* manx_unity_name_of_key(uint32_t key);

// manx_add_ceedling defines it on the PC. It sets the working folder and the environment.
void manx_unity_enter_project(void);

void manx_unity_catch(void (*function)(void), volatile uintptr_t* frames, size_t bytes);
void manx_unity_forget_tries(void (*function)(void), volatile uintptr_t* frames, size_t bytes);
void manx_unity_run_collected(const void* function);
void manx_unity_run_named(const void* named);
void manx_unity_end_suite(void);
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

#define MANX_UNITY_EXCEPTIONS(call, bytes)                            \
  __attribute__((weak)) extern volatile uintptr_t CExceptionFrames[]; \
  void manx_unity_call_catching(void (*function)(void)) { call(function, CExceptionFrames, bytes); }

// Ends the definition of `entry`, which calls `run` with the address of `symbol`. A compiler takes twenty
// times as long for this as an assembler does.
#define MANX_UNITY_ASSEMBLE(entry, mode, code)                                                         \
  ;                                                                                                    \
  __asm__(".pushsection .text.manx_unity_entries,\"ax\",%progbits\n.globl " #entry "\n.hidden " #entry \
          "\n.type " #entry ",%function\n" mode #entry ":\n" code "\n.size " #entry ",.-" #entry       \
          "\n.popsection");
#if defined(__x86_64__)
#define MANX_UNITY_JUMP(entry, run, symbol) \
  MANX_UNITY_ASSEMBLE(entry, "", "endbr64\nlea " symbol "(%rip),%rdi\njmp " #run)
#elif defined(__thumb2__) && !defined(__PIC__)
#define MANX_UNITY_JUMP(entry, run, symbol)                                       \
  MANX_UNITY_ASSEMBLE(entry, ".syntax unified\n.thumb\n.balign 2\n.thumb_func\n", \
                      "movw r0,#:lower16:" symbol "\nmovt r0,#:upper16:" symbol "\nb.w " #run)
#else
#define MANX_UNITY_JUMP(entry, run, symbol)               \
  {                                                       \
    extern const char entry##_argument[] __asm__(symbol); \
    run(entry##_argument);                                \
  }
#endif

#define MANX_UNITY_TEST(entry, name, arguments, symbol)                                \
  MANX_ENTRY(MANX_RANGE, MANX_RECORD_FOREIGN_TEST, entry, name, MANX_QUOTE(arguments)) \
  MANX_UNITY_JUMP(entry, manx_unity_run_collected, symbol)

// For a program that may read Unity.CurrentTestName or Unity.TestFile.
#define MANX_UNITY_NAMED_TEST(entry, name, arguments, symbol, own_name)                \
  extern const char entry##_test[] __asm__(symbol);                                    \
  __attribute__((visibility("hidden")))                                                \
  const struct ManxUnityNamed entry##_named = {entry##_test, own_name, __FILE__};      \
  MANX_ENTRY(MANX_RANGE, MANX_RECORD_FOREIGN_TEST, entry, name, MANX_QUOTE(arguments)) \
  MANX_UNITY_JUMP(entry, manx_unity_run_named, #entry "_named")

// Each argument is the key of a RUN_TEST and its name, in braces.
#define MANX_UNITY_NAMES(...)                                      \
  const char* manx_unity_name_of_key(uint32_t key) {               \
    static const struct {                                          \
      uint32_t key;                                                \
      const char* name;                                            \
    } names[] = {__VA_ARGS__};                                     \
    for (size_t at = 0; at < sizeof names / sizeof *names; ++at) { \
      if (names[at].key == key) return names[at].name;             \
    }                                                              \
    return "";                                                     \
  }

// A test that main holds the address of. The record is like that of a RUN_TEST.
#define MANX_UNITY_OFFERED(name, file, line)                                      \
  __asm__(".pushsection .debug_manx_offered\n.asciz " #name "," #file ",\"" #line \
          "\",\"0\",\"0\"\n.popsection");

// Tells the runner that nothing more can happen once a sketch is in its loop().
#define MANX_UNITY_EMPTY_LOOP __asm__(".pushsection .debug_manx_empty_loop\n.byte 0\n.popsection");

// A table entry, which the runner finds by its symbol.
#define MANX_UNITY_SUITE_TEARDOWN                                       \
  __asm__(".pushsection " MANX_SINGLE                                   \
          ",\"aR\",%progbits\n.balign 4\n.globl manx_unity_suite_end\n" \
          "manx_unity_suite_end:.long manx_unity_end_suite-.\n.popsection");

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
