// digits.hpp: an unsigned integer that holds the bits of any number.
//
// That is the widest one there is, but on a 32-bit processor whose long double has 128 bits.
#pragma once
#include <float.h>
#include <manx/detail/kinds.h>
#include <stdint.h>

namespace manx::core {

#if LDBL_MANT_DIG <= 64 || defined(__SIZEOF_INT128__)

using Digits = ManxWidestUnsigned;

#else

// It has only the operators that number.cpp uses.
struct Digits {
  uint64_t low;
  uint64_t high;

  Digits() = default;
  constexpr Digits(uint64_t low_half, uint64_t high_half = 0) : low(low_half), high(high_half) {}
  explicit operator int() const { return static_cast<int>(low); }

  constexpr Digits operator<<(int count) const {
    if (count >= 64) return {0, low << (count - 64)};
    return {low << count, high << count | low >> 1 >> (63 - count)};
  }
  Digits operator>>(int count) const {
    if (count >= 64) return {high >> (count - 64)};
    return {low >> count | high << 1 << (63 - count), high >> count};
  }
  constexpr Digits operator-(uint64_t other) const { return {low - other, high - (low < other ? 1 : 0)}; }
  Digits operator~() const { return {~low, ~high}; }
  Digits operator-() const { return ~(*this - 1); }
  Digits operator&(Digits other) const { return {low & other.low, high & other.high}; }
  Digits operator|(Digits other) const { return {low | other.low, high | other.high}; }
  void operator&=(Digits other) { *this = *this & other; }
  void operator|=(Digits other) { *this = *this | other; }
  void operator<<=(int count) { *this = *this << count; }
  bool operator==(Digits other) const { return low == other.low && high == other.high; }
  bool operator!=(Digits other) const { return !(*this == other); }
  bool operator>(Digits other) const { return high != other.high ? high > other.high : low > other.low; }
};

#endif

}  // namespace manx::core
