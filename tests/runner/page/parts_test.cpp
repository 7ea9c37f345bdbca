#include "page/parts.hpp"

#include <manx/test.h>

TEST(page_parts, round_times_and_group_digits) {
  std::string times;
  for (const double seconds : {0.0, 40e-6, 0.0009996, 0.0123, 0.9996, 59.96, 200.0, 7500.0})
    times += manx::pages::duration_text(seconds) + '|';
  CHECK_EQ(times, "0 s|40 µs|1 ms|12.3 ms|1 s|1 min 0 s|3 min 20 s|2 h 5 min|");
  CHECK_EQ(manx::pages::count_text(1234567), "1,234,567");
}

TEST(page_parts, drop_only_the_colour_codes_of_a_log) {
  CHECK_EQ(manx::pages::log_text("\x1b[01;31m\x1b[Kerror\\x1b[m: \x1b[2J \x1b[3"), "error: \\x1b[2J \\x1b[3");
}
