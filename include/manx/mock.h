// mock.h: says in one line how a fake is to be called, in C or C++. docs/mocks.md is the manual.
//
//   FAKE_EXPECT(i2c_read, (0x48, ARG_ANY, 1), WRITES(data, 0x60), RETURNS(0), TIMES(2));
//
// The clauses are no macros of their own, so their short names take nothing from the firmware.
#ifndef MANX_MOCK_H
#define MANX_MOCK_H
#include <manx/detail/mock_clauses.h>
#include <manx/fake.h>

// manx.mk defines these. CMake reads such a file a second time instead.
#if defined(__cplusplus) ? defined(MANX_NO_CXX_WARNINGS) : defined(MANX_NO_C_WARNINGS)
#error "-w would hide a mock's value that does not fit its type: compile this file without -w"
#endif

// ---- In a test.

#define MANX_FAKE_EXPECT(...) MANX_EXPECTED_CALL(__VA_ARGS__, )
#define MANX_FAKE_ALLOW(...) MANX_EXPECTED_CALL(__VA_ARGS__, MANX_ALLOWED)
#define MANX_FAKE_STRICT() MANX_WITH_MOCKS(manx_mock_strict())
#define MANX_CHECK_EXPECTED_CALLS() MANX_WITH_MOCKS(manx_mock_check_calls())

// ---- In the list of an expectation's arguments.

#define MANX_ARG_ANY (MANX_MATCHER, MANX_NOTHING, ~)
#define MANX_ARG_EQ(...) (MANX_MATCHER, MANX_MATCH_EQUAL, __VA_ARGS__)
#define MANX_ARG_NE(...) (MANX_MATCHER, MANX_MATCH_ORDER, MANX_IS_NE, (__VA_ARGS__))
#define MANX_ARG_LT(...) (MANX_MATCHER, MANX_MATCH_ORDER, MANX_IS_LT, (__VA_ARGS__))
#define MANX_ARG_LE(...) (MANX_MATCHER, MANX_MATCH_ORDER, MANX_IS_LE, (__VA_ARGS__))
#define MANX_ARG_GT(...) (MANX_MATCHER, MANX_MATCH_ORDER, MANX_IS_GT, (__VA_ARGS__))
#define MANX_ARG_GE(...) (MANX_MATCHER, MANX_MATCH_ORDER, MANX_IS_GE, (__VA_ARGS__))
#define MANX_ARG_RANGE(low, high) (MANX_MATCHER, MANX_MATCH_RANGE, low, high)
#define MANX_ARG_NEAR(value, tolerance) (MANX_MATCHER, MANX_MATCH_NEAR, value, tolerance)
#define MANX_ARG_BITS(mask, bits) (MANX_MATCHER, MANX_MATCH_BITS, mask, bits)
#define MANX_ARG_THAT(...) (MANX_MATCHER, MANX_MATCH_PREDICATE, __VA_ARGS__)
#define MANX_ARG_NOT_NULL (MANX_MATCHER, MANX_MATCH_NOT_NULL, ~)
#define MANX_ARG_ADDRESS(pointer) (MANX_MATCHER, MANX_MATCH_ADDRESS, pointer)
#define MANX_ARG_STR(text) (MANX_MATCHER, MANX_MATCH_STRING, text)
#define MANX_ARG_MEM(block, bytes) (MANX_MATCHER, MANX_MATCH_BLOCK, block, bytes)
#define MANX_ARG_ARRAY(elements, count) (MANX_MATCHER, MANX_MATCH_ARRAY, elements, count)
#define MANX_ARG_POINTS_TO(...) (MANX_MATCHER, MANX_MATCH_POINTEE, __VA_ARGS__)

// ---- At file scope.

#define MANX_FAKE_EXPECT_MEMORY(bytes) MANX_DEFINE_MEMORY(manx_mock_memory, bytes)

// ---- In a C++ class. Qualifiers such as `const noexcept` may follow the parameters.

#ifdef __cplusplus
#include <manx/detail/fake_method.h>
#define MANX_FAKE_METHOD(type, ...) \
  MANX_DEFINE_METHOD(override, MANX_FIRST(__VA_ARGS__, ~), type, __VA_ARGS__, )
#define MANX_FAKE_METHOD_AS(alias, type, ...) MANX_DEFINE_METHOD(override, alias, type, __VA_ARGS__, )
#define MANX_FAKE_NONVIRTUAL_METHOD(type, ...) \
  MANX_DEFINE_METHOD(, MANX_FIRST(__VA_ARGS__, ~), type, __VA_ARGS__, )
#endif

#ifndef MANX_NO_SHORT_NAMES
#if defined(FAKE_EXPECT) || defined(FAKE_ALLOW) || defined(CHECK_EXPECTED_CALLS) || defined(ARG_ANY) ||     \
    defined(ARG_EQ) || defined(ARG_NE) || defined(ARG_LT) || defined(ARG_LE) || defined(ARG_GT) ||          \
    defined(ARG_GE) || defined(ARG_RANGE) || defined(ARG_NEAR) || defined(ARG_BITS) || defined(ARG_THAT) || \
    defined(ARG_NOT_NULL) || defined(ARG_ADDRESS) || defined(ARG_STR) || defined(ARG_MEM) ||                \
    defined(ARG_ARRAY) || defined(ARG_POINTS_TO)
#error "another header defines ARG_ANY or a like name: define MANX_NO_SHORT_NAMES and use MANX_ARG_ANY"
#endif
#define FAKE_EXPECT MANX_FAKE_EXPECT
#define FAKE_ALLOW MANX_FAKE_ALLOW
#define FAKE_STRICT MANX_FAKE_STRICT
#define FAKE_EXPECT_MEMORY MANX_FAKE_EXPECT_MEMORY
#define FAKE_METHOD MANX_FAKE_METHOD
#define FAKE_METHOD_AS MANX_FAKE_METHOD_AS
#define FAKE_NONVIRTUAL_METHOD MANX_FAKE_NONVIRTUAL_METHOD
#define CHECK_EXPECTED_CALLS MANX_CHECK_EXPECTED_CALLS
#define ARG_ANY MANX_ARG_ANY
#define ARG_NOT_NULL MANX_ARG_NOT_NULL
// These take parentheses, which leaves an enumerator of the same name alone.
#define ARG_EQ(...) MANX_ARG_EQ(__VA_ARGS__)
#define ARG_NE(...) MANX_ARG_NE(__VA_ARGS__)
#define ARG_LT(...) MANX_ARG_LT(__VA_ARGS__)
#define ARG_LE(...) MANX_ARG_LE(__VA_ARGS__)
#define ARG_GT(...) MANX_ARG_GT(__VA_ARGS__)
#define ARG_GE(...) MANX_ARG_GE(__VA_ARGS__)
#define ARG_RANGE(low, high) MANX_ARG_RANGE(low, high)
#define ARG_NEAR(value, tolerance) MANX_ARG_NEAR(value, tolerance)
#define ARG_BITS(mask, bits) MANX_ARG_BITS(mask, bits)
#define ARG_THAT(...) MANX_ARG_THAT(__VA_ARGS__)
#define ARG_ADDRESS(pointer) MANX_ARG_ADDRESS(pointer)
#define ARG_STR(text) MANX_ARG_STR(text)
#define ARG_MEM(block, bytes) MANX_ARG_MEM(block, bytes)
#define ARG_ARRAY(elements, count) MANX_ARG_ARRAY(elements, count)
#define ARG_POINTS_TO(...) MANX_ARG_POINTS_TO(__VA_ARGS__)
#endif

#endif
