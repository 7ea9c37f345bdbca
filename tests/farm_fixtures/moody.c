// For the PC. Files in the working folder say what each test does.
#include <manx/test.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_there(const char* name) { return access(name, F_OK) == 0; }

__attribute__((constructor)) static void boot(void) {
  if (is_there("cannot-boot") || remove("cannot-boot-once") == 0) abort();
}

TEST(moody, fails_if_told, "@REQ-101") { CHECK_FALSE(is_there("fail")); }

TEST(moody, fails_its_third_time_if_told) {
  static int times;
  CHECK(++times != 3 || !is_there("waver"));
}

TEST(moody, measures) {
  static int times;
  if (is_there("abort")) abort();
  double latency = is_there("slow") ? 50 : is_there("slower") ? 15.6 : is_there("nan") ? NAN : 10;
  MEASURE("latency", latency + times++, is_there("ms") ? "ms" : "us");
}

TEST(moody, waits_if_told, "timeout=5m") {
  if (is_there("wait")) fclose(fopen("waiting", "w"));
  while (is_there("wait")) usleep(10000);
}
