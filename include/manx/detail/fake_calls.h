// fake_calls.h: the functions behind <manx/fake.h>. They know a fake only by the sizes of its types.
#ifndef MANX_DETAIL_FAKE_CALLS_H
#define MANX_DETAIL_FAKE_CALLS_H
#include <manx/detail/at_line.h>

MANX_BEGIN_C

typedef void (*ManxFunction)(void);

// All zero between tests. The rest of what a test sets lies in the memory that the fakes share.
typedef struct ManxFakeState {
  const struct ManxFake* next_used;
  struct ManxFakeSettings* settings;
  ManxFunction body;
  size_t calls;
  size_t kept_calls;  // the first ones
  size_t kept_bytes;
  bool is_used;
  bool has_expectations;
} ManxFakeState;

typedef struct ManxFake {
  ManxFunction function;  // `manx link` learns the fake's symbol from this, so it comes first
  ManxFunction fallback;  // for a call that the test has said nothing about, or null
  const char* name;
  ManxFakeState* state;
  void* last_call;
  size_t call_bytes;
  size_t call_alignment;
  size_t result_bytes;
} ManxFake;

// How many bytes to copy. If a parameter counts them, its width is added to MANX_COPY_BY_PARAMETER, and
// MANX_COPY_UNIT for each byte of what it counts.
enum { MANX_COPY_FIXED, MANX_COPY_STRING, MANX_COPY_BY_PARAMETER, MANX_COPY_UNIT = 32 };

// Records a call, and fills `result`. Returns the function that is to answer it, or null. One more byte of
// `result` says whether it stands even so.
ManxFunction manx_fake_enter(const ManxFake* fake, const void* call, void* result, const void* caller);

// The fake of one method of one object, which holds `is_known`. It lasts to the end of the test.
const ManxFake* manx_fake_of_method(bool* is_known, const char* name, size_t call_bytes,
                                    size_t call_alignment, size_t result_bytes);

// Ends the test, for a result that has no default.
MANX_NORETURN void manx_fake_lacks_result(const ManxFake* fake, const void* caller);

MANX_CALL bool manx_fake_returns(const ManxFake* fake, const void* values, size_t bytes);
MANX_CALL bool manx_fake_default(const ManxFake* fake, const void* value, size_t bytes);
MANX_CALL bool manx_fake_copy(const ManxFake* fake, size_t pointer_offset, size_t kind, size_t number);
MANX_NOTHROW void manx_fake_body(const ManxFake* fake, ManxFunction body);

MANX_NOTHROW size_t manx_fake_count(const ManxFake* fake);
MANX_CALL bool manx_fake_order(const ManxFake* const* expected, size_t count);
MANX_NOTHROW void manx_fake_forget_calls(void);

// Each ends the test if there was no such call, or if it was not kept.
MANX_CALL const void* manx_fake_call(const ManxFake* fake, size_t index);
MANX_CALL const void* manx_fake_last_call(const ManxFake* fake);

uint8_t* manx_fake_memory(size_t* size);

// Ends the test as a failed assertion does.
MANX_NORETURN void manx_fake_cannot_return(void);

MANX_END_C

#endif
