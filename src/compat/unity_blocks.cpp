// unity_blocks.cpp: Unity's rules for pointers, strings, memory and arrays of integers.
#include "unity_test.hpp"

using manx::unity::fail_saying;
using manx::unity::stop_unless;

namespace {

bool fail_as_empty(const void* site) { return fail_saying(site, "there is nothing to compare"); }

bool compare_pointers(uintptr_t actual, uintptr_t expected, int check, const void* site) {
  return manx_compare_words(static_cast<long>(actual), static_cast<long>(expected),
                            MANX_HOW(check, MANX_KIND_POINTER, MANX_KIND_POINTER), site);
}

bool same_text(const char* expected, const char* actual, size_t size, const void* site) {
  return expected == actual || manx_blocks_at(actual, expected, size, true, site);
}

bool same_memory(const void* expected, const void* actual, size_t size, const void* site) {
  if (size == 0) return fail_as_empty(site);
  return expected == actual || manx_blocks_at(actual, expected, size, false, site);
}

bool same_blocks(const void* one_expected, const void* actual, size_t size, size_t count, const void* site) {
  if (count == 0) return fail_as_empty(site);
  for (size_t index = 0; index < count; ++index) {
    const void* block = actual != nullptr ? static_cast<const uint8_t*>(actual) + index * size : nullptr;
    if (!same_memory(one_expected, block, size, site)) return false;
  }
  return true;
}

// Biased if it is signed, so that unsigned arithmetic keeps its order.
uint64_t element_at(const uint8_t* bytes, size_t width, bool is_signed) {
  uint64_t value = static_cast<uint8_t>(bytes[width - 1] + (is_signed ? 0x80 : 0));
  while (--width != 0) value = value << 8 | bytes[width - 1];
  return value;
}

bool same_elements(int size, const void* expected_array, const void* actual_array, size_t count,
                   uint64_t delta, bool one_expected, const void* site) {
  const auto* expected = static_cast<const uint8_t*>(expected_array);
  const auto* actual = static_cast<const uint8_t*>(actual_array);
  const auto width = static_cast<size_t>(size < 0 ? -size : size);
  if (count == 0 || expected == actual || expected == nullptr || actual == nullptr)
    return same_memory(expected, actual, count * width, site);
  for (size_t index = 0; index < count; ++index, actual += width, expected += one_expected ? 0 : width) {
    const uint64_t a = element_at(actual, width, size < 0);
    const uint64_t b = element_at(expected, width, size < 0);
    if ((a > b ? a - b : b - a) <= delta) continue;
    const int kind = size < 0 ? MANX_KIND_SIGNED : MANX_KIND_UNSIGNED;
    const uintptr_t begun = manx_begin();
    manx_send_value(MANX_KIND_UNSIGNED, &index, sizeof index);
    manx_send_value(kind, actual, width);
    manx_send_value(kind, expected, width);
    return manx_failed(site, MANX_IS_ARRAY, begun);
  }
  return true;
}

}  // namespace

MANX_NOTHROW bool manx_unity_pointers(uintptr_t actual, uintptr_t expected, int check) {
  return compare_pointers(actual, expected, check, __builtin_return_address(0));
}

MANX_NOTHROW void manx_unity_pointers_or_stop(uintptr_t actual, uintptr_t expected, int check) {
  stop_unless(compare_pointers(actual, expected, check, __builtin_return_address(0)));
}

MANX_NOTHROW bool manx_unity_strings(const char* actual, const char* expected) {
  return same_text(expected, actual, SIZE_MAX, __builtin_return_address(0));
}

MANX_NOTHROW void manx_unity_strings_or_stop(const char* actual, const char* expected) {
  stop_unless(same_text(expected, actual, SIZE_MAX, __builtin_return_address(0)));
}

MANX_NOTHROW bool manx_unity_string_starts(const char* expected, const char* actual, size_t size) {
  return same_text(expected, actual, size, __builtin_return_address(0));
}

MANX_NOTHROW bool manx_unity_memory(const void* actual, const void* expected, size_t size) {
  return same_memory(expected, actual, size, __builtin_return_address(0));
}

MANX_NOTHROW void manx_unity_memory_or_stop(const void* actual, const void* expected, size_t size) {
  stop_unless(same_memory(expected, actual, size, __builtin_return_address(0)));
}

MANX_NOTHROW bool manx_unity_unlike(const void* expected, const void* actual, size_t size, bool is_text) {
  if (size == 0) return fail_as_empty(__builtin_return_address(0));
  if ((expected == nullptr) != (actual == nullptr)) return true;
  const auto* a = static_cast<const uint8_t*>(actual);
  const auto* b = static_cast<const uint8_t*>(expected);
  for (size_t at = 0; a != b && at < size; ++at) {
    if (a[at] != b[at]) return true;
    if (is_text && a[at] == 0) break;
  }
  return fail_saying(__builtin_return_address(0), "the two are equal, and should differ");
}

MANX_NOTHROW bool manx_unity_string_array(const void* expected, const void* actual, size_t count,
                                          bool one_expected) {
  const void* site = __builtin_return_address(0);
  if (count == 0 || expected == actual || expected == nullptr || actual == nullptr)
    return same_memory(expected, actual, count * sizeof(char*), site);
  for (size_t index = 0; index < count; ++index) {
    const char* wanted =
        one_expected ? static_cast<const char*>(expected) : static_cast<const char* const*>(expected)[index];
    if (!same_text(wanted, static_cast<const char* const*>(actual)[index], SIZE_MAX, site)) return false;
  }
  return true;
}

MANX_NOTHROW bool manx_unity_each_memory(const void* expected, const void* actual, size_t size,
                                         size_t count) {
  return same_blocks(expected, actual, size, count, __builtin_return_address(0));
}

MANX_NOTHROW bool manx_unity_array(int size, const void* expected, const void* actual, size_t count,
                                   uint64_t delta) {
  return same_elements(size, expected, actual, count, delta, false, __builtin_return_address(0));
}

MANX_NOTHROW bool manx_unity_each(int size, const void* actual, size_t count, uint64_t value) {
  return same_elements(size, &value, actual, actual != nullptr ? count : 1, 0, true,
                       __builtin_return_address(0));
}

MANX_NOTHROW bool manx_unity_styled_array(int style, const void* expected, const void* actual, size_t count,
                                          uint64_t delta, bool one_expected) {
  const int size = style & 15;
  return same_elements((style & UNITY_DISPLAY_RANGE_INT) != 0 ? -size : size, expected, actual, count, delta,
                       one_expected, __builtin_return_address(0));
}

MANX_NOTHROW bool manx_unity_memories(const void* expected, const void* actual, size_t size, size_t count,
                                      bool one_expected) {
  const void* site = __builtin_return_address(0);
  return one_expected ? same_blocks(expected, actual, size, count, site)
                      : same_memory(expected, actual, size * count, site);
}

// The target is little-endian, so the first bytes serve every size.
const void* UnityNumToPtr(long long number, unsigned char /*size*/) {
  static long long kept;
  return &(kept = number);
}
