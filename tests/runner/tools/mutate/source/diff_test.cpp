#include "tools/mutate/source/diff.hpp"

#include <fmt/format.h>
#include <manx/test.h>

#include "tests/support/command.hpp"
#include "tests/support/errors.hpp"

static std::string added_in(std::string_view diff) {
  std::string text;
  for (const auto& [file, lines] : manx::mutate::parse_diff(diff, "my.diff")) {
    for (const auto& [number, line] : lines) text += fmt::format("{}:{}:{} ", file, number, line);
  }
  return text;
}

TEST_WITH(diff, gives_the_new_lines, (const char*, diff), (const char*, lines)) {
  CHECK_EQ(added_in(diff), lines);
}
CASE(diff, gives_the_new_lines, "", "");
CASE(diff, gives_the_new_lines, "--- a/x\n+++ b/x\n@@ -4,3 +4,4 @@ f()\n a\n-b\n+c\n\n+d\n",
     "b/x:5:c b/x:7:d ");
CASE(diff, gives_the_new_lines, "\xef\xbb\xbf+++ x\t2027-01-01\r\n@@ -0,0 +1 @@\r\n+a\r\n\\ No newline\r\n",
     "x:1:a ");
CASE(diff, gives_the_new_lines, "+++ x\n@@ -1 +1,2 @@\n--- y\n+++ z\n+@@\n", "x:1:++ z x:2:@@ ");
CASE(diff, gives_the_new_lines, "+++ \"b/\\303\\251\"\n@@ -1 +1 @@\n-a\n+b", "b/\xc3\xa9:1:b ");
CASE(diff, gives_the_new_lines, "diff --git a/x b/y\nrename from x\nrename to y\n", "");

TEST_WITH(diff, is_refused, (const char*, diff), (const char*, error)) {
  CHECK(tests::has(tests::error_of([&] { added_in(diff); }), error));
}
CASE(diff, is_refused, "src/a.c\nsrc/b.c\n", "my.diff: error: this is not a unified diff");
CASE(diff, is_refused, "+++ x\n@@ -1,2 +1,2 @@\n a\n", "my.diff:3: error: the diff ends within a hunk");
CASE(diff, is_refused, "+++ x\n@@ -1,2 +1 @@\n+a\n+b\n", "my.diff:4: error: the hunk does not have");
CASE(diff, is_refused, "+++ x\n@@@ -1 -1 +1 @@@\n", "my.diff:2: error: this is not the header");
