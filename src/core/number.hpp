// number.hpp: numbers of any type, compared by mathematical value.
//
// It uses integer instructions only. So no soft-float is linked, no operand is rounded to suit the
// other, and every platform gives the same answer.
#pragma once
#include <manx/detail/kinds.h>
#include <stdarg.h>

#include "digits.hpp"

namespace manx::core {

// A value's bytes, as the runner will get them.
struct Operand {
  union {
    ManxWidestUnsigned integer;
    unsigned long long integer_64;
    double real;
    long double long_real;
    const void* pointer;
    uint8_t bytes[sizeof(Digits)];
  };
  int kind;
  size_t size;
};

// Takes one widened argument of a variadic call.
void take(Operand& operand, int kind, va_list* arguments);
void send(const Operand& operand);

ManxOrder order(const Operand& a, const Operand& b);

// Whether |a - b| <= tolerance. An infinity is near only itself, unless the tolerance is infinite.
bool near(const Operand& a, const Operand& b, const Operand& tolerance);

}  // namespace manx::core
