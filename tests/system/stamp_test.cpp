// Reports quote a source only if it is the one that was compiled, and name it where it really is.
#include <chrono>
#include <filesystem>
#include <string>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

namespace fs = std::filesystem;

const std::string header_text = "static void helper(void) { CHECK_EQ(3, 4); }\n";

std::string source_text(const std::string& operands) {
  return "#include <manx/test.h>\n#include \"../include/helper.h\"\nTEST(a, b) { CHECK_EQ(" + operands +
         "); helper(); }\n";
}

// As CMake does it: in a folder apart, with the source's full path.
struct Project {
  explicit Project(const std::string& flag = "-g") {
    write_file("include/helper.h", header_text);
    write_file(source, source_text("1, 2"));
    fs::create_directory("build");
    const size_t at = flag.find('@');
    must_run({"env", "-C", "build", "gcc", "-g", "-I", installed_prefix() / "include", "-c", source,
              at == manx::npos ? flag : std::string(flag).replace(at, 1, fs::current_path())});
  }

  void link() const { must_run(Words{"gcc", "-o", "build/image", "build/a.o"} + objects); }
  void stamp() const { must_run({runner_program(), "stamp", "build/image", source, "build/a.o"}); }

  void edit_keeping_the_date() const {
    const auto date = fs::last_write_time(source);
    write_file(source, source_text("7, 8"));
    fs::last_write_time(source, date);
  }

  const Words objects = target_objects();
  const Scratch scratch;
  const Path source = fs::absolute("test/a.c");
};

std::string first_failure() { return manx_run({"build/image"})["a.b"].failures.at(0).text; }

}  // namespace

TEST(stamp, goes_by_the_text_and_not_by_dates, "@quick") {
  const Project project;
  project.link();
  project.stamp();
  fs::last_write_time(project.source, fs::last_write_time("build/image") + std::chrono::hours(1));
  const Outcome same = call_manx({"run", "build/image", "--json", "r.jsonl", "--html", "r.html"});
  CHECK(has(same.output, "CHECK_EQ(1, 2)"));
  CHECK(has(file_text("r.html"), "TEST(a, b)"));

  project.edit_keeping_the_date();
  fs::copy("build/image", "copy");
  const Outcome edited = call_manx({"run", "./copy"});
  CHECK(has(edited.output, "a.c:3: error: a.b: CHECK_EQ failed"));
  CHECK(has(edited.output, "CHECK_EQ(3, 4)"));
  call_manx({"report", "r.jsonl", "--html", "r.html"});
  CHECK_FALSE(manx::contains(file_text("r.html"), "TEST(a, b)"));
}

TEST(stamp, does_not_vouch_for_a_source_that_is_newer_than_its_object) {
  const Project project;
  project.link();
  project.edit_keeping_the_date();
  // Without a stamp too.
  CHECK(has(first_failure(), "CHECK_EQ failed"));
  project.link();
  project.stamp();
  CHECK(has(first_failure(), "CHECK_EQ failed"));
}

TEST_WITH(stamp, undoes_a_prefix_map, (const char*, flag)) {
  const Project project(flag);
  // A file that the mapped name could be taken for.
  write_file("build/test/a.c", source_text("7, 8"));
  project.link();
  project.stamp();
  const Report report = manx_run({"build/image"});
  const TestResult& result = report["a.b"];
  CHECK_EQ(result.file, project.source.string());
  CHECK_EQ(result.failures.at(0).file, project.source.string());
  CHECK(has(result.failures.at(0).text, "CHECK_EQ(1, 2)"));
  CHECK_EQ(result.failures.at(1).file, fs::absolute("include/helper.h").string());
  CHECK(has(result.failures.at(1).text, "CHECK_EQ(3, 4)"));
}
CASE(stamp, undoes_a_prefix_map, "-ffile-prefix-map=@=/src");
CASE(stamp, undoes_a_prefix_map, "-ffile-prefix-map=@=.");
CASE(stamp, undoes_a_prefix_map, "-ffile-prefix-map=@/=");
CASE(stamp, undoes_a_prefix_map, "-fmacro-prefix-map=@/=");
CASE(stamp, undoes_a_prefix_map, "-fmacro-prefix-map=@/test=/src");

TEST(stamp, is_in_the_images_that_cmake_builds, "@quick") {
  const std::string source = source_folder() / "tests/fixtures/stray.c";
  const std::string image = fixture("stray");
  CHECK(has(must_run({"readelf", "--string-dump=.debug_manx_sources", image}), source));
}
