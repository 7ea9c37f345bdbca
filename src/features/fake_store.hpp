// fake_store.hpp: the one block of memory that all fakes share, so that a fake which no test calls takes
// none.
//
// Calls fill it from below, and what tests set from above. The caller holds the lock.
#pragma once
#include <manx/detail/fake_calls.h>

#include "failure.hpp"

struct ManxFakeSettings {
  struct Values {
    uint8_t* bytes;
    size_t capacity;
    size_t size;
  };
  struct Copy {
    const Copy* next;
    size_t pointer_offset;
    size_t kind;
    size_t number;
  };

  Values sequence;
  size_t sequence_used;
  const void* sequence_site;
  Values otherwise;
  const Copy* copies;
};

namespace manx::fakes {

using features::Lock;

// Its arguments follow, and then any copies.
struct Call {
  const ManxFake* fake;
  const Call* next;

  [[nodiscard]] uint8_t* arguments() const;
};

// Marks the fake as one to reset.
ManxFakeState& use(const ManxFake* fake);

// The latest first.
const ManxFake* first_used();

// Zeroed, or null if there is no room.
void* take_for_setting(size_t bytes);

// Does nothing if that would give the fake more than it leaves to the others.
void keep_call(const ManxFake* fake, const void* arguments);

// Before a fake's settings get their first Copy.
void enable_copies();

const Call* first_call();
const Call* kept_call(const ManxFake* fake, size_t index);

// Ends a message with the limit and the way to raise it.
features::Failure& blame_memory(features::Failure& failure);

// What an expectation says of the answer to one call. Either may be null.
struct Answer {
  const void* result;
  ManxFunction body;
};

// Set while a test has expectations. It ends the test if the call was not expected.
extern Answer (*check_call)(const ManxFake* fake, const void* arguments, const void* callee,
                            const void* caller);

inline uintptr_t align_up(uintptr_t address, size_t alignment) {
  return (address + alignment - 1) & ~(alignment - 1);
}

inline size_t saturated_product(size_t a, size_t b) {
  return __builtin_mul_overflow(a, b, &a) ? SIZE_MAX : a;
}

// A test may fake memcpy, and an image may not otherwise need it.
inline void copy(void* to, const void* from, size_t size) {
  for (size_t at = 0; at != size; ++at)
    static_cast<volatile uint8_t*>(to)[at] = from != nullptr ? static_cast<const uint8_t*>(from)[at] : 0;
}

}  // namespace manx::fakes
