// manx run with a folder, --failed and --fail-fast.
#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

// A test fails while there is a file of its name, and leaves a trace.
std::string make_image(const Path& path) {
  write_file("t.c", R"(#include <manx/test.h>
#include <stdio.h>
static int passes(const char* name) { fclose(fopen(name + 1, "w")); return fopen(name, "r") == NULL; }
TEST(t, a) { MEASURE("time", 5, "ms"); CHECK(passes("-a")); }
TEST(t, b) { MEASURE("time", 5, "ms"); CHECK(passes("-b")); }
static int has_had_7;
TEST(t, c) { CHECK(passes("-c") && !has_had_7); }
TEST_WITH(t, w, (int, n)) { has_had_7 = n == 7; CHECK(n < 1000 || passes("-w")); }
)");
  fs::create_directories(fs::absolute(path).parent_path());
  must_run(Words{"gcc", "-g", "-I", installed_prefix() / "include", "t.c", "-Wl,--gc-sections", "-o", path} +
           target_objects());
  return path;
}

}  // namespace

TEST(folder, gives_the_images_below_it, "@quick") {
  const Scratch scratch;
  fs::create_directories("out/CMakeFiles");
  CHECK_EQ(call_manx({"run", "out"}).status, 2);
  const std::string image = make_image("out/z/first");
  for (const char* copy : {"out/second", "out/CMakeFiles/trial"}) fs::copy(image, copy);
  fs::copy("/bin/true", "out/other_program");
  fs::create_symlink("second", "out/third");
  must_run({"gcc", "-c", "-I", installed_prefix() / "include", "t.c", "-o", "out/t.o"});
  const Report report = manx_run({"out", "-t", "t.a", "-j1"});
  REQUIRE_EQ(report.verdicts(), "pass pass");
  CHECK_EQ(report.results[0].image + ' ' + report.results[1].image, "out/second out/z/first");
  fs::resize_file("out/second", 1000);
  CHECK_EQ(call_manx({"run", "out"}).status, 2);
}

TEST(failed, keeps_each_test_until_it_passes, "@quick") {
  const Scratch scratch;
  const std::string image = make_image("image");
  CHECK_EQ(manx_run({image, "--failed"}).status, 4);
  for (const char* name : {"-a", "-c"}) write_file(name, "");
  manx_run({image});
  CHECK_EQ(manx_run({image, "-t", "t.b"}).status, 0);
  fs::remove("-a");
  CHECK_EQ(manx_run({image, "--failed"}).verdicts(), "pass fail");
  fs::remove("-c");
  CHECK_EQ(manx_run({image, "--failed"}).names(), "t.a t.b t.c");
  CHECK_EQ(manx_run({image, "--failed"}).status, 4);

  write_file("-w", "");
  manx_run({image, "--generate", "20"});
  CHECK_EQ(manx_run({image, "--failed"})["t.w(1000)"].verdict, "fail");
  manx_run({image, "--list", write_file("rows.tests", "t.w 5000\n")});
  CHECK(has(call_manx({"run", image, "--failed"}).output, "'t.w(5000)' did not pass last time"));
}

TEST(failed, keeps_a_test_that_fails_only_after_another, "@quick") {
  const Scratch scratch;
  const std::string image = make_image("image");
  const Words list{image, "--list", write_file("order.tests", "t.w 7\nt.c\nt.a\n")};
  CHECK_EQ(manx_run(list).verdicts(), "pass fail pass");
  CHECK_EQ(manx_run({image, "-t", "t.c"}).status, 0);
  CHECK(has(call_manx({"run", image, "--failed", "-t", "t.c"}).output, "the failure stays on record"));
  const Outcome unlisted = call_manx({"run", image, "--failed"});
  CHECK_EQ(unlisted.status, 2);
  CHECK(has(unlisted.output, "'t.w(7)' ran before a failure"));
  for (const Words& more : {Words{"--failed"}, Words{"--failed", "--parallel", "-j2"}}) {
    const Report again = manx_run(list + more);
    CHECK_EQ(again.verdicts(), "pass fail");
    CHECK_EQ(again.status, 1);
  }
  CHECK_EQ(run({"sh", "-c", "cat order.tests | \"$0\" run image --failed --list -", runner_program()}).status,
           1);
}

TEST(failed, gives_each_test_the_target_that_it_had, "@quick") {
  const Scratch scratch;
  const std::string image = make_image("image");
  // t.c passes only if t.w(8) runs between it and t.w(7).
  const Words list{image, "--list", write_file("order.tests", "t.w 7\nt.w 8\nt.c\n")};
  CHECK_EQ(manx_run(list + Words{"--spread", "aba"})["t.c"].verdict, "fail");
  CHECK_EQ(manx_run(list + Words{"-t", "t.*"}).status, 0);
  for (int time = 0; time != 2; ++time) CHECK_EQ(manx_run(list + Words{"--failed"})["t.c"].verdict, "fail");

  write_file("-a", "");
  manx_run({image, "--list", write_file("other.tests", "t.w 8\nt.a\n"), "-t", "t.*"});
  const Words both = list + Words{"--list", "other.tests", "--failed-in-order"};
  CHECK(has(manx_run(both).output, "gave them different targets"));
  CHECK_EQ(manx_run(list).status, 0);
  CHECK_EQ(manx_run(list + Words{"--failed"}).status, 4);
}

TEST(failed, runs_under_the_options_of_the_failure, "@quick") {
  const Scratch scratch;
  const std::string image = make_image("image");
  const Words limits{"--limits", write_file("tight.toml", "[pc.'t.*']\ntime = { max = 4 }\n")};
  CHECK_EQ(manx_run(Words{image, "-t", "t.a"} + limits).status, 1);
  for (int time = 0; time != 2; ++time) CHECK_EQ(manx_run({image, "--failed"}).verdicts(), "fail");
  manx_run({image, "-t", "t.b", "--limits", write_file("other.toml", file_text("tight.toml"))});
  CHECK(has(call_manx({"run", image, "--failed"}).output, "--failed cannot restore the --limits"));
  write_file("wide.toml", "[pc.'t.*']\ntime = { max = 9 }\n");
  CHECK_EQ(manx_run({image, "--failed", "--limits", "wide.toml"}).verdicts(), "pass pass");

  CHECK_EQ(manx_run({image, "--no-skips"}).status, 3);
  CHECK_EQ(manx_run({image, "--failed"}).verdicts(), "not-run");
}

TEST(fail_fast, starts_no_test_after_a_failure, "@quick") {
  const Scratch scratch;
  const std::string image = make_image("image");
  fs::copy(image, "second");
  write_file("-b", "");
  const Report report = manx_run({image, "second", "--fail-fast", "-j1", "-t", "t.[abc]"});
  CHECK_EQ(report.verdicts(), "pass fail not-run not-run not-run not-run");
  CHECK_EQ(report.status, 1);
  CHECK_FALSE(fs::exists("c"));
  fs::remove("-b");
  CHECK_EQ(manx_run({image, "--failed"}).names(), "t.a t.b t.c");
}
