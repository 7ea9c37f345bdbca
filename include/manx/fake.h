// fake.h: fakes a function in one line, in C or C++. docs/fakes.md is the manual.
//
//   FAKE(int, i2c_write, (uint8_t, address), (const uint8_t*, data), (size_t, size));
//
// The function must be declared first, so that the compiler holds the fake to its signature and linkage.
// FAKE_CALLBACK declares it too. Every fake is reset before each test.
#ifndef MANX_FAKE_H
#define MANX_FAKE_H
#include <manx/detail/fake_calls.h>
#include <manx/detail/fake_definition.h>
#include <manx/test.h>

// ---- At file scope. A form is PLAIN, SPY, VARIADIC, NORETURN or VARIADIC_NORETURN.

#define MANX_FAKE(...) MANX_FAKE_WHOLE(MANX_FORM_PLAIN, __VA_ARGS__)
#define MANX_FAKE_SPY(...) MANX_FAKE_WHOLE(MANX_FORM_SPY, __VA_ARGS__)
#define MANX_FAKE_VARIADIC(...) MANX_FAKE_WHOLE(MANX_FORM_VARIADIC, __VA_ARGS__)
#define MANX_FAKE_NORETURN(...) MANX_FAKE_WHOLE(MANX_FORM_NORETURN, __VA_ARGS__)
#define MANX_FAKE_CALLBACK(...)        \
  MANX_FAKE_PROTOTYPE(__VA_ARGS__, ~); \
  MANX_FAKE_WHOLE(MANX_FORM_PLAIN, __VA_ARGS__)
#define MANX_FAKE_DECLARE(form, ...) MANX_FAKE_DECLARATION(MANX_FORM_##form, __VA_ARGS__, ~)
#define MANX_FAKE_DEFINE(form, ...) MANX_FAKE_DEFINITION(MANX_FORM_##form, __VA_ARGS__, ~)

// `file` is the end of the path of the source or header that defines the function.
#define MANX_FAKE_STATIC(file, ...) MANX_DEFINE_STATIC_FAKE(file, __VA_ARGS__, ~)
#define MANX_DECLARE_STATIC(file, ...) MANX_DECLARE_STATIC_FUNCTION(file, __VA_ARGS__, ~)

#define MANX_FAKE_SPARES_OWN_FILE(name)                    \
  MANX_FAKE_EXTERN const char MANX_OF_FAKE(name, _0spare); \
  const char MANX_OF_FAKE(name, _0spare) = 0

#define MANX_FAKE_SPARES_LIBRARY(file_name) MANX_FAKE_NOTE("spared", file_name)

// `manx fake` marks its source with the header's name, without folder or extension.
#define MANX_FAKES_OF_HEADER(stem) MANX_FAKE_NOTE("header", stem)

#define MANX_FAKE_MEMORY(bytes) MANX_DEFINE_MEMORY(manx_fake_memory, bytes)
#define MANX_DEFINE_MEMORY(function, bytes)        \
  MANX_C_LINKAGE uint8_t* function(size_t* size) { \
    static uint8_t memory[bytes];                  \
    *size = sizeof memory;                         \
    return memory;                                 \
  }                                                \
  MANX_STATIC_ASSERT(1, "takes the semicolon")

// ---- What a fake does.

#define MANX_FAKE_RETURNS(name, ...) MANX_FAKE_GIVE(manx_fake_returns, name, , __VA_ARGS__)
#define MANX_FAKE_DEFAULT(name, ...) MANX_FAKE_GIVE(manx_fake_default, name, 1, __VA_ARGS__)
#define MANX_FAKE_GIVE(function, name, count, ...)                               \
  do {                                                                           \
    MANX_FAKE_TYPE(name, result) const manx_values[count] = {__VA_ARGS__};       \
    MANX_AT_LINE(function(MANX_FAKE_OF(name), manx_values, sizeof manx_values)); \
  } while (0)

#define MANX_FAKE_BODY(name, ...)                                             \
  do {                                                                        \
    const MANX_FAKE_TYPE(name, body) manx_body = __VA_ARGS__;                 \
    MANX_FAKE_CHECK_BODY(MANX_FAKE_TYPE(name, body), __VA_ARGS__);            \
    manx_fake_body(MANX_FAKE_OF(name), MANX_RECAST(ManxFunction, manx_body)); \
  } while (0)

#define MANX_FAKE_REAL(name) MANX_OF_FAKE(name, _0real)

#define MANX_FAKE_COPY(name, pointer, size) MANX_FAKE_COPY_COUNTED(name, pointer, size, 1)
#define MANX_FAKE_COPY_ARRAY(name, pointer, count) \
  MANX_FAKE_COPY_COUNTED(name, pointer, count, sizeof MANX_FAKE_FIELD(name, pointer)[0])
