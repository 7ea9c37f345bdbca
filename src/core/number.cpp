#include "number.hpp"

#include <float.h>
#include <manx/detail/calls.h>

namespace manx::core {
namespace {

constexpr int digit_count = 8 * sizeof(Digits);
constexpr int infinite = 1 << 20;
constexpr int not_a_number = 2;

// sign * digits * 2^exponent. `sign` is -1, 0, 1 or not_a_number.
struct Number {
  Digits digits;
  int exponent;
  int sign;
};

constexpr Digits low_bits(int count) { return (Digits{1} << count) - 1; }

// Any IEEE 754 layout. The x87 stores its leading one, and the others imply it.
void decode_real(Number& number, int fraction_bits, int exponent_bits, int stored_one) {
  const int all_ones = (1 << exponent_bits) - 1;
  const int top = static_cast<int>(number.digits >> (fraction_bits + stored_one));
  const int biased = top & all_ones;
  number.digits &= low_bits(fraction_bits);
  if ((top >> exponent_bits & 1) != 0) number.sign = -1;
  if (biased == all_ones && number.digits != 0) number.sign = not_a_number;
  if (biased != 0) number.digits |= Digits{1} << fraction_bits;
  number.exponent = biased == all_ones ? infinite : (biased != 0 ? biased : 1) - all_ones / 2 - fraction_bits;
}

void decode(Number& number, const Operand& operand) {
  const int kind = operand.kind;
  const bool is_signed = kind == MANX_KIND_SIGNED || kind == MANX_KIND_SIGNED_128;
  const bool negative = is_signed && operand.bytes[operand.size - 1] >= 0x80;
  number.digits = negative ? ~Digits{0} : Digits{0};
  for (size_t at = operand.size; at != 0; --at) number.digits = number.digits << 8 | operand.bytes[at - 1];
  number.exponent = 0;
  number.sign = 1;
  if (negative) {
    number.digits = -number.digits;
    number.sign = -1;
  } else if (kind >= MANX_KIND_FLOAT && kind <= MANX_KIND_LONG_DOUBLE) {
    if (LDBL_MANT_DIG > DBL_MANT_DIG && operand.size > 8) {
      decode_real(number, LDBL_MANT_DIG - 1, 15, LDBL_MANT_DIG == 64 ? 1 : 0);
    } else {
      decode_real(number, operand.size == 4 ? 23 : 52, operand.size == 4 ? 8 : 11, 0);
    }
  }
  if (number.digits == 0) number.sign = 0;
}

// Sets the top bit of the digits, so that exponents compare first.
void normalise(Number& number) {
  if (number.exponent == infinite) number.digits = Digits{1} << (digit_count - 1);
  for (int step = digit_count / 2; step != 0; step /= 2) {
    if (number.digits >> (digit_count - step) != 0) continue;
    number.digits <<= step;
    number.exponent -= step;
  }
}

// The exact sign of the sum. It adds from the top bit down, until what is left cannot change the sign.
int sign_of_sum(const Number (&terms)[3]) {
  int top = -infinite;
  int bottom = infinite;
  for (const Number& term : terms) {
    if (term.sign == 0) continue;
    if (term.exponent + digit_count > top) top = term.exponent + digit_count;
    if (term.exponent < bottom) bottom = term.exponent;
  }
  int sum = 0;
  for (int place = top - 1; place >= bottom && sum > -3 && sum < 3; --place) {
    sum *= 2;
    for (const Number& term : terms) {
      const int bit = place - term.exponent;
      if (bit >= 0 && bit < digit_count && (term.digits >> bit & 1) != 0) sum += term.sign;
    }
  }
  return sum;
}

}  // namespace

void take(Operand& operand, int kind, va_list* arguments) {
  operand.kind = kind;
  if (kind == MANX_KIND_POINTER || kind == MANX_KIND_STRING) {
    operand.kind = MANX_KIND_POINTER;
    operand.pointer = va_arg(*arguments, const void*);
    operand.size = sizeof operand.pointer;
  } else if (kind == MANX_KIND_FLOAT || kind == MANX_KIND_DOUBLE) {
    operand.real = va_arg(*arguments, double);
    operand.size = sizeof operand.real;
  } else if (kind == MANX_KIND_LONG_DOUBLE) {
    operand.long_real = va_arg(*arguments, long double);
    operand.size = sizeof operand.long_real;
  } else if (kind == MANX_KIND_SIGNED_128 || kind == MANX_KIND_UNSIGNED_128) {
    operand.integer = va_arg(*arguments, ManxWidestUnsigned);
    operand.size = sizeof operand.integer;
  } else {
    operand.integer_64 = va_arg(*arguments, unsigned long long);
    operand.size = sizeof operand.integer_64;
  }
}

void send(const Operand& operand) { manx_send_value(operand.kind, operand.bytes, operand.size); }

ManxOrder order(const Operand& a, const Operand& b) {
  Number x;
  Number y;
  decode(x, a);
  decode(y, b);
  if (x.sign == not_a_number || y.sign == not_a_number) return MANX_UNORDERED;
  int difference = x.sign - y.sign;
  if (difference == 0) {
    if (x.exponent != y.exponent || x.exponent == infinite) {
      normalise(x);
      normalise(y);
    }
    difference = x.exponent - y.exponent;
    if (difference == 0 && x.digits != y.digits) difference = x.digits > y.digits ? 1 : -1;
    difference *= x.sign;
  }
  if (difference == 0) return MANX_EQUAL;
  return difference < 0 ? MANX_LESS : MANX_GREATER;
}

bool near(const Operand& a, const Operand& b, const Operand& tolerance) {
  const ManxOrder found = order(a, b);
  Number terms[3];
  decode(terms[0], tolerance);
  decode(terms[1], found == MANX_LESS ? a : b);
  decode(terms[2], found == MANX_LESS ? b : a);
  if (found == MANX_UNORDERED || terms[0].sign == not_a_number || terms[0].sign < 0) return false;
  if (found == MANX_EQUAL || terms[0].exponent == infinite) return true;
  if (terms[1].exponent == infinite || terms[2].exponent == infinite) return false;
  for (Number& term : terms) normalise(term);
  terms[2].sign = -terms[2].sign;
  return sign_of_sum(terms) >= 0;
}

}  // namespace manx::core
