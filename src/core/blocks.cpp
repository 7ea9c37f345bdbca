// blocks.cpp: compares strings and blocks of memory, and sends the part around the first difference.
#include <manx/detail/calls.h>

namespace {

constexpr size_t bytes_before_difference = 96;

void send_window(const uint8_t* block, size_t first, size_t size, bool is_text) {
  int kind = MANX_KIND_NULL;
  size_t count = 0;
  if (block != nullptr) {
    kind = MANX_KIND_BYTES;
    block += first;
    while (count < MANX_WIRE_WINDOW_BYTES && first + count < size && !(is_text && block[count] == 0)) ++count;
  }
  manx_send_value(kind, block, count);
}

}  // namespace

MANX_NOTHROW bool manx_blocks_at(const volatile void* actual_block, const volatile void* expected_block,
                                 size_t size, bool is_text, const void* site) {
  const auto* actual = static_cast<const uint8_t*>(const_cast<const void*>(actual_block));
  const auto* expected = static_cast<const uint8_t*>(const_cast<const void*>(expected_block));
  size_t at = 0;
  if (actual != nullptr && expected != nullptr) {
    for (;; ++at) {
      if (at == size) return true;
      if (actual[at] != expected[at]) break;
      if (is_text && actual[at] == 0) return true;
    }
  }
  const size_t first = at > bytes_before_difference ? at - bytes_before_difference : 0;
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_UNSIGNED, &first, sizeof first);
  send_window(actual, first, size, is_text);
  send_window(expected, first, size, is_text);
  return manx_failed(site, is_text ? MANX_IS_STR : MANX_IS_MEM, begun);
}

MANX_NOTHROW bool manx_bad_count(size_t count, int check, const void* site) {
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_SIGNED, &count, sizeof count);
  return manx_failed(site, check, begun);
}

MANX_NOTHROW bool manx_str(const char* actual, const char* expected) {
  return manx_blocks_at(actual, expected, SIZE_MAX, true, __builtin_return_address(0));
}

MANX_NOTHROW bool manx_mem(const volatile void* actual, const volatile void* expected, size_t size) {
  if (size > PTRDIFF_MAX) return manx_bad_count(size, MANX_IS_MEM, __builtin_return_address(0));
  return manx_blocks_at(actual, expected, size, false, __builtin_return_address(0));
}
