// unity_details.cpp: Unity's stack of details, whose misuse fails a test.
#include "unity_test.hpp"

namespace {

// Deeper entries are only counted.
struct {
  unsigned label;
  intptr_t value;
} details[16];

constexpr size_t kept_details = sizeof details / sizeof *details;

}  // namespace

MANX_NOTHROW bool manx_unity_push_detail(unsigned label, intptr_t value, size_t limit) {
  size_t& depth = Unity.CurrentDetailStackSize;
  if (depth >= limit)
    return manx::unity::fail_saying(__builtin_return_address(0), "over UNITY_DETAIL_STACK_SIZE details");
  if (depth < kept_details) details[depth] = {label, value};
  ++depth;
  return true;
}

MANX_NOTHROW bool manx_unity_pop_detail(unsigned label, intptr_t value) {
  size_t& depth = Unity.CurrentDetailStackSize;
  if (depth == 0 ||
      (depth <= kept_details && (details[depth - 1].label != label || details[depth - 1].value != value)))
    return manx::unity::fail_saying(__builtin_return_address(0),
                                    "this is not the last detail that was pushed");
  --depth;
  return true;
}
