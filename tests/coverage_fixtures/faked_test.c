// All that its author wrote is run. The functions that the macros write are not.
#include <manx/fake.h>

int read_sensor(int channel);

FAKE(int, read_sensor, (int, channel));
FAKE_CALLBACK(void, on_ready, (int, channel));

TEST(faked, has_options, "@tagged") { CHECK_EQ(FAKE_CALLS(read_sensor), 0); }

TEST_WITH(faked, has_cases, (int, channel)) { CHECK_EQ(channel, 1); }
CASE(faked, has_cases, 1);
