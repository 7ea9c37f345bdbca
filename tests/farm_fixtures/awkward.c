// Long names, long lines, markup and colour codes, for the pages, and a step for a pair.
#include <manx/test.h>
#include <stdio.h>
#include <unistd.h>

TEST_WITH(awkward, has_a_name_that_goes_on_and_on_without_one_place_where_a_line_could_break, (int, number)) {
  printf("\x1b[31mred\x1b[0m </script><img src=x>%0600d\n", number);
  MEASURE("offset", 1e-7 * number, "V");
  CHECK_GE(number, 3);
}

STEP(awkward, samples, (int, level)) { MEASURE("level", access("slow", F_OK) == 0 ? 2 * level : level, "V"); }

TEST(awkward, is_tagged, "@REQ-7") {}
