// unity_words.cpp: Manx's checks of conditions and integers, in the forms that leave the test if they fail.
#include "unity_test.hpp"

using manx::unity::stop_unless;

MANX_NOTHROW void manx_true_or_stop(int value) {
  stop_unless(value != 0 || manx_failed(__builtin_return_address(0), MANX_IS_TRUE, manx_begin()));
}

MANX_NOTHROW void manx_false_or_stop(int value) {
  stop_unless(value == 0 || manx_failed(__builtin_return_address(0), MANX_IS_FALSE, manx_begin()));
}

MANX_NOTHROW void manx_fail_or_stop(const char* why) {
  stop_unless(manx::unity::fail_saying(__builtin_return_address(0), why));
}

MANX_NOTHROW void manx_compare_or_stop(int how, long long actual, long long expected) {
  stop_unless(manx_compare_at(__builtin_return_address(0), how, actual, expected));
}

#define MANX_U_DEFINE_WORD_CHECK(check, kind)                                               \
  MANX_NOTHROW void manx_##check##_##kind##kind##_or_stop(long actual, long expected) {     \
    stop_unless(manx_compare_words(actual, expected, MANX_HOW(MANX_IS_##check, kind, kind), \
                                   __builtin_return_address(0)));                           \
  }
MANX_U_EACH_WORD_CHECK(MANX_U_DEFINE_WORD_CHECK)
