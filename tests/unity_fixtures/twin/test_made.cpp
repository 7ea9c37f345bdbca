// It shares its name with another file, and its text shows no test.
#include "unity.h"

// clang-format off
#define CASE_OF(name) void test_##name()
CASE_OF(pass_in_cpp) { TEST_PASS(); }
namespace { struct Pin { static void test_member() {} }; }
CASE_OF(fail_in_cpp) { Pin::test_member(); TEST_FAIL(); }  // reports: FAIL
