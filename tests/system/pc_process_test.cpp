// The PC port shares a process with the code under test, and keeps out of its way.
#include <set>
#include <sstream>

#include "tests/support/builds.hpp"
#include "tests/support/expectations.hpp"

using namespace tests;

namespace {

std::string link_pc_image(const Path& source, const Words& flags = {}) {
  must_run(Words{"gcc", "-g", "-w", "-pthread", "-I", installed_prefix() / "include", source, "-o", "image"} +
           target_objects() + Words{"-Wl,--gc-sections"} + flags);
  return std::filesystem::absolute("image");
}

Path pc_fixture(const char* name) { return source_folder() / "tests/fixtures" / name; }

// The verdicts when the image is started by hand.
Report run_by_hand(const std::string& image, const Words& options = {}) {
  return read_report("by_hand.jsonl", run(Words{image, "--json", "by_hand.jsonl"} + options));
}

}  // namespace

TEST(pc_names, are_only_those_that_c_reserves, "@quick") {
  const std::set<std::string> of_c{"exit",    "fflush",  "getenv",  "longjmp", "main",   "memcmp", "memcpy",
                                   "memmove", "memset",  "setvbuf", "stdout",  "strchr", "strcmp", "strcspn",
                                   "strlen",  "strncmp", "strrchr", "strstr",  "strtol", "strtoul"};
  // waits.cpp names these weakly, and uses them only where they are glibc's.
  const std::set<std::string> unused_if_own{"wait3", "wait4", "waitid"};
  std::istringstream names(must_run(Words{"nm", "--extern-only", "--just-symbols"} + target_objects()));
  size_t count = 0;
  for (std::string name; names >> name; ++count) {
    const bool is_reserved = name.starts_with('_') || name.starts_with("manx_") || of_c.contains(name);
    if (!is_reserved && !unused_if_own.contains(name) && !name.ends_with(':'))
      CHECK_EQ(name, "a name that C reserves");
  }
  CHECK_GT(count, 100);
}

TEST(pc_names, may_be_the_firmwares, "@quick") {
  const Scratch scratch;
  const std::string image = link_pc_image(pc_fixture("own_names.c"), {"-std=c99"});
  check_fixture(image);
  check_fixture(image, {"--isolate"});
  CHECK_EQ(run_by_hand(image).verdicts(), manx_run({image}).verdicts());
}

TEST(pc_process, gives_true_verdicts_whatever_a_test_does_to_it, "@quick") {
  const Scratch scratch;
  const std::string image = link_pc_image(pc_fixture("processes.c"));
  check_fixture(image);
  const Words survivable{"-t", "!killing.*"};
  CHECK_EQ(run_by_hand(image, survivable).verdicts(), manx_run(Words{image} + survivable).verdicts());
  // The status of the program that the test executes is 0.
  CHECK_EQ(run({image, "-t", "*exec"}).status, 3);
}

TEST_WITH(pc_process, blames_no_other_test_for_a_straggler, (const char*, start), (const char*, deed),
          (const char*, names), (const char*, verdicts)) {
  const Scratch scratch;
  write_file("late.c", R"(#include <manx/test.h>
    #include <pthread.h>
    #include <stdlib.h>
    #include <unistd.h>
    static int ends[2];
    static void* fail(void* unused) { CHECK(0); }
    static void* late(void* byte) { read(ends[0], &byte, 1); DEED; return byte; }
    static void thread(void) { pthread_t id; pthread_create(&id, NULL, late, NULL); }
    static void child(void) { if (fork() == 0) _exit(late(NULL) == NULL); }
    TEST(a, starts) { pipe(ends); START(); }
    TEST(a, idles) {}
    TEST(a, meets) { if (ends[1] != 0 && write(ends[1], "x", 1) == 1) usleep(300000); })");
  const Report report =
      manx_run({link_pc_image("late.c", {std::string("-DSTART=") + start, std::string("-DDEED=") + deed})});
  CHECK_EQ(report.status, 1);
  CHECK_EQ(report.names(), std::string("a.starts a.idles ") + names + " a.meets");
  CHECK_EQ(report.verdicts(), verdicts);
}
CASE(pc_process, blames_no_other_test_for_a_straggler, "thread", "CHECK(0)", "(thread of a.starts)",
     "pass pass fail pass");
CASE(pc_process, blames_no_other_test_for_a_straggler, "thread", "abort()", "(thread of a.starts)",
     "pass pass fault pass");
CASE(pc_process, blames_no_other_test_for_a_straggler, "thread",
     "pthread_create((pthread_t*)&byte, 0, fail, 0)", "(thread of a.starts)", "pass pass fail pass");
CASE(pc_process, blames_no_other_test_for_a_straggler, "thread", "if (fork() == 0) fail(0), _exit(0)",
     "(child of a.starts)", "pass pass fail pass");
CASE(pc_process, blames_no_other_test_for_a_straggler, "thread", "MEASURE(\"volts\", 5, \"V\")",
     "(thread of a.starts)", "pass pass fail pass");
CASE(pc_process, blames_no_other_test_for_a_straggler, "child", "CHECK_GOLDEN(\"dump.bin\", \"x\", 1)",
     "(child of a.starts)", "pass pass fail pass");
