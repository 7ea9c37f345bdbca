// cmock_layer.h: what the mocks of manx_add_ceedling are made of. It gives the engine CMock's rules.
//
// A mock is a table and a few lines that pass its arguments on. All else is shared, and nothing names every
// function of a header, so the linker drops those that a program does not use.
#ifndef MANX_DETAIL_CMOCK_LAYER_H
#define MANX_DETAIL_CMOCK_LAYER_H
#pragma GCC system_header
#include <manx/compat/unity.h>

// As in unity_internals.h: the suite may have a bool of its own.
#ifdef MANX_U_BORROWS_BOOL
#pragma push_macro("bool")
#pragma push_macro("true")
#pragma push_macro("false")
#undef bool
#undef true
#undef false
#define bool _Bool
#endif
#include <manx/detail/mock_engine.h>
#ifdef MANX_U_BORROWS_BOOL
#pragma pop_macro("bool")
#pragma pop_macro("true")
#pragma pop_macro("false")
#endif

MANX_BEGIN_C

enum ManxCMockOption {
  MANX_CMOCK_ORDERED = 1,    // :enforce_strict_ordering
  MANX_CMOCK_LENIENT = 2,    // not :fail_on_unexpected_calls
  MANX_CMOCK_STATELESS = 4,  // the plugin :ignore_stateless
  MANX_CMOCK_2_7 = 8,        // an ignored call writes through pointers, and a new callback counts from 0
  MANX_CMOCK_COUNTS = 16     // :callback_include_count
};

typedef struct ManxCMock {
  const void* module;  // stands for the mocked header
  uint16_t call_bytes;
  uint16_t result_bytes;
  uint16_t pointers;  // a bit for each parameter whose rule takes the pointer itself, and not a copy of it
  uint8_t count;
  uint8_t options;
  ManxParameter parameters[];
} ManxCMock;

// Calls a callback with its own types.
typedef void ManxCMockCaller(void (*callback)(void), const void* arguments, int count, void* result);

// The line of the expectation that a call is being compared with.
extern size_t manx_cmock_line;

// With no `arguments`, any will do.
MANX_AT_SITE void manx_cmock_expect(const ManxCMock* mock, size_t line, const void* site,
                                    const void* arguments, const void* result);
MANX_AT_SITE void manx_cmock_expect_any(const ManxCMock* mock, const void* result);
MANX_AT_SITE void manx_cmock_ignore(const ManxCMock* mock, const void* result);
void manx_cmock_stop_ignoring(const ManxCMock* mock);
void manx_cmock_stub(const ManxCMock* mock, void (*callback)(void), ManxCMockCaller* caller,
                     int checks_first);
int manx_cmock_count(const ManxCMock* mock);

// These add to the function's newest expectation.
void manx_cmock_set_depth(const ManxCMock* mock, unsigned index, int depth);
void manx_cmock_ignore_argument(const ManxCMock* mock, size_t line, unsigned index);
MANX_AT_SITE void manx_cmock_write(const ManxCMock* mock, size_t line, const ManxParameter* parameter,
                                   const volatile void* data, size_t bytes);
MANX_AT_SITE void manx_cmock_throw(const ManxCMock* mock, const ManxParameter* thrower, const void* exception,
                                   size_t bytes);

MANX_AT_SITE void manx_cmock_call(const ManxCMock* mock, const void* arguments, void* result,
                                  const void* caller);

void manx_cmock_verify(const void* module);
// With no module, of all.
void manx_cmock_destroy(const void* module);

// For the plugin :array. With a depth of 0 the first fails, the second compares addresses, and the third a
// string.
ManxApply manx_cmock_match_data, manx_cmock_match_smart, manx_cmock_match_text;

MANX_END_C

#define MANX_CMOCK_MISMATCH "called with an unexpected value"
#define MANX_CMOCK_MIN(a, b) ((a) < (b) ? (a) : (b))

// A statement that has a place in the test.
#define MANX_CMOCK_AT(...) \
  __extension__({          \
    __VA_ARGS__;           \
    MANX_SITE("-");        \
  })
#define MANX_CMOCK_WITH(function, mock, type, ...) \
  MANX_CMOCK_AT(type manx_value = __VA_ARGS__; function(mock, &manx_value))
#define MANX_CMOCK_THROW(mock, exception)                                                             \
  MANX_CMOCK_AT(const CEXCEPTION_T manx_exception = exception; if (manx_exception != CEXCEPTION_NONE) \
                    manx_cmock_throw(mock, &manx_cmock_thrower, &manx_exception, sizeof manx_exception))

// An expectation takes more room than CMock's. On a PC, memory that is never touched costs nothing.
#if defined(__linux__) || defined(CMOCK_MEM_SIZE)
#ifndef CMOCK_MEM_SIZE
#define CMOCK_MEM_SIZE 32768
#endif
#ifdef __linux__
#define MANX_CMOCK_BYTES (8 * (size_t)(CMOCK_MEM_SIZE) + (16 << 20))
#else
#define MANX_CMOCK_BYTES (4 * (size_t)(CMOCK_MEM_SIZE))
#endif
#define MANX_CMOCK_MEMORY static uint8_t manx_cmock_store[MANX_CMOCK_BYTES]
#else
// The linker script sets a share of the board's free RAM aside, below the heap.
#define MANX_CMOCK_BYTES ((uintptr_t)manx_heap_start - (uintptr_t)manx_cmock_store)
#define MANX_CMOCK_MEMORY                               \
  extern uint8_t manx_cmock_store[], manx_heap_start[]; \
  __asm__(".weak manx_wants_cmock_store\n.set manx_wants_cmock_store, 1")
#endif

// `manx collect` finds the first three by their names. The linker takes one mock's memory, ahead of the
// engine's.
#define MANX_CMOCK_MODULE(name)                                              \
  static char manx_module;                                                   \
  void name##_Init(void) { manx_cmock_destroy(&manx_module); }               \
  void name##_Destroy(void) { name##_Init(); }                               \
  void name##_Verify(void) { manx_cmock_verify(&manx_module); }              \
  _Pragma("weak manx_mock_memory") uint8_t* manx_mock_memory(size_t* size) { \
    MANX_CMOCK_MEMORY;                                                       \
    *size = MANX_CMOCK_BYTES;                                                \
    return manx_cmock_store;                                                 \
  }

#endif

// A project may configure CException, so a mock includes this file again after CException.h.
#if defined(MANX_CMOCK_THROWS) && !defined(MANX_CMOCK_HAS_THROWER)
#define MANX_CMOCK_HAS_THROWER
static __inline__ ManxUnityBool manx_cmock_do_throw(const ManxRule* rule, const void* argument,
                                                    const void* site) {
  (void)argument, (void)site;
  Throw(*(const CEXCEPTION_T*)rule->data);
  return 1;
}
static const ManxParameter manx_cmock_thrower = {manx_cmock_do_throw, 0, 0};
#endif
