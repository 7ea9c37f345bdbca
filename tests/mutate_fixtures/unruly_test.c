#include <manx/test.h>
#include <stdio.h>
#include <unistd.h>

void store(int is_damaged);
int ignored(int value);
int is_ready(void);

TEST(unruly, needs_a_clean_folder) {
  store(0);
  CHECK_NE(access("damage", F_OK), 0);
}

// As the only test, it runs twice before the first mutant.
TEST(unruly, fails_once) {
  FILE* runs = fopen("runs", "a");
  fputc('x', runs);
  const long count = ftell(runs);
  fclose(runs);
  ignored(1);
  CHECK_NE(count, 3);
}

// Its loop passes no switch.
TEST(unruly, waits, "timeout=60s") {
  if (!is_ready()) pause();
}

TEST(unruly, always_fails) { CHECK_EQ(ignored(1), 0); }
