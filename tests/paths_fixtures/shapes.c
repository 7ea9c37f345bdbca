// A comment "N of M" gives the paths that the tests take, and the complexity, of the function after it.
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

#define BOTH(a, b) ((a) && (b))
#define COUNT_DOWN(n) for (; (n) > 0; --(n))
#define CLEAR_IF(flag, x) \
  do {                    \
    if (flag) (x) = 0;    \
  } while (0)

static int same(int value) { return value; }

// 2 of 3
int two_ifs(int a, int b) {
  int sum = 0;
  if (a) sum += 1;
  if (b) sum += 4;
  return sum;
}

// 2 of 3
int two_ifs_in_one_test(int a, int b) {
  int sum = 0;
  if (a) sum += 1;
  if (b) sum += 4;
  return sum;
}

// 3 of 3
int three_ways_in_one_test(int a) {
  if (a < 0) return -1;
  if (a > 0) return 1;
  return 0;
}

// 2 of 3
// manx: infeasible `a` true, `a` false
// because nothing changes a in between
int one_flag_twice(int a) {
  int sum = 0;
  if (a) sum += 1;
  if (a) sum += 4;
  return sum;
}

// 2 of 2
int even_rounds(int n) {
  int sum = 0;
  while (n-- > 0) sum += 2;
  return sum;
}

// 1 of 2
int fixed_rounds(uint32_t bits) {
  /* manx: infeasible `bit < 8` false because the loop has fixed bounds */
  for (int bit = 0; bit < 8; ++bit) bits += bits;
  return (int)bits;
}

// 3 of 3
int short_circuit(int a, int b) {
  if (BOTH(a, b)) return 1;
  return 0;
}

// 2 of 2
int logical_value(int a, int b) { return a || b; }

// 2 of 3
int shared_labels(uint8_t a) {
  switch (a) {
    case 1:
    case 2:
      return 5;
    case 3:
      return 6;
    default:
      return 7;
  }
}

// 3 of 4
int falls_through(int a) {
  int sum = 0;
  switch (a) {
    case 1:
      sum += 1;  // fall through
    case 2:
      sum += 2;
      break;
    case 3:
      break;
  }
  return sum;
}

// 2 of 3
int retries(int tries, int fails) {
again:
  if (fails) goto out;
  if (tries-- > 0) goto again;
out:
  return tries;
}

// 2 of 3
int in_macros(int n, int flag) {
  CLEAR_IF(flag, n);
  COUNT_DOWN(n) same(n);
  return n;
}

// 2 of 2: GCC makes no branch for a maximum.
int larger(int a, int b) { return a > b ? a : b; }

// 2 of 2
int stops(int a) {
  if (a > 100) abort();
  return a;
}

// 0 of 2: a fault leaves the path unfinished.
int faults(const volatile int* address) {
  if (*address) return 1;
  return 0;
}

// 0 of 2
void task(volatile int* flag) {
  for (;;) {
    if (*flag) same(1);
  }
}

// 0 of 1
int no_decisions(int a) {
  if (sizeof(long) > 1) return (int)sizeof(a ? 1 : 2);
  if (a) return 2;
  return 3;
}
