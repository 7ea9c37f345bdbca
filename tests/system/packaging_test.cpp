// Each way to bring Manx into a project: a package, FetchContent and add_subdirectory.
#include <fmt/format.h>

#include "tests/support/builds.hpp"
#include "tests/support/ctest.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

// Into the working folder. Returns the one whose name has this `start`.
Path make_package(const std::string& generator, const std::string& start) {
  must_run({"cpack", "--config", work_folder() / "../../CPackConfig.cmake", "-G", generator, "-B",
            fs::current_path() / "packages"});
  for (const auto& entry : fs::directory_iterator("packages")) {
    if (entry.path().filename().string().starts_with(start)) return entry.path();
  }
  FAIL("cpack made no package");
}

// A repository of the tree as it is now, which need not be committed.
std::string git_url() {
  fs::create_directory("manx");
  for (const char* part : {"CMakeLists.txt", "cmake", "include", "src"})
    fs::copy(source_folder() / part, Path("manx") / part, fs::copy_options::recursive);
  const Words git{"git", "-C", "manx", "-c", "user.name=Manx", "-c", "user.email=manx@example.com"};
  must_run(git + Words{"init", "-q", "-b", "main"});
  must_run(git + Words{"add", "."});
  must_run(git + Words{"commit", "-q", "--no-gpg-sign", "-m", "All"});
  return "file://" + fs::absolute("manx").string();
}

std::string path_with(const Path& folder) {
  return fmt::format("PATH={}:{}", folder.string(), getenv("PATH"));
}

Words cross_options(const std::string& board) {
  return {"--toolchain", source_folder() / "cmake/toolchains/arm-none-eabi.cmake", "-DMANX_BOARD=" + board};
}

// Returns what configuring printed.
std::string check_inside(const Words& environment, const Path& folder, const Words& options) {
  std::string said = must_run(
      environment + Words{"cmake", "-S", source_folder() / "tests/fixtures/inside", "-B", folder} + options);
  must_run(environment + Words{"cmake", "--build", folder, "-j2"});
  const std::map<std::string, std::string> wanted{{"inside.fails", "Failed"}, {"inside.passes", "Passed"}};
  CHECK(ctest_results(folder) == wanted);
  return said;
}

}  // namespace

TEST(packaging, the_deb_builds_and_runs_the_makefile_example) {
  const Scratch scratch;
  const Path deb = make_package("DEB", "manx_");
  const std::string depends = must_run({"dpkg-deb", "--field", deb, "Depends"});
  CHECK(has(depends, "libc6 (>="));
  // The static libraries of elfutils 0.192, in Debian 13, do not link. There those two are loaded too.
  const bool has_all = must_run({"pkg-config", "--modversion", "libdw"}) != "0.192\n";
  CHECK_EQ(manx::split(depends, ",").size(), has_all ? 1 : 3);
  const Path tools = deb.parent_path() / ("manx-tools" + deb.filename().string().substr(4));
  CHECK(has(must_run({"dpkg-deb", "--field", tools, "Depends"}), "manx (= "));
  CHECK(has(must_run({"dpkg-deb", "--contents", tools}), "usr/bin/manx-model"));
  must_run({"dpkg-deb", "--extract", deb, "root"});
  const Path prefix = fs::absolute("root/usr");
  CHECK(fs::exists(prefix / "share/man/man1/manx.1"));
  CHECK(fs::exists(prefix / "share/bash-completion/completions/manx"));

  const std::string said = must_run({"env", path_with(prefix / "bin"), "make", "-j2", "-C",
                                     prefix / "share/doc/manx/examples/makefile", "test"});
  CHECK(has(said, "build/pc/tests on pc: 3 passed, 0 failed"));
  CHECK(has(said, "build/m3/tests.elf on qemu-m3: 8 passed, 0 failed"));
  CHECK_FALSE(manx::contains(said, "warning"));
  CHECK_FALSE(manx::contains(said, source_folder().string() + '/'));
}

TEST(packaging, the_archive_works_wherever_it_is_unpacked) {
  const Scratch scratch;
  const Path prefix = fs::absolute("my tools");
  fs::create_directory(prefix);
  must_run({"tar", "-xf", make_package("TGZ", "manx-0"), "--strip-components=1", "-C", prefix});
  must_run({prefix / "bin/manx", "init", "my project"});
  must_run({"cmake", "-GUnix Makefiles", "-S", "my project", "-B", "my build", "-DMANX_BOARD=qemu-m0",
            "--toolchain", prefix / "share/manx/toolchains/arm-none-eabi.cmake"});
  must_run({"cmake", "--build", "my build", "-j2"});
  CHECK_EQ(ctest_results("my build")["first.adds"], "Passed");
  CHECK(has(must_run({"ctest", "--test-dir", "my build", "-N", "-V"}), "tools/bin/manx"));
}

