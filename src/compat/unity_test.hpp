// unity_test.hpp: what the parts of the Unity layer share.
#pragma once
#include <manx/compat/unity.h>

namespace manx::unity {

// Runs one test between its fixtures and its mocks. Each function may be null.
void run_protected(UnityTestFunction setup, UnityTestFunction test, UnityTestFunction teardown);

// Counts the test that has just run, and clears its state.
void count_test();

// Returns whether this test of a hand-written main is to run. UnityConcludeTest follows either way.
bool begin_in_main(UnityTestFunction test);

// Sends a failure that is only words. Returns false.
bool fail_saying(const void* site, const char* why);

}  // namespace manx::unity
