#include <manx/test.h>

// manx: infeasible `left` true, `right` true because nobody would
static int both(int left, int right) {
  int count = 0;
  if (left) ++count;
  if (right) ++count;
  return count;
}

// manx: infeasible `text` false because no caller gives null
static int first_of(const char* text) { return text ? *text : 0; }

// manx: infeasible `c >= 10` false, `c >= 30` true, `c <= 39` true because c cannot be both
static int kind(int c) {
  if (c >= 10 && c <= 19) return 1;
  if (c >= 30 && c <= 39) return 2;
  return 0;
}

// manx: infeasible `*low` false, `*high` true because a high level is above the low mark too
static int level(const int* low, const int* high) {
  int count = 0;
  if (*low) ++count;
  if (*high) ++count;
  return count;
}

// The marked path comes last, when the others add up to it.
TEST(marked, refutes) {
  for (int count = 0; count < 4; ++count) CHECK_EQ(both(count / 2, count % 2), count / 2 + count % 2);
}

TEST(marked, others) {
  CHECK_EQ(first_of("a"), 'a');
  CHECK_EQ(kind(0) + kind(15) + kind(35), 3);
  for (int value = 0; value < 2; ++value) CHECK_EQ(level(&value, &value), 2 * value);
}
