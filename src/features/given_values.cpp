// given_values.cpp: sees that a value which a test gives for an integer is whole, and fits.
#include <manx/detail/given.h>

#include "fake_store.hpp"

MANX_NOTHROW void manx_need_fit(ManxMisfit* misfit, long long value, int bits) {
  if (bits > 32) return;
  const long long lost = value >> bits;
  if (lost == 0 || (bits != 1 && (lost == -1 || lost == 0xffffffffLL >> bits))) return;
  misfit->bits = bits;
  misfit->value = value;
}

// By its bits, so that a board needs no library for real numbers.
MANX_NOTHROW bool manx_is_whole(const ManxGivenReal* real, long long* whole) {
  constexpr int bit_count = 8 * sizeof *real;
  constexpr int fraction_bits = bit_count == 64 ? 52 : 112;
  constexpr int bias = bit_count == 64 ? 1023 : 16383;
  constexpr ManxWidestUnsigned one = ManxWidestUnsigned{1} << fraction_bits;
  ManxWidestUnsigned bits = 0;
  manx::fakes::copy(&bits, real, sizeof *real);
  const bool is_negative = (bits >> (bit_count - 1)) != 0;
  int exponent = (static_cast<int>(bits >> fraction_bits) & (2 * bias + 1)) - bias;
  *whole = 0;
  if (exponent < 0 || exponent > 63) return exponent == -bias && (bits & (one - 1)) == 0;
  bits = (bits & (one - 1)) | one;
  for (; exponent > fraction_bits; --exponent) bits <<= 1;
  for (; exponent < fraction_bits; ++exponent, bits >>= 1) {
    if ((bits & 1) != 0) return false;
  }
  *whole = static_cast<long long>(is_negative ? 0 - bits : bits);
  return !is_negative || *whole < 0;
}

MANX_NOTHROW void manx_make_whole(ManxMisfit* misfit, void* values, size_t count, int bits) {
  const auto size = static_cast<size_t>(bits + 7) / 8;
  for (size_t at = 0; at != count; ++at) {
    long long whole = 0;
    const bool is_whole = manx_is_whole(static_cast<const ManxGivenReal*>(values) + at, &whole);
    manx_need_fit(misfit, whole, bits);
    if (!is_whole) misfit->bits = MANX_NOT_WHOLE;
    manx::fakes::copy(static_cast<uint8_t*>(values) + at * size, &whole, size);
  }
}
