// decimal.hpp: the exact decimal digits of a double.
#pragma once
#include <stdint.h>

namespace manx::formatting {

// A digit's place is its power of ten.
class Decimal {
 public:
  // The number is mantissa * 2^exponent. Halving is multiplying by 5 and moving the point.
  Decimal(uint64_t mantissa, int exponent) {
    for (; mantissa != 0; mantissa /= group_base)
      groups_[size_++] = static_cast<uint32_t>(mantissa % group_base);
    if (size_ == 0) return;
    lowest_place_ = exponent < 0 ? exponent : 0;
    const uint32_t base = exponent < 0 ? 5 : 2;
    for (int left = exponent < 0 ? -exponent : exponent; left != 0;) {
      uint32_t factor = 1;
      for (; left != 0 && factor < group_base / 5; --left) factor *= base;
      multiply(factor);
    }
  }

  [[nodiscard]] int digit(int place) const {
    const int index = place - lowest_place_;
    if (index < 0 || index >= size_ * group_digits) return 0;
    return static_cast<int>(groups_[index / group_digits] / weight_of(index) % 10);
  }

  // Of the first digit that is not 0. For the number 0 it is 0.
  [[nodiscard]] int highest_place() const {
    for (int place = lowest_place_ + size_ * group_digits; place-- > lowest_place_;) {
      if (digit(place) != 0) return place;
    }
    return 0;
  }

  // Rounds to the nearest, and a tie to even. The digits below `place` mean nothing afterwards.
  void round_to(int place) {
    if (digit(place - 1) < 5) return;
    bool goes_up = digit(place - 1) > 5 || digit(place) % 2 != 0;
    for (int below = lowest_place_; !goes_up && below < place - 1; ++below) goes_up = digit(below) != 0;
    if (!goes_up) return;
    const int index = place - lowest_place_;
    uint32_t carry = weight_of(index);
    for (int at = index / group_digits; carry != 0; ++at) {
      if (at == size_) groups_[size_++] = 0;
      groups_[at] += carry;
      carry = groups_[at] / group_base;
      groups_[at] %= group_base;
    }
  }

 private:
  static constexpr int group_digits = 9;
  static constexpr uint32_t group_base = 1'000'000'000;

  static uint32_t weight_of(int index) {
    uint32_t weight = 1;
    for (index %= group_digits; index != 0; --index) weight *= 10;
    return weight;
  }

  void multiply(uint32_t factor) {
    uint64_t carry = 0;
    for (int at = 0; at < size_ || carry != 0; ++at, carry /= group_base) {
      if (at == size_) groups_[size_++] = 0;
      carry += uint64_t{groups_[at]} * factor;
      groups_[at] = static_cast<uint32_t>(carry % group_base);
    }
  }

  uint32_t groups_[87];  // lowest first. A double has up to 767 digits.
  int size_ = 0;
  int lowest_place_ = 0;
};

}  // namespace manx::formatting
