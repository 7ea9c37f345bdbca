#include "projects.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <thread>

namespace bench {
namespace {

Path bench_folder() { return WORK_DIR; }

Path build_project(const Path& folder, const Words& sources, std::string_view cmake,
                   const std::string& board) {
  write_if_changed(folder / "CMakeLists.txt",
                   fmt::format("cmake_minimum_required(VERSION 3.21)\nproject(bench C CXX)\n"
                               "set(bare \"{}\")\nset(sources \"{}\")\n{}\n",
                               own_file("bare").string(), fmt::join(sources, ";"), cmake));
  const Path output = folder / "build";
  if (!exists(output / "build.ninja")) {
    const Path prefix = installed_prefix();
    Words words{"cmake", "-GNinja", "-S", folder, "-B", output, "-DCMAKE_BUILD_TYPE=MinSizeRel"};
    if (board == "pc") {
      words.push_back("-DCMAKE_PREFIX_PATH=" + prefix.string());
    } else {
      words.insert(words.end(),
                   {"--toolchain", prefix / "share/manx/toolchains/auto.cmake", "-DMANX_BOARD=" + board});
    }
    output_of(words);
  }
  output_of({"ninja", "-C", output, "-j", std::to_string(std::thread::hardware_concurrency())});
  return output / (board == "pc" ? "tests" : "tests.elf");
}

}  // namespace

Path installed_prefix() { return PREFIX; }
Path runner() { return installed_prefix() / "bin/manx"; }
Path own_file(const std::string& name) { return Path(SOURCE_DIR) / name; }

Path folder_of(const Workload& workload) {
  return bench_folder() / fmt::format("{}-{}x{}-{}{}", workload.dialect->name, workload.tests,
                                      workload.checks, Path(workload.board).filename().string(),
                                      workload.can_fail ? "-can-fail" : "");
}

Path build(const Workload& workload) {
  const Path folder = folder_of(workload);
  return build_project(folder, write_sources(workload, folder), workload.dialect->cmake, workload.board);
}

Path build_manx_source(const Path& source, const std::string& board, const std::string& options) {
  return build_project(
      bench_folder() / (source.stem().string() + '-' + Path(board).filename().string()), {source},
      "find_package(Manx REQUIRED)\nmanx_add_tests(tests SOURCES ${sources} " + options + ")", board);
}

Path scratch_file(const std::string& name) {
  create_directories(bench_folder() / "scratch");
  return bench_folder() / "scratch" / name;
}

Job manx_passes(size_t tests, Words words) {
  words.insert(words.begin(), {runner(), "run"});
  return {words, {{fmt::format("{} passed, 0 failed", tests)}}};
}

}  // namespace bench
