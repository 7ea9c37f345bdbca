// The tests that the wide cases call from lists.
#include <manx/test.h>
#include <stdio.h>

TEST_WITH(wide, doubles, (int, number), (int, twice), (const char*, text)) {
  CHECK_EQ(number * 2, twice);
  CHECK_STR(text, "row");
}

TEST_WITH(wide, prints, (int, test)) {
  for (int line = 0; line < 1000; ++line) printf("test %8d prints line %8d, and goes on\n", test, line);
}

TEST_WITH(wide, faults, (int, test)) {
  if (test >= 0) __builtin_trap();
}
