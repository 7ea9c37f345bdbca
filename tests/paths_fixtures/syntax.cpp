// C++ whose decisions are no plain expressions, or that leaves little room for a probe. The comments are as
// in calls.c.
extern "C" {
#include "calls.h"
}

namespace {

// 2 of 2, 1 of 1
constexpr int magnitude(int value) { return value < 0 ? -value : value; }
static_assert(magnitude(-3) == 3);

// 1 of 2, 0 of 2: Clang may run both arms of a ?: that it can evaluate, so no probe may stand in one.
constexpr bool is_small(int value) { return value > -5 && value < 5; }

struct Maybe {
  int value;
  // 1 of 1, 0 of 0
  explicit operator bool() const { return value != 0; }
};

// 3 of 3, 2 of 2
int declares(int count) {
  int sum = 0;
  if (const Maybe first{count % 2}) sum += first.value;
  while (const int left = count--) sum += left;
  return sum;
}

// 2 of 3, 2 of 2
int finds(int wanted) {
  const int values[] = {1, 2};
  int found = 0;
  for (const int value : values)
    if (++found, value == wanted) break;
  return found;
}

template <int size>
// 2 of 2, 1 of 1
int sized() {
  constexpr int padded = size > 4 ? size : 4;
  const int extra = size > 4 || size < 0;
  char bytes[padded + extra] = {};
  if constexpr (size > 1) ++bytes[1];
  return bytes[1];
}

// 2 of 2, 1 of 1
int throws_in_arm(int a) { return a >= 0 ? a : throw a; }

// 1 of 2, 1 of 1: the call that is caught here goes on, but has left its path.
int catches(int a) {
  int result = 0;
  try {
    result = throws_in_arm(a);
  } catch (int) {
    result = -1;
  }
  return result < 0 ? 0 : result;
}

struct Clamped {
  // 3 of 3, 2 of 2
  explicit Clamped(int given) : value(given > 0 ? 0 : given) {
    if (given == 0) ++value;
  }
  int value;
};

// 0 of 2, 0 of 1: this condition is no truth value, so its probe does not compile.
int refused(int a) {
  using Lanes = int __attribute__((vector_size(8)));
  const Lanes given = {a, a};
  return (given > 1 ? given : Lanes{})[0];
}

}  // namespace

int use_the_syntax(int a) {
  return (is_small(a) ? 0 : 9) + magnitude(a) + declares(a + 1) + finds(a) + sized<1>() + sized<8>() +
         catches(a) + Clamped(a).value + refused(a);
}
