#include "format/call_sites.hpp"

#include "format/check_text.hpp"
#include "tests/support/small_image.hpp"

namespace {

constexpr const char* sites_source = R"(#include <manx/test.h>
#ifndef __cplusplus
void manx_main(void) {}
#else
extern "C" void manx_main() {}
#endif
__asm__(MANX_RECORD(MANX_RECORD_IMAGE, "manx_main", MANX_EXPAND_QUOTE(MANX_WIRE_VERSION), "", MANX_NO_TEXT, MANX_NO_TEXT));
typedef enum { IDLE, RUNNING } State;
enum { SIZE = 1, OTHER = 0 };
struct Motor { State state; int speed; } motor, *current;
State states[2];
State state_of(int number) { return states[number]; }
TEST(a, b) {
  CHECK_EQ(motor.speed,
           SIZE);  // a comment
  CHECK_EQ(motor.speed, RUNNING); CHECK_NE(current->state, 1);
  CHECK_EQ(state_of(motor.speed + 1), states[1]);
  CHECK_EQ(motor.state + 1, motor.speed);
}
)";

// For each check: its line, its text, and how the value 1 is shown.
tests::Words describe_sites(const std::string& path) {
  const manx::Image image(path);
  manx::DebugInfo debug_info(image.elf());
  manx::CallSites sites(image, debug_info);
  tests::Words found;
  for (const manx::Site& record : manx::read_sites(image.elf().section(MANX_SECTION_SITES), 8)) {
    const manx::CallSite site = sites.find(record.address, found.size() == 2 ? "_NE" : "_EQ", nullptr);
    const manx::Value one{MANX_KIND_SIGNED, "\1"};
    const manx::FailureData failure = manx::describe_values({.check = MANX_IS_EQ, .values = {one, one}},
                                                            sites.enumerators_at(site, record.address));
    found.push_back(std::to_string(site.line) + ' ' + site.call + ' ' + failure.actual.value_or(""));
  }
  return found;
}

}  // namespace

TEST_WITH(call_sites, have_their_line_text_and_enum, (const char*, compiler), (const char*, file)) {
  const tests::Scratch scratch;
  const tests::Words found = describe_sites(tests::compile_small_image({compiler}, sites_source, file));
  REQUIRE_EQ(found.size(), 5);
  CHECK_EQ(found[0], "14 CHECK_EQ(motor.speed, SIZE) 1 (0x01)");
  CHECK_EQ(found[1], "16 CHECK_EQ(motor.speed, RUNNING) RUNNING (1)");
  CHECK_EQ(found[2], "16 CHECK_NE(current->state, 1) RUNNING (1)");
  CHECK_EQ(found[3], "17 CHECK_EQ(state_of(motor.speed + 1), states[1]) RUNNING (1)");
  CHECK_EQ(found[4], "18 CHECK_EQ(motor.state + 1, motor.speed) 1 (0x01)");
}
CASE(call_sites, have_their_line_text_and_enum, "gcc", "small.c");
CASE(call_sites, have_their_line_text_and_enum, "clang", "small.c");
CASE(call_sites, have_their_line_text_and_enum, "g++", "small.cpp");

TEST(call_sites, tell_enumerators_of_one_name_apart_by_their_enum) {
  const tests::Scratch scratch;
  const std::string source = std::string(sites_source) + R"(
namespace hw { enum class Mode { Off, On } mode; enum class Fan { On, Off } fan; }
TEST(a, c) {
  CHECK_EQ(hw::Mode(motor.speed), hw::Mode::Off);
  CHECK_EQ(hw::Fan(motor.speed), hw::Fan::Off);
})";
  const tests::Words found = describe_sites(tests::compile_small_image({"g++"}, source, "small.cpp"));
  REQUIRE_EQ(found.size(), 7);
  CHECK(found[5].ends_with(" On (1)"));
  CHECK(found[6].ends_with(" Off (1)"));
}

TEST(call_sites, keep_their_line_but_show_no_text_once_the_source_has_gone) {
  const tests::Scratch scratch;
  const std::string image = tests::compile_small_image({"gcc"}, sites_source);
  std::filesystem::remove("small.c");
  CHECK_EQ(describe_sites(image).at(3), "17  1 (0x01)");
}
