// CHECK_GOLDEN compares with a file on the host, which only --update-golden writes.
#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

Report run_golden(const std::string& list, const Words& options = {}, const Build& build = {}) {
  return manx_run(
      Words{fixture("figures_c", build), "--golden", "golden", "--list", write_file("a.tests", list)} +
      options);
}

}  // namespace

TEST(golden, is_refused_outside_a_test) {
  const Scratch scratch;
  write_file("a.c",
             "#include <manx/test.h>\nTEST(a, b) {}\n"
             "__attribute__((constructor)) static void early(void) { CHECK_GOLDEN(\"a\", \"x\", 1); }\n");
  must_run(Words{"gcc", "-g", "-I", installed_prefix() / "include", "-o", "image", "a.c"} + target_objects());
  const Report report = manx_run({"image"});
  CHECK_NE(report.status, 0);
  CHECK(has(report.output, "a.c:3"));
}

TEST(golden, is_written_only_when_asked, "@quick") {
  const Scratch scratch;
  const std::string list = R"(golden.holds menu.txt "a\nb\n")";
  CHECK(has(run_golden(list).results.at(0).failures.at(0).text, "golden file golden/menu.txt is missing"));
  CHECK_FALSE(fs::exists("golden"));
  const Report update = run_golden(list, {"--update-golden"});
  CHECK_EQ(update.status, 0);
  CHECK(has(update.output, "wrote golden/menu.txt"));
  CHECK_EQ(run_golden(list).status, 0);

  const Report changed = run_golden(R"(golden.holds menu.txt "a\nc\n")");
  CHECK_EQ(changed.status, 1);
  CHECK(has(changed.output, "\n     a\n    -b\n    +c\n"));
  CHECK_EQ(file_text("golden/menu.txt"), "a\nb\n");
}

TEST(golden, is_the_same_from_a_target) {
  const Scratch scratch;
  CHECK_EQ(run_golden("golden.of_many_frames", {"--update-golden"}).status, 0);
  CHECK_EQ(fs::file_size("golden/large/data.bin"), 70000);
  CHECK_EQ(run_golden("golden.of_many_frames", {}, {"qemu-m3", "-Os"}).status, 0);
  fs::resize_file("golden/large/data.bin", 69999);
  CHECK_EQ(run_golden("golden.of_many_frames", {}, {"qemu-m3", "-Os"}).status, 1);
}

TEST(golden, stays_in_its_folder, "@quick") {
  const Scratch scratch;
  write_file("private/key", "secret");
  fs::create_directory("golden");
  fs::create_symlink("../private", "golden/link");
  fs::create_symlink("../private/new", "golden/dangling");
  std::string list;
  for (const std::string& name :
       Words{"../private/key", scratch.path() / "private/key", "a/../../private/key", "link/key", "dangling",
             ".git", "", std::string(200, 'a')})
    list += "golden.holds \"" + name + "\" hex:00\n";
  for (const Words& options : {Words{}, Words{"--update-golden"}}) {
    const Report report = run_golden(list, options);
    CHECK_EQ(report.counts.at("fail"), 8);
    for (const TestResult& result : report.results)
      CHECK(has(result.failures.at(0).text, "not a file in the golden folder"));
  }
  CHECK_EQ(file_text("private/key"), "secret");
  CHECK_FALSE(fs::exists("private/new"));
}

TEST(golden, takes_nothing_from_a_test_that_went_wrong, "@quick") {
  const Scratch scratch;
  const Report report =
      run_golden("golden.then_fails\ngolden.of_null\ngolden.holds one hex:01\ngolden.holds one hex:02",
                 {"--update-golden"});
  CHECK_EQ(report.verdicts(), "fail fail pass fail");
  CHECK_EQ(std::distance(fs::directory_iterator("golden"), {}), 1);
  CHECK_EQ(file_text("golden/one"), "\x01");
}
