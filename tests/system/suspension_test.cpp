// Time in which the runner could not run does not count against a test.
#include <chrono>
#include <csignal>
#include <filesystem>
#include <thread>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

// The test cannot end before the runner is back, as when it waits for semihosting or for room in a pipe.
TEST(suspension, gives_no_timeout_and_hides_no_hang) {
  const Words objects = target_objects();
  const Scratch scratch;
  write_file("a.c", R"(#include <manx/test.h>
#include <stdio.h>
#include <unistd.h>
TEST(a, waits, "timeout=700ms") {
  usleep(50000);
  fclose(fopen("started", "w"));
  while (access("continued", F_OK) != 0) usleep(1000);
  usleep(20000);
}
TEST(a, hangs, "timeout=100ms") { pause(); }
)");
  must_run(Words{"gcc", "-I", installed_prefix() / "include", "-o", "image", "a.c"} + objects);
  Command runner({runner_program(), "run", "./image", "--json", "r.jsonl"});
  wait_until([] { return std::filesystem::exists("started"); });
  runner.signal(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::seconds(1));
  runner.signal(SIGCONT);
  write_file("continued", "");
  CHECK_EQ(read_report("r.jsonl", runner.wait()).verdicts(), "pass timeout");
}
