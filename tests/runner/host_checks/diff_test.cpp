#include "host_checks/diff.hpp"

#include <manx/test.h>

#include "tests/support/command.hpp"

using manx::show_difference;

TEST(diff, shows_each_change_with_its_line) {
  std::string expected;
  for (int line = 1; line <= 3000; ++line) expected += std::to_string(line) + '\n';
  std::string actual = expected;
  actual.replace(actual.find("2500"), 5, "").replace(actual.find("2000"), 4, "x ");
  const std::string shown = show_difference(expected, actual);
  CHECK(shown.starts_with(
      "\n    @@ line 1997\n     1997\n     1998\n     1999\n    -2000\n    +x (line end)\n"));
  CHECK(tests::has(shown, "\n     2499\n    -2500\n     2501\n"));
  CHECK_FALSE(manx::contains(shown, "299"));
}

TEST(diff, names_what_an_editor_did) {
  CHECK(tests::has(show_difference("a\r\nb\r\n", "a\nb\n"), "only the line ends differ"));
  CHECK(tests::has(show_difference("\xef\xbb\xbfx", "x"), "byte-order mark"));
  CHECK(tests::has(show_difference("a\n", "a"), "+a (no line end)"));
}

TEST(diff, finds_the_place_in_a_long_line) {
  const std::string start(5000, 'a');
  CHECK(tests::has(show_difference(start + "b\n", start + "c\n"), "aaac"));
}

TEST(diff, shows_bytes_and_stays_short) {
  CHECK_EQ(show_difference("\x1b[2J", "\x1b"), "\n    -000000  1b 5b 32 4a\n    +000000  1b");
  CHECK_LT(show_difference(std::string(100'000, '\1'), "").size(), 3000);
  CHECK_LT(show_difference(std::string(100'000, '\n'), "x").size(), 3000);
}
