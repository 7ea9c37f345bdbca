// The target's integer-only comparison, against the host's quadruple precision, which holds every operand
// exactly.
#include "src/core/number.hpp"

#include <manx/test.h>

#include <cmath>
#include <cstring>
#include <random>

using manx::core::Operand;

namespace {

#ifdef __SIZEOF_FLOAT128__
using Exact = __float128;
#else
using Exact = long double;
#endif

struct Sample {
  Operand operand;
  Exact value;
};

template <class T>
Sample sample(T value, int kind) {
  Sample made{{{}, kind, sizeof value}, static_cast<Exact>(value)};
  std::memcpy(made.operand.bytes, &value, sizeof value);
  return made;
}

// Values crowd around powers of two, where types disagree.
Sample random_sample(std::mt19937_64& random, int power, bool any_scale) {
  const uint64_t bits = (uint64_t{1} << power) + random() % 5 - 2;
  const double real =
      static_cast<double>(bits) * (random() % 2 != 0 ? 1 : -1) + 0.25 * static_cast<double>(random() % 3);
  const double specials[] = {
      0.0, -0.0, HUGE_VAL, -HUGE_VAL, std::nan(""), any_scale ? 5e-324 : 1, any_scale ? -1.7e308 : 2};
  switch (random() % 8) {
    case 0:
      return sample(bits, MANX_KIND_UNSIGNED);
    case 1:
      return sample(static_cast<int64_t>(bits), MANX_KIND_SIGNED);
    case 2:
      return sample(static_cast<int64_t>(-bits), MANX_KIND_SIGNED);
    case 3:
      return sample(static_cast<int8_t>(bits), MANX_KIND_SIGNED);
    case 4:
      return sample(static_cast<float>(real), MANX_KIND_FLOAT);
    case 5:
      return sample(static_cast<long double>(bits), MANX_KIND_LONG_DOUBLE);
    case 6:
      return sample(specials[random() % std::size(specials)], MANX_KIND_DOUBLE);
    default:
      return sample(real, MANX_KIND_DOUBLE);
  }
}

}  // namespace

TEST(number, orders_any_two_by_value) {
  std::mt19937_64 random(4);
  for (int round = 0; round < 100'000; ++round) {
    const Sample a = random_sample(random, round % 64, true);
    const Sample b = random_sample(random, round % 64, true);
    const ManxOrder expected = a.value < b.value    ? MANX_LESS
                               : a.value > b.value  ? MANX_GREATER
                               : a.value == b.value ? MANX_EQUAL
                                                    : MANX_UNORDERED;
    if (order(a.operand, b.operand) != expected) NOTE("round %d", round);
    REQUIRE(order(a.operand, b.operand) == expected);
  }
}

TEST(number, finds_the_distance_exactly) {
  std::mt19937_64 random(5);
  int near_count = 0;
  for (int round = 0; round < 100'000; ++round) {
    const Sample a = random_sample(random, round % 64, false);
    const Sample b = random_sample(random, round % 64, false);
    const Sample tolerance = random_sample(random, round % 3 != 0 ? 1 : (round + 1) % 64, false);
    const Exact distance = a.value == b.value ? 0 : a.value > b.value ? a.value - b.value : b.value - a.value;
    const bool expected = distance <= tolerance.value;
    near_count += expected ? 1 : 0;
    if (near(a.operand, b.operand, tolerance.operand) != expected) NOTE("round %d", round);
    REQUIRE(near(a.operand, b.operand, tolerance.operand) == expected);
  }
  CHECK_GT(near_count, 5000);
}
