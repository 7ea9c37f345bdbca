/* ceedling_test.h: manx_add_ceedling puts this ahead of each test file. */
#pragma GCC system_header

/* Tells `manx collect` that no function of a module or a support file is a test. It takes no room. */
__asm__(".set manx_has_all_tests, 1");

/* Nor is one of a file that this one includes, unless #line makes the two look alike. */
#ifndef MANX_RENAMES_LINES
__asm__(".set manx_includes_no_tests, 1");
#endif

/* Tells it not to put a Try around each test, which Ceedling does only up to 0.31. */
#ifdef MANX_LEAVES_EXCEPTIONS
__asm__(".set manx_leaves_exceptions, 1");
#endif

/* Ceedling accepts a file with no tests. It is still built, since only its object can show that it has none.
 * The macro is the file's path. */
#ifdef MANX_SEEMS_TO_HAVE_NO_TESTS
#include <manx/compat/unity.h>
#line 1 MANX_SEEMS_TO_HAVE_NO_TESTS
void test_empty_warning(void);
void test_empty_warning(void) { TEST_IGNORE_MESSAGE("the file has no tests"); }
#endif
