#include "queue.hpp"

namespace buffers {
namespace {

static_assert(half_of(8) > 2);

constexpr int heavy = 9;

int kind_of(char /*letter*/) { return 1; }
[[maybe_unused]] int kind_of(int /*number*/) { return 2; }  // unreached: 3

}  // namespace

int weigh(char letter) {
  switch (letter) {
    case 'a' + 1:
      return heavy;
    default:
      return letter == 'z' ? kind_of('k') : 0;  // survives: (char)('k' + 1)
  }
}

int checksum() {
  // No switch can stand in a constant that is a template's argument.
  const int count = 2;  // survives: 3
  const std::array<uint8_t, count> bytes{3, 5};
  int sum = 0;
  for (const uint8_t byte : bytes) sum ^= byte;
  return sum;
}

int sum_of_doubles(int first, int second) {
  const auto twice = [](int value) { return value << 1; };
  if (const int sum = twice(first) + twice(second); sum != 0) return sum;
  return -1;
}

}  // namespace buffers
