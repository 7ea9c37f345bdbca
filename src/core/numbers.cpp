// numbers.cpp: the checks that take numbers of any type.
#include <manx/detail/calls.h>

#include "number.hpp"

using namespace manx::core;

namespace {

bool compare(const void* site, int how, va_list* arguments) {
  Operand actual;
  Operand expected;
  take(actual, how >> 4 & 15, arguments);
  take(expected, how >> 8, arguments);
  if ((how & order(actual, expected)) != 0) return true;
  const uintptr_t begun = manx_begin();
  send(actual);
  send(expected);
  return manx_failed(site, how & 15, begun);
}

bool compare_near(const void* site, int how, va_list* arguments) {
  Operand operands[3];
  take(operands[0], how >> 4 & 15, arguments);
  take(operands[1], how >> 8, arguments);
  take(operands[2], how & 15, arguments);
  if (near(operands[0], operands[1], operands[2])) return true;
  const uintptr_t begun = manx_begin();
  for (const Operand& operand : operands) send(operand);
  return manx_failed(site, MANX_IS_NEAR, begun);
}

void load(Operand& element, const volatile void* array, size_t index, int kind, int size) {
  element.kind = kind;
  element.size = static_cast<size_t>(size);
  const auto* bytes = static_cast<const volatile uint8_t*>(array) + index * element.size;
  for (size_t at = 0; at < element.size; ++at) element.bytes[at] = bytes[at];
}

}  // namespace

#define MANX_RETURN_WITH_ARGUMENTS(function, site)   \
  va_list arguments;                                 \
  va_start(arguments, how);                          \
  const bool held = function(site, how, &arguments); \
  va_end(arguments);                                 \
  return held

MANX_NOTHROW bool manx_compare(int how, ...) {
  MANX_RETURN_WITH_ARGUMENTS(compare, __builtin_return_address(0));
}
MANX_NOTHROW bool manx_compare_at(const void* site, int how, ...) {
  MANX_RETURN_WITH_ARGUMENTS(compare, site);
}
MANX_NOTHROW bool manx_near(int how, ...) {
  MANX_RETURN_WITH_ARGUMENTS(compare_near, __builtin_return_address(0));
}
MANX_NOTHROW bool manx_near_at(const void* site, int how, ...) {
  MANX_RETURN_WITH_ARGUMENTS(compare_near, site);
}

MANX_NOTHROW bool manx_rows_at(const volatile void* actual, const volatile void* expected, size_t count,
                               int how, size_t width, const void* site) {
  if (count > PTRDIFF_MAX) return manx_bad_count(count, MANX_IS_ARRAY, site);
  if (width == 0) return manx_failed(site, MANX_IS_ARRAY, manx_begin());
  if (actual == nullptr || expected == nullptr) {
    const uintptr_t begun = manx_begin();
    manx_send_index(0, 0, 1);
    manx_send_value(actual == nullptr ? MANX_KIND_NULL : MANX_KIND_POINTER, &actual, sizeof actual);
    manx_send_value(expected == nullptr ? MANX_KIND_NULL : MANX_KIND_POINTER, &expected, sizeof expected);
    return manx_failed(site, MANX_IS_ARRAY, begun);
  }
  for (size_t row = 0; row < count; ++row) {
    for (size_t column = 0; column < width; ++column) {
      Operand a;
      Operand b;
      load(a, actual, row * width + column, how >> 4 & 15, how >> 16 & 255);
      load(b, expected, row * width + column, how >> 8 & 15, how >> 24);
      if (order(a, b) == MANX_EQUAL) continue;
      const uintptr_t begun = manx_begin();
      manx_send_index(row, column, width);
      send(a);
      send(b);
      return manx_failed(site, MANX_IS_ARRAY, begun);
    }
  }
  return true;
}

MANX_NOTHROW bool manx_rows(const volatile void* actual, const volatile void* expected, size_t count, int how,
                            size_t width) {
  return manx_rows_at(actual, expected, count, how, width, __builtin_return_address(0));
}

MANX_NOTHROW void manx_send_index(size_t row, size_t column, size_t width) {
  const size_t both[] = {row, column};
  manx_send_value(width == 1 ? MANX_KIND_UNSIGNED : MANX_KIND_BYTES, both,
                  width == 1 ? sizeof row : sizeof both);
}

MANX_NOTHROW bool manx_array(const volatile void* actual, const volatile void* expected, size_t count,
                             int how) {
  return manx_rows_at(actual, expected, count, how, 1, __builtin_return_address(0));
}

MANX_NOTHROW bool manx_note(int check, ...) {
  va_list arguments;
  va_start(arguments, check);
  const uintptr_t begun = manx_begin();
  for (int kind = 0; (kind = va_arg(arguments, int)) >= 0;) {
    Operand operand;
    take(operand, kind, &arguments);
    send(operand);
    if (kind == MANX_KIND_STRING) manx_send_string(kind, static_cast<const char*>(operand.pointer));
  }
  va_end(arguments);
  return manx_noted(__builtin_return_address(0), check, begun);
}