#define MANX_FAKE_COPY_COUNTED(name, pointer, count, unit)                                                   \
  MANX_FAKE_COPY_RULE(                                                                                       \
      name, pointer, MANX_COPY_BY_PARAMETER + sizeof MANX_FAKE_FIELD(name, count) + MANX_COPY_UNIT * (unit), \
      offsetof(MANX_FAKE_TYPE(name, call), count))
#define MANX_FAKE_COPY_BYTES(name, pointer, bytes) \
  MANX_FAKE_COPY_RULE(name, pointer, MANX_COPY_FIXED, MANX_AS(size_t, bytes))
#define MANX_FAKE_COPY_STRING(name, pointer) MANX_FAKE_COPY_RULE(name, pointer, MANX_COPY_STRING, 0)
#define MANX_FAKE_COPY_RULE(name, pointer, kind, number)                                                  \
  do {                                                                                                    \
    MANX_STATIC_ASSERT(MANX_IS_POINTER(MANX_FAKE_FIELD(name, pointer)),                                   \
                       "only what a pointer points to can be copied");                                    \
    MANX_AT_LINE(                                                                                         \
        manx_fake_copy(MANX_FAKE_OF(name), offsetof(MANX_FAKE_TYPE(name, call), pointer), kind, number)); \
  } while (0)
#define MANX_FAKE_FIELD(name, field) (MANX_FAKE_LAST_CALL(name).field)

// ---- What a fake saw.

#define MANX_FAKE_CALLS(name) manx_fake_count(MANX_FAKE_OF(name))
#define MANX_FAKE_CALL(name, index)                   \
  (*MANX_POINTER_TO(const MANX_FAKE_TYPE(name, call), \
                    manx_fake_call(MANX_FAKE_OF(name), MANX_AS(size_t, index))))
#define MANX_FAKE_LAST_CALL(name) \
  (*MANX_POINTER_TO(const MANX_FAKE_TYPE(name, call), manx_fake_last_call(MANX_FAKE_OF(name))))
#define MANX_FAKE_FORGET_CALLS() manx_fake_forget_calls()

#define MANX_CHECK_CALL_ORDER(...) MANX_CALL_ORDER((void)manx_held, __VA_ARGS__)
#define MANX_REQUIRE_CALL_ORDER(...) MANX_CALL_ORDER(MANX_LEAVE_IF_FAILED, __VA_ARGS__)
#define MANX_CALL_ORDER(action, ...)                                                            \
  do {                                                                                          \
    const ManxFake* const manx_order[] = {MANX_EACH(MANX_ORDER_ITEM, __VA_ARGS__)};             \
    MANX_CALL_THEN(manx_fake_order(manx_order, sizeof manx_order / sizeof(void*)), "", action); \
  } while (0)
#define MANX_ORDER_ITEM(name) MANX_FAKE_OF(name),

#ifndef MANX_NO_SHORT_NAMES
#if defined(FAKE) || defined(FAKE_CALL) || defined(CHECK_CALL_ORDER) || defined(REQUIRE_CALL_ORDER)
#error "another header defines FAKE or a like name: define MANX_NO_SHORT_NAMES and use MANX_FAKE"
#endif
#define FAKE MANX_FAKE
#define FAKE_SPY MANX_FAKE_SPY
#define FAKE_VARIADIC MANX_FAKE_VARIADIC
#define FAKE_NORETURN MANX_FAKE_NORETURN
#define FAKE_CALLBACK MANX_FAKE_CALLBACK
#define FAKE_DECLARE MANX_FAKE_DECLARE
#define FAKE_DEFINE MANX_FAKE_DEFINE
#define FAKE_STATIC MANX_FAKE_STATIC
#ifndef DECLARE_STATIC
#define DECLARE_STATIC MANX_DECLARE_STATIC
#endif
#define FAKE_SPARES_OWN_FILE MANX_FAKE_SPARES_OWN_FILE
#define FAKE_SPARES_LIBRARY MANX_FAKE_SPARES_LIBRARY
#define FAKE_MEMORY MANX_FAKE_MEMORY
#define FAKE_RETURNS MANX_FAKE_RETURNS
#define FAKE_DEFAULT MANX_FAKE_DEFAULT
#define FAKE_BODY MANX_FAKE_BODY
#define FAKE_REAL MANX_FAKE_REAL
#define FAKE_COPY MANX_FAKE_COPY
#define FAKE_COPY_ARRAY MANX_FAKE_COPY_ARRAY
#define FAKE_COPY_BYTES MANX_FAKE_COPY_BYTES
#define FAKE_COPY_STRING MANX_FAKE_COPY_STRING
#define FAKE_CALLS MANX_FAKE_CALLS
#define FAKE_CALL MANX_FAKE_CALL
#define FAKE_LAST_CALL MANX_FAKE_LAST_CALL
#define FAKE_FORGET_CALLS MANX_FAKE_FORGET_CALLS
#define CHECK_CALL_ORDER MANX_CHECK_CALL_ORDER
#define REQUIRE_CALL_ORDER MANX_REQUIRE_CALL_ORDER
#endif

#endif
