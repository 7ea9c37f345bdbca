// A comment "N of M" is as in shapes.c.
#include "classes.hpp"

int Motor::drive(int wanted) { return speed_ = limit(wanted); }

// 1 of 2
int Pump::limit(int wanted) {
  if (wanted > 50) return 50;
  return wanted;
}

// 1 of 2: the exception from its callee cuts the other path short.
int Pump::prime(int strokes) {
  if (strokes < 0) check(strokes);
  return push(strokes);
}

// 1 of 1
int Pump::try_to_prime(int strokes) {
  try {
    return prime(strokes);
  } catch (const Jammed&) {
    return strokes < -5 ? speed() : -1;
  }
}

int Pump::push(int strokes) { return strokes > 0 ? pull(strokes - 1) : flow_; }

int Pump::pull(int strokes) { return push(strokes) + 1; }

// 1 of 2
void Pump::check(int strokes) {
  if (strokes < 0) throw Jammed();
}

namespace {

struct Guard {
  ~Guard() { ++count; }
  bool holds(bool value) const { return value; }
  static inline int count = 0;
};

}  // namespace

// 3 of 5
int with_cleanup(int count, bool leaves) {
  delete new Guard;
  for (; count > 0; --count) {
    const Guard guard;
    if (guard.holds(leaves) && Guard().holds(count < 9)) break;
    if (count == 2) continue;
    ++Guard::count;
  }
  return count;
}

// 2 of 3
int with_heads(int value) {
  // 2 of 2
  const auto is_odd = [](int number) { return number > 0 && number % 2 != 0; };
  const int numbers[] = {value, 0};
  int sum = 0;
  for (const int number : numbers) {
    if (const int twice = 2 * number; is_odd(number)) sum += twice;
  }
  return sum;
}
