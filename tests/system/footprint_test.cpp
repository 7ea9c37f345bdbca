// The goals for flash, RAM and the wire, on the benchmark's own images, so that no feature can creep.
#include "tests/bench/footprint.hpp"

#include "tests/support/command.hpp"

using namespace bench;

namespace {

void check_goals(bool is_full_run) {
  for (const FlashGoal& goal : flash_goals) {
    if (goal.is_for_full_run != is_full_run) continue;
    NOTE("%s, with %d tests", goal.board, static_cast<int>(goal.tests));
    const Path image = build(goal.workload());
    const Footprint footprint = footprint_of(image);
    CHECK_LE(footprint.flash_bytes, goal.max_bytes());
    CHECK_GT(footprint.flash_bytes, goal.floor_bytes);
    CHECK_LE(footprint.ram_bytes, max_ram_bytes);
    CHECK_FALSE(footprint.has_heap);
    // This also proves that the image runs all its tests.
    const double wire_bytes = wire_bytes_of_test(image, goal.tests);
    if (goal.tests > 1) CHECK_LE(wire_bytes, max_wire_bytes);
  }
}

}  // namespace

TEST(footprint, stays_within_its_goals) { check_goals(false); }
TEST(footprint, stays_within_its_goals_on_other_cores, "@flags") { check_goals(true); }

TEST(footprint, has_no_text_of_tests_or_checks_in_flash) {
  const Path image = build(flash_goals[0].workload());
  const Path binary = image.parent_path() / "flash.bin";
  tests::must_run({"arm-none-eabi-objcopy", "-O", "binary", image, binary});
  const std::string flash = file_text(binary);
  // A string that the tests compare must be there.
  CHECK(manx::contains(flash, "green"));
  for (const char* text : {"tests_0", "module0", "handles_case", "low_bits", "expected_packet", "CHECK"}) {
    if (manx::contains(flash, text)) CHECK_STR(text, "nothing");
  }
}
