#include "format/source_file.hpp"

#include "tests/support/command.hpp"

using manx::SourceFile;

TEST(source_file, finds_calls_only_in_code) {
  const SourceFile file(
      "// CHECK(comment)\r\n"
      "f(\"CHECK(text)\", '\"', 1'000, R\"x(\")x\"); MY_CHECK(a); MANX_CHECK_EQ(a /* ) */,\r\n"
      "    \")  \");\r\n");
  CHECK(file.calls_at(1).empty());
  REQUIRE_EQ(file.calls_at(3).size(), 1);
  CHECK_EQ(file.calls_at(3)[0].first_line, 2);
  CHECK_EQ(file.text_of(file.calls_at(2)[0]), "MANX_CHECK_EQ(a , \")  \")");
  CHECK(file.calls_at(99).empty());
}

TEST(source_file, shows_a_macro_that_is_built_on_a_check_as_its_call) {
  const SourceFile file("TEST(a, b) { CHECK_CALL_ORDER(f,\n g); }\nexpect_idle(1);\n");
  CHECK_EQ(file.text_of_line(1), "CHECK_CALL_ORDER(f, g)");
  CHECK_EQ(file.text_of_line(3), "expect_idle(1);");
}
