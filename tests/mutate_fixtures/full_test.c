#include <manx/test.h>

#include "gauge.h"

static const char padding[PADDING] = {1};
static const char* volatile start = padding;

TEST(full, has_levels) {
  CHECK_EQ(start[0], 1);
  CHECK_EQ(gauge_level(-1), GAUGE_LOW);
  CHECK_EQ(gauge_level(0), GAUGE_GOOD);
  CHECK_EQ(gauge_level(101), GAUGE_HIGH);
  CHECK_EQ(gauge_capped(5), 6);
  CHECK_EQ(gauge_mixed(3), 18);
  CHECK_EQ(gauge_square(2), 4);
  const int value = 0x103;
  CHECK_EQ(gauge_sum(&value, 4), 9);
}
