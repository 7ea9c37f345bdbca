#include <manx/fake.h>
#include <manx/test.h>

#include "gauge.h"

FAKE(int, gauge_sample);

TEST(gauge, starts) {
  GaugeRegisters registers = {1, 0};
  gauge_start(&registers);
  CHECK_EQ(registers.control, 5U);
  CHECK_EQ(registers.data, 0U);
}

TEST(gauge, has_levels) {
  CHECK_EQ(gauge_level(-1), GAUGE_LOW);
  CHECK_EQ(gauge_level(0), GAUGE_GOOD);
  CHECK_EQ(gauge_level(101), GAUGE_HIGH);
}

TEST(gauge, sums, "timeout=60s") {
  const int value = 0x103;
  CHECK_EQ(gauge_sum(&value, 4), 9);
}

TEST(gauge, is_capped) {
  CHECK_EQ(gauge_capped(5), 6);
  CHECK_EQ(gauge_capped(500), 100);
}

TEST(gauge, squares_nothing) { CHECK_EQ(gauge_square(0), 0); }
TEST(gauge, squares_two) { CHECK_EQ(gauge_square(2), 4); }

TEST(gauge, takes_the_first) {
  const int value = 3;
  CHECK_EQ(gauge_first(&value), 3);
  CHECK_EQ(gauge_first(NULL), -1);
}

TEST(gauge, has_an_offset) { CHECK_EQ(gauge_offset(), 7); }

TEST(gauge, filters) {
  FAKE_RETURNS(gauge_sample, 20);
  CHECK_EQ(gauge_filtered(), 5);
}

TEST(gauge, counts) {
  gauge_reset();
  CHECK_EQ(gauge_count(), 1);
}

TEST(gauge, counts_again) {
  gauge_reset();
  CHECK_EQ(gauge_count(), 1);
}

TEST(gauge, counts_on) { CHECK_EQ(gauge_count(), 2); }

TEST(gauge, mixes) { CHECK_EQ(gauge_mixed(3) + gauge_twice(4), 26); }

TEST(gauge, refuses_one_value) {
  gauge_check(12);
  CHECK_ASSERTS(gauge_check(13));
}
