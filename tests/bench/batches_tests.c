// The tests that batches_part.cpp calls.
#include <manx/test.h>

static unsigned total;

TEST_WITH(rows, mirrors, (int, number), (int, mirrored)) { CHECK_EQ(~number, mirrored); }
TEST_WITH(rows, commutes, (int, left), (int, right)) { CHECK_EQ(left ^ right, right ^ left); }

SETUP(sum) { total = 0; }
TEARDOWN(sum) { CHECK_NE(total, 0); }
STEP(sum, add, (unsigned, number), (unsigned, expected)) { CHECK_EQ(total += number, expected); }
