// unity_fixture.cpp: runs the tests of Unity's fixture add-on, and puts back the pointers that they set.
#define UNITY_FIXTURE_NO_EXTRAS
#include <manx/compat/unity_fixture.h>

#include "unity_test.hpp"

using namespace manx::unity;

namespace {

struct {
  void** pointer;
  void* earlier;
} set_pointers[16];
size_t set_count;

}  // namespace

int UnityMain(int /*count*/, const char* /*words*/[], void (*run_all)()) {
  UnityBegin("");
  run_all();
  // Not the macro, whose record would be in every image.
  return (UnityEnd)();
}

void manx_unity_run_fixture(UnityTestFunction setup, UnityTestFunction test, UnityTestFunction teardown,
                            const char* name) {
  Unity.CurrentTestName = name;
  ++Unity.NumberOfTests;
  if (begin_in_main(test)) run_protected(setup, test, teardown);
  for (; set_count != 0; --set_count)
    *set_pointers[set_count - 1].pointer = set_pointers[set_count - 1].earlier;
  UnityConcludeTest();
}

void manx_unity_set_pointer(void** pointer, void* value) {
  if (set_count == sizeof set_pointers / sizeof *set_pointers) {
    fail_saying(__builtin_return_address(0), "UT_PTR_SET is over its limit of 16 pointers in one test");
    manx_unity_stop();
  }
  set_pointers[set_count++] = {pointer, *pointer};
  *pointer = value;
}
