// A comment "N of M, K of L" gives the paths taken and the complexity, and then the conditions shown.
#include "calls.h"

#include <assert.h>
#include <setjmp.h>
#include <stdlib.h>

// 3 of 3, 2 of 2: one outer call takes them all.
int depth_of(int n) {
  int depth = 0;
  if (n > 0) depth = depth_of(n - 1);
  if (n > 1) ++depth;
  return depth;
}

// 2 of 3, 2 of 2: mixing the counts of the two calls would give the third.
int interrupted(int first, int second, void (*between)(void)) {
  int sum = 0;
  if (first) ++sum;
  between();
  if (second) ++sum;
  return sum;
}

// 1 of 2, 1 of 1: no call with a true ever returns.
int cut_short(int a, void (*last)(void)) {
  if (a) last();
  return a;
}

static jmp_buf place;

// 1 of 1, 0 of 0
void jump_back(void) { longjmp(place, 1); }

// 1 of 2, 1 of 1: a call that goes both ways is no path.
int resumed(void (*leave)(void)) {
  if (setjmp(place) != 0) return 1;
  leave();
  return 0;
}

// 4 of 4, 0 of 0: three are taken just before a test ends early, crashes or hangs.
int before_trouble(int a) {
  switch (a) {
    case 1:
      return 10;
    case 2:
      return 20;
    case 3:
      return 30;
  }
  return 0;
}

// 2 of 3, 2 of 2: however many laps there are, just the first is odd.
int laps(unsigned count, unsigned bits) {
  int odd = 0;
  for (; count != 0; --count, bits /= 2) {
    if (bits % 2 != 0) ++odd;
  }
  return odd;
}

// 2 of 3, 2 of 2
int eight_laps(unsigned bits) {
  int odd = 0;
  for (int bit = 0; bit < 8; ++bit) {
    if ((bits >> bit) % 2 != 0) ++odd;
  }
  return odd;
}

// 2 of 3, 1 of 2: each lap is a path.
void serve(const int* requests, void (*wait)(void)) {
  if (requests == NULL) wait();
  for (;; wait()) {
    if (*requests++) continue;
  }
}

// 4 of 4, 3 of 4: the tests that differ in b differ in c too.
int mixed(int a, int b, int c, int d) { return (a && b) || !(c || d); }

// 2 of 3, 1 of 2
int exits(int a) {
  if (a) exit(a > 1 ? 2 : 1);
  return 0;
}

// 3 of 4, 1 of 1
int copies(int count) {
  int done = 0;
  switch (count % 2) {
    case 0:
      do {
        ++done;
        __attribute__((fallthrough));
        case 1:
          ++done;
      } while ((count -= 2) > 0);
  }
  return done;
}

#define CHECK_THAT assert
#define SMALLER(a, b)        \
  ({                         \
    const int left = (a);    \
    left < (b) ? left : (b); \
  })

// 3 of 4, 2 of 3
int spelt_out(const char* text, int fallback) {
  CHECK_THAT(text != NULL && "no text");
  return SMALLER(*text ?: fallback, 100) + (__LINE__ - 116);
}

// 1 of 1, 0 of 0
static int twice(int a) { return 2 * a; }
#define twice(a) twice((a) + 1)

// 1 of 2, 0 of 1
int names_itself(int a) { return twice(a) ? twice(a) : 0; }

static const int least = 1;
#define least least + 1

// 0 of 2, 0 of 1: nothing keeps this macro from being expanded twice.
int grows(int a) { return a > least ? a : 0; }
