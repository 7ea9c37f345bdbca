// unity_exceptions.cpp: fails a test in which CException's Throw finds no Try.
#include <manx/detail/unity_program.h>

#include "unity_test.hpp"

// Each task has a frame of two words: the jump buffer of its innermost Try, and what was thrown.
void manx_unity_catch(UnityTestFunction function, volatile uintptr_t* frames, size_t bytes) {
  // ExitTry throws this, and it is no exception.
  constexpr uint32_t none = 0x5a5a5a5a;
  if (frames == nullptr) return function();
  const size_t words = bytes < 2 * sizeof *frames ? 2 : bytes / sizeof *frames;
  jmp_buf outermost;
  for (size_t at = 0; at < words; at += 2) {
    frames[at] = reinterpret_cast<uintptr_t>(&outermost);
    frames[at + 1] = none;
  }
  volatile bool has_returned = false;
  if (setjmp(outermost) == 0) {
    function();
    has_returned = true;
  }
  uint32_t thrown = none;
  for (size_t at = 0; at < words; at += 2) {
    frames[at] = 0;
    if (frames[at + 1] != none) thrown = static_cast<uint32_t>(frames[at + 1]);
  }
  if (!has_returned && thrown != none) manx::unity::fail_with_number("unhandled exception ", thrown);
}

// An assertion or a return may have left a Try, and a Throw would jump into a frame that is gone.
void manx_unity_forget_tries(UnityTestFunction function, volatile uintptr_t* frames, size_t bytes) {
  for (size_t at = 0; frames != nullptr && at < bytes / sizeof *frames; ++at) frames[at] = 0;
  function();
}
