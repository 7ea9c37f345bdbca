// unity_test.hpp: what the parts of the Unity layer share.
#pragma once
#include <manx/compat/unity.h>

namespace manx::unity {

// Runs one test between its fixtures and its mocks. Each function may be null.
void run_protected(UnityTestFunction setup, UnityTestFunction test, UnityTestFunction teardown);

// Whether the runner calls the tests itself, and not through a main.
extern bool is_collected;

// Whether Unity.AbortFrame may be jumped to.
extern bool is_protected;

// Starts a new count of tests.
void reset_counts();

// Counts the test that has just run, and clears its state.
void count_test();

// Returns whether this test of a hand-written main is to run. UnityConcludeTest follows either way.
bool begin_in_main(UnityTestFunction test);

inline void stop_unless(bool has_held) {
  if (!has_held) manx_unity_stop();
}

// Sends a failure that is only words. Returns false.
bool fail_saying(const void* site, const char* why);

// Fails the test as a whole, and leaves it.
[[noreturn]] void fail_with_number(const char* text, long long number);

}  // namespace manx::unity