TEST_WITH(packaging, inside_a_project, (const char*, from), (const char*, generator), (const char*, with),
          "@flags") {
  const Scratch scratch;
  const std::string source = std::string_view(from) == "FROM_GIT" ? git_url() : source_folder().string();
  const Words compiler = std::string_view(with).starts_with("qemu-")
                             ? cross_options(with)
                             : Words{fmt::format("-DCMAKE_C_COMPILER={}", with)};
  const std::string said =
      check_inside({"env", path_with(installed_prefix() / "bin")}, "build",
                   compiler + Words{"-G", generator, fmt::format("-D{}={}", from, source)});
  CHECK(has(said, "Manx's runner: " + (installed_prefix() / "bin/manx").string()));
}
CASE(packaging, inside_a_project, "FROM_GIT", "Ninja", "clang");
CASE(packaging, inside_a_project, "FROM_GIT", "Unix Makefiles", "qemu-m3");
CASE(packaging, inside_a_project, "FROM_FOLDER", "Unix Makefiles", "gcc");
CASE(packaging, inside_a_project, "FROM_FOLDER", "Ninja Multi-Config", "qemu-arm7");

TEST(packaging, a_tool_whose_libraries_are_missing_is_left_out) {
  const Scratch scratch;
  std::string hidden = "-DCMAKE_IGNORE_PATH=/usr/include/eigen3";
  for (const auto& entry : fs::directory_iterator("/usr/lib")) {
    if (entry.path().filename().string().starts_with("llvm-"))
      hidden += ';' + (entry.path() / "include").string();
  }
  const std::string said = must_run({"cmake", "-GNinja", "-S", source_folder(), "-B", "build", hidden});
  CHECK(has(said, "Leaving out the tool 'model', for lack of Eigen/SparseLU"));
  CHECK(has(said, "Leaving out the tool 'fake', for lack of manx_clang"));
  const std::string targets = must_run({"ninja", "-C", "build", "-t", "targets", "all"});
  CHECK(manx::contains(targets, "\nmanx-story:"));
  CHECK_FALSE(manx::contains(targets, "\nmanx-paths:"));
}

TEST(packaging, a_cross_build_makes_its_own_runner) {
  const Scratch scratch;
  fs::permissions(write_file("old/manx", "#!/bin/sh\necho manx 0.0.1\n"), fs::perms::owner_all);
  // The runner's units were compiled from the same sources for these tests. So the host's compiler only
  // checks that it can read each one, and hands out that object.
  const Path quick = fs::absolute("compiler");
  constexpr const char* compiler = R"(#!/bin/sh
for word; do [ "$previous" = -o ] && object=$word; previous=$word; done
case $object in runner/*.o) [ -f "{0}/$object" ] && g++ "$@" -E && exec cp "{0}/$object" "$object" ;; esac
exec g++ "$@"
)";
  fs::permissions(write_file(quick / "c++", fmt::format(compiler, (work_folder() / "../..").string())),
                  fs::perms::owner_all);
  // CMake looks for the C++ compiler beside the C compiler.
  fs::permissions(write_file(quick / "cc", "#!/bin/sh\nexec gcc \"$@\"\n"), fs::perms::owner_all);
  const Path folder = fs::absolute("build");
  const std::string said = check_inside(
      {"env", path_with(fs::absolute("old").string() + ':' + quick.string()), "CC=arm-none-eabi-gcc",
       "CXX=arm-none-eabi-g++"},
      folder, cross_options("qemu-m3") + Words{"-GNinja", "-DFROM_FOLDER=" + source_folder().string()});
  CHECK(has(said, "Manx's runner: " + folder.string()));
}

TEST_WITH(packaging, tests_in_static_libraries_are_kept, (const char*, board), (const char*, flags)) {
  const Report report = manx_run({build_image("tests/fixtures/archives", "image", {board, flags})});
  CHECK_EQ(report.names(), "archived.had_its_setup archived.fails direct.has_its_fake");
  CHECK_EQ(report.verdicts(), "pass fail pass");
}
CASE(packaging, tests_in_static_libraries_are_kept, "pc", "-O0");
CASE(packaging, tests_in_static_libraries_are_kept, "qemu-m3", "-Os -flto");
