// The LED example gives equal verdicts on every emulated board.
#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

TEST(examples, led_passes_everywhere) {
  const Path folder = source_folder() / "examples/led/test";
  Words words{"--list", folder / "led.tests", "--table",
              "led.follows_light=" + (folder / "light.csv").string()};
  for (const char* board : {"pc", "qemu-arm7", "qemu-m0", "qemu-m3", "qemu-m4f"}) {
    words.push_back(build_image("examples/led", "led_tests",
                                {board, "-Os -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror"}));
  }
  const Report report = manx_run(words);
  CHECK_EQ(report.status, 0);
  CHECK_EQ(report.counts.at("pass"), 5 * 16);
}
