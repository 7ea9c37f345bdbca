// Fakes, the clock, register fakes and typed tests, in C and C++, on the PC and on ARM.
#include <fmt/format.h>

#include "tests/support/builds.hpp"
#include "tests/support/expectations.hpp"

using namespace tests;

namespace {

std::string image(const char* name, const Build& build = {}) {
  return build_image("tests/fakes_fixtures", name, build);
}

void check_both_languages(const Build& build) {
  for (const char* name : {"in_c", "in_cpp"}) check_fixture(image(name, build));
}

}  // namespace

TEST(fakes, on_the_pc, "@quick") { check_both_languages({}); }
TEST(fakes, with_clang_optimising, "@flags") { check_both_languages({"pc", "-O2", "clang"}); }
TEST(fakes, on_cortex_m0) { check_both_languages({"qemu-m0", "-Os"}); }
TEST(fakes, on_arm7, "@flags") { check_both_languages({"qemu-arm7", "-O0 -mthumb"}); }

TEST(fakes, do_not_depend_on_the_order_of_tests) {
  const Report plain = manx_run({image("in_c")});
  CHECK(manx_run({image("in_c"), "--shuffle", "--seed", "7"}).counts == plain.counts);
}

TEST(typed_tests, are_named_and_selected_by_type, "@quick") {
  const Scratch scratch;
  CHECK_EQ(manx_run({image("in_cpp"), "-t", "@quick"}).names(),
           "typed.pass_after_setup<unsigned_char> typed.pass_after_setup<int32_t> "
           "typed.pass_after_setup<Block<Block<char,2>,(4>3)>> typed.pass_after_setup<Wide>");
  const std::string list = write_file("a.tests", "typed.pass_after_setup<Wide>\n*<int32_t>\n");
  CHECK_EQ(manx_run({image("in_cpp"), "--list", list}).verdicts(), "pass pass fail");
}

TEST(typed_tests, are_selected_for_all_their_types, "@quick") {
  const Scratch scratch;
  const std::string all =
      "shape.pass_has_a_size<char*> shape.pass_has_a_size<char**> shape.pass_has_a_size<char[2]>";
  CHECK_EQ(manx_run({image("in_cpp"), "-t", "shape.pass_has_a_size"}).names(), all);
  CHECK_EQ(manx_run({image("in_cpp"), "-t", "*.pass_has_a_size"}).names(), all);
  CHECK_EQ(manx_run({image("in_cpp"), "--list", write_file("a.tests", "shape.pass_has_a_size\n")}).names(),
           all);
  write_file("limits.toml",
             "[pc.'shape.pass_has_a_size']\nsize = { max = 1 }\n[pc.'shape.pass_has_a_size<char[2]>']\nsize "
             "= { max = 2 }\n");
  CHECK_EQ(manx_run({image("in_cpp"), "-t", "shape.*", "--limits", "limits.toml"}).verdicts(),
           "fail fail pass");
}

TEST_WITH(typed_tests, have_names_that_are_no_globs, (const char*, type)) {
  const Scratch scratch;
  const std::string name = fmt::format("shape.pass_has_a_size<{}>", type);
  CHECK_EQ(manx_run({image("in_cpp"), "-t", name}).names(), name);
  CHECK_EQ(manx_run({image("in_cpp"), "--list", write_file("a.tests", name)}).names(), name);
  CHECK_EQ(manx_run({image("in_cpp"), "--list", write_file("a.tests", "shape.*\n!" + name)}).verdicts(),
           "pass pass");
}
CASE(typed_tests, have_names_that_are_no_globs, "char*");
CASE(typed_tests, have_names_that_are_no_globs, "char[2]");
