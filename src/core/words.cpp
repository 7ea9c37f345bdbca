// words.cpp: compares integers that fit a register. Most checks end here, so it links nothing else.
#include <manx/detail/calls.h>

MANX_NOTHROW bool manx_compare_words(long actual, long expected, int how, const void* site) {
  const int actual_kind = how >> 4 & 15;
  const int expected_kind = how >> 8;
  const bool actual_negative = actual < 0 && actual_kind == MANX_KIND_SIGNED;
  const bool expected_negative = expected < 0 && expected_kind == MANX_KIND_SIGNED;
  int order = MANX_GREATER;
  if (actual_negative != expected_negative) {
    if (actual_negative) order = MANX_LESS;
  } else if (actual == expected) {
    order = MANX_EQUAL;
  } else if (static_cast<unsigned long>(actual) < static_cast<unsigned long>(expected)) {
    order = MANX_LESS;
  }
  if ((how & order) != 0) return true;

  const uintptr_t begun = manx_begin();
  manx_send_value(actual_kind, &actual, sizeof actual);
  manx_send_value(expected_kind, &expected, sizeof expected);
  return manx_failed(site, how & 15, begun);
}

#define MANX_DEFINE_WORD_CHECK(check, a, b)                                      \
  MANX_NOTHROW bool manx_##check##_##a##b(long actual, long expected) {          \
    return manx_compare_words(actual, expected, MANX_HOW(MANX_IS_##check, a, b), \
                              __builtin_return_address(0));                      \
  }
MANX_EACH_WORD_CHECK(MANX_DEFINE_WORD_CHECK)

MANX_NOTHROW bool manx_bits(ManxWidestUnsigned value, ManxWidestUnsigned mask, ManxWidestUnsigned bits) {
  if (((value ^ bits) & mask) == 0) return true;
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_UNSIGNED, &value, sizeof value);
  manx_send_value(MANX_KIND_UNSIGNED, &mask, sizeof mask);
  manx_send_value(MANX_KIND_UNSIGNED, &bits, sizeof bits);
  return manx_failed(__builtin_return_address(0), MANX_IS_BITS, begun);
}
