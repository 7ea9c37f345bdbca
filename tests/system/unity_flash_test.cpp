// The flash that a Unity suite takes on the layer, against what it takes with Unity.
#include "tests/bench/footprint.hpp"
#include "tests/support/command.hpp"

using namespace bench;

TEST(unity_flash, is_at_most_half_of_what_unity_adds) {
  Dialect with_main = unity_layer;
  with_main.name = "unity-layer-main";
  with_main.declaration = "void test_{name}(void);";
  with_main.entry = "RUN_TEST(test_{name});";
  with_main.main =
      "#include \"unity.h\"\n{declarations}\nint main(void) {{\nUNITY_BEGIN();\n{entries}\nreturn "
      "UNITY_END();\n}}\n";
  const FlashGoal& goal = flash_goals[0];
  for (const Dialect* dialect : {&unity_layer, static_cast<const Dialect*>(&with_main)}) {
    const Path image = build({dialect, goal.tests, 10, goal.board});
    const size_t bytes = footprint_of(image).flash_bytes;
    NOTE("%s: %d bytes", dialect->name.data(), static_cast<int>(bytes));
    CHECK_LE(bytes, goal.max_bytes());
    measure(manx_passes(goal.tests, {image}));
  }
}
