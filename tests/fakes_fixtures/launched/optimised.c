#include <manx/fake.h>
#include <stdio.h>

void on_alarm(void);
void raise_alarm(void);
void greet(void);

FAKE(void, on_alarm);
FAKE_VARIADIC(int, printf, (const char*, format));

TEST(optimised, calls_within_its_file) {
  raise_alarm();
  CHECK_EQ(FAKE_CALLS(on_alarm), 1);
}

TEST(optimised, calls_a_built_in) {
  greet();
  CHECK_STR(FAKE_LAST_CALL(printf).format, "good day\n");
}
