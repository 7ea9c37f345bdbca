// Static functions of a file that is not edited, and of its header.
#include <manx/mock.h>

#include "gauge.h"

FAKE_STATIC("gauge.h", int, gauge_is_ready);
FAKE_STATIC("gauge.h", void, gauge_pause, (int, ticks));
FAKE_STATIC("fakes_fixtures/gauge.c", int, sample, (int, channel));
DECLARE_STATIC("gauge.c", int, scaled, (int, raw), (double, factor));

TEST(statics, pass_are_faked) {
  FAKE_EXPECT(gauge_is_ready, RETURNS(0));
  FAKE_EXPECT(gauge_pause, (5));
  FAKE_EXPECT(gauge_is_ready, RETURNS(1, 7));
  FAKE_EXPECT(sample, (2), RETURNS(40), ANY_ORDER);
  CHECK_EQ(gauge_level(), 20);
  CHECK_EQ(gauge_is_ready(), 7);
}

TEST(statics, fail_like_any_fake) {
  FAKE_DEFAULT(gauge_is_ready, 1);
  FAKE_EXPECT(sample, (3));  // reports: argument channel | sample(channel = 2) | gauge_level | gauge.c:8
  gauge_level();
}

TEST(statics, pass_can_be_called) {
  CHECK_EQ(scaled(10, 1.5), 15);
  CHECK_EQ(FAKE_REAL(sample)(1), 101);
}
