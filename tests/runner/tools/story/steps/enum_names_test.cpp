#include "tools/story/steps/enum_names.hpp"

#include <manx/test.h>

namespace manx::story {
namespace {

TEST(story_enum_names, leave_out_only_the_prefix_that_the_values_share) {
  const EnumNames modes({{"MODE_LOW_POWER", "0"}, {"MODE_NOT_ON", "1"}, {"NUM_MODES", "2"}});
  CHECK_EQ(modes.enumerator_for("low power"), "MODE_LOW_POWER");
  CHECK_EQ(modes.enumerator_for("Mode not-on"), "MODE_NOT_ON");
  CHECK_EQ(modes.enumerator_for("on"), "on");
  CHECK_EQ(EnumNames({{"kWarmWhite", "0"}, {"kRed", "1"}}).enumerator_for("warm white"), "kWarmWhite");
}

TEST(story_enum_names, choose_nothing_between_two_values) {
  CHECK_EQ(EnumNames({{"PIN_1_2", "0"}, {"PIN_12", "1"}}).enumerator_for("pin 12"), "pin 12");
}

}  // namespace
}  // namespace manx::story