CASE(pc_process, blames_no_other_test_for_a_straggler, "child", "CHECK(0)", "(child of a.starts)",
     "pass pass fail pass");
CASE(pc_process, blames_no_other_test_for_a_straggler, "child", "abort()", "(child of a.starts)",
     "pass pass fault pass");

TEST_WITH(pc_process, sees_a_dropped_status_however_it_is_linked, (const char*, flags), "@flags") {
  const Scratch scratch;
  write_file("flags", flags);
  check_fixture(link_pc_image(pc_fixture("processes.c"), {"@flags"}));
}
CASE(pc_process, sees_a_dropped_status_however_it_is_linked, "-fno-plt -Wl,-z,now,-z,relro");
CASE(pc_process, sees_a_dropped_status_however_it_is_linked, "-no-pie");

TEST(pc_process, loses_no_straggler_in_silence) {
  const Scratch scratch;
  write_file("late.c", R"(#include <assert.h>
    #include <manx/test.h>
    #include <pthread.h>
    #include <unistd.h>
    static int ends[2];
    static volatile int is_wanted;
    static void start(void* (*work)(void*)) { pthread_t id; pthread_create(&id, NULL, work, NULL); }
    static void guard(int value) { assert(value != 0); }

    static void* trip(void* byte) { read(ends[0], &byte, 1); guard(0); }
    TEST(same, starts) { pipe(ends); start(trip); }
    TEST(same, expects) { CHECK_ASSERTS(if (ends[1] != 0) write(ends[1], "x", 1), pause(); guard(0)); }

    static void* poll_flag(void* unused) { while (!is_wanted) usleep(1000); usleep(20000); CHECK(0); }
    STEP(steps, start) { start(poll_flag); }
    STEP(steps, release) { is_wanted = 1; }

    static void* sleep_long(void* unused) { usleep(650000); CHECK(0); }
    TEST(sleeper, fails) { start(sleep_long); }
    static void* never_rest(void* unused) { for (;;) usleep(1000); }
    TEST(worker, stays) { start(never_rest); })");
  write_file("a.tests",
             "same.*\nscenario both\n steps.start\n steps.release\nend\nsleeper.fails\nworker.stays\n");
  const Report report = manx_run({link_pc_image("late.c"), "--list", "a.tests"});
  CHECK_EQ(report.names(),
           "same.starts (thread of same.starts) same.expects both sleeper.fails worker.stays");
  CHECK_EQ(report.verdicts(), "pass fault pass fail fail pass");
  CHECK(has(report.output, "warning: worker.stays left a thread or child at work"));
  CHECK_FALSE(has(report.output, "both left"));
}

TEST(pc_process, makes_up_for_a_shortened_wait_before_it_ends) {
  const Scratch scratch;
  write_file("late.c", R"(#include <manx/test.h>
    #include <pthread.h>
    #include <unistd.h>
    static void* work(void* fails) { for (int i = 0; !fails || i != 35; ++i) usleep(10000); CHECK(0); }
    static void start(void* fails) { pthread_t id; pthread_create(&id, NULL, work, fails); }
    TEST(a, stays) { start(NULL); }
    TEST(a, stays_too) { start(NULL); }
    TEST(a, fails) { start("yes"); }
    TEST(a, last) {})");
  const std::string image = link_pc_image("late.c");
  const Report report = manx_run({image});
  CHECK_EQ(report.status, 1);
  CHECK(has(report.names(), "(thread of a.fails)"));
}

// Rows go one to a command, so the worker mostly sends while a command is on its way.
TEST(pc_process, drops_no_frame_that_a_worker_sends_between_tests) {
  const Scratch scratch;
  write_file("busy.c", R"(#include <manx/test.h>
    #include <pthread.h>
    #include <semaphore.h>
    static sem_t wanted;
    static int rows;
    static void* work(void* unused) { while (sem_wait(&wanted) == 0) for (int i = 0; i != 20; ++i) NOTE("busy"); }
    __attribute__((constructor)) static void start(void) { pthread_t id; pthread_create(&id, NULL, work, NULL); }
    TEST_WITH(a, row, (int, number)) { CHECK_EQ(rows++, number); sem_post(&wanted); })");
  std::string list;
  for (int row = 0; row != 300; ++row) list += "a.row " + std::to_string(row) + "\n";
  CHECK_EQ(manx_run({link_pc_image("busy.c"), "--list", write_file("a.tests", list)}).status, 0);
}

TEST(pc_process, has_a_backtrace_for_a_crash_in_a_shared_librarys_constructor) {
  const Scratch scratch;
  write_file("driver.c", "int* port; __attribute__((constructor)) void start_driver(void) { *port = 1; }");
  write_file("early.c", "#include <manx/test.h>\nextern int* port; TEST(a, b) { CHECK(!port); }");
  must_run({"gcc", "-shared", "-fPIC", "driver.c", "-o", "driver.so"});
  const std::string image = link_pc_image("early.c", {std::filesystem::absolute("driver.so")});
  for (const Outcome& outcome : {call_manx({"run", image}), run({image})}) {
    CHECK_EQ(outcome.status, 3);
    CHECK(has(outcome.output, "stopped before its first test: bad memory access"));
    CHECK(has(outcome.output, "at start_driver"));
  }
}
