#include "image/image.hpp"

#include "tests/support/errors.hpp"
#include "tests/support/small_image.hpp"

namespace {

// The records that the target library would add.
std::string image_with(const std::string& tests, const std::string& processor = "cortex_m") {
  return tests::compile_small_image({"arm-none-eabi-gcc", "-mcpu=cortex-m3"}, R"(#include <manx/test.h>
void manx_main(void) {}
__asm__(MANX_RECORD(MANX_RECORD_IMAGE, "manx_main", MANX_EXPAND_QUOTE(MANX_WIRE_VERSION), "", MANX_NO_TEXT, "\"rig\""));
__asm__(MANX_RECORD(MANX_RECORD_PROCESSOR, "0", "0", ")" + processor + R"(", MANX_NO_TEXT, MANX_NO_TEXT));
)" + tests);
}

std::string refusal_of(const std::string& path) {
  return tests::error_of([&] { manx::Image image(path); });
}

}  // namespace

TEST(image, has_its_tests_with_their_options_fixtures_and_parameters) {
  const tests::Scratch scratch;
  const manx::Image image(image_with(R"(SETUP(led) {}
TEST(led, off, "timeout=2s @slow") {}
TEST_WITH(led, dims, (int, level), (const char*, name)) {}
CASE(led, dims, 3, "red");
)"));
  CHECK_EQ(image.board(), "rig");
  CHECK_EQ(image.processor().name, "cortex_m");
  REQUIRE_EQ(image.tests().size(), 3);
  const manx::Test& off = image.tests()[0];
  CHECK_EQ(off.name, "led.off");
  CHECK_EQ(off.file, (scratch.path() / "small.c").string());
  CHECK_EQ(off.line, 6);
  CHECK(off.options->timeout == std::chrono::seconds(2));
  CHECK_NE(off.suite->setup, 0);
  CHECK_EQ(off.suite->teardown, 0);
  CHECK(image.function_of(off) == image.elf().address_of(off.framework->function_of(off)));
  const manx::Test* row = image.find(R"(led.dims(3, "red"))");
  REQUIRE(row != nullptr);
  REQUIRE_EQ(row->parameters->size(), 2);
  CHECK_EQ(row->parameters->back().name, "name");
  CHECK_EQ(row->parameters->back().kind, MANX_KIND_STRING);
}

TEST(image, takes_the_tests_of_a_dispatcher_from_a_listing) {
  const tests::Scratch scratch;
  const std::string path = image_with(R"(#include <manx/detail/unity_program.h>
MANX_UNITY_TABLE
MANX_UNITY_OWN_MAIN("manx_suite_0dot_main")
)");
  CHECK(manx::Image(path).tests().empty());
  manx::Image image(path);
  image.add_listed_tests(std::vector<manx::ListedTest>{{"a.first", "a.c", 3}, {"b.second", "b.c", 4}});
  REQUIRE_EQ(image.tests().size(), 2);
  CHECK_EQ(image.tests()[1].listed_place, 2);
  CHECK_EQ(image.tests()[1].suite->name, "b");
  CHECK_EQ(image.tests()[1].entry, image.dispatcher()->entry);
  CHECK(image.tests()[1].framework->stops_at_first_outcome());
}

TEST(image, for_an_unknown_processor_is_refused_by_name) {
  const tests::Scratch scratch;
  std::string bytes = tests::file_text(image_with("TEST(a, b) {}", "cortex_r"));
  CHECK(
      tests::has(refusal_of("small.elf"), "the image is for cortex_r, a processor that Manx does not know"));
  bytes[offsetof(Elf32_Ehdr, e_machine)] = EM_XTENSA;
  CHECK(tests::has(refusal_of(tests::write_file("other.elf", bytes)),
                   "the image is for Xtensa, a processor that"));
}

TEST(image, with_a_record_of_no_known_kind_is_refused) {
  const tests::Scratch scratch;
  CHECK(tests::has(
      refusal_of(image_with(R"(__asm__(MANX_RECORD("?", "0", "0", "", MANX_NO_TEXT, MANX_NO_TEXT));)")),
      "damaged"));
}
