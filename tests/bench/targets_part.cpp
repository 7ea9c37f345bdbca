// targets_part.cpp: what keeping an emulator gains under CTest, and what several targets gain with
// --parallel.
#include <string>

#include "part.hpp"
#include "projects.hpp"

namespace bench {
namespace {

Job ctest_passes(size_t tests, const std::string& board) {
  return {{"ctest", "--test-dir", build({&manx_c, tests, 1, board}).parent_path()}, {{" Passed ", tests}}};
}

void compare_under_ctest(Scoreboard& scores) {
  race(scores, {"ctest on 100 tests under QEMU", "the PC", {}, 2.5}, ctest_passes(100, "qemu-m3"),
       ctest_passes(100, "pc"), 5);
}

void compare_spread(Scoreboard& scores) {
  for (const std::string board : {"pc", "qemu-m3"}) {
    const Path image = build_manx_source(own_file("slow_tests.c"), board);
    race(scores, {"16 slow tests with --parallel, " + board, "one target", {}, 0.6},
         manx_passes(16, {image, "--parallel", "-j2"}), manx_passes(16, {image}), 5);
  }
}

const Part ctest_qemu_part("ctest-qemu", compare_under_ctest);
const Part parallel_part("parallel", compare_spread);

}  // namespace
}  // namespace bench
