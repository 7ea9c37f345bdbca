#include "tools/mutate/source/marks.hpp"

#include <manx/test.h>

#include "tests/support/command.hpp"
#include "tests/support/errors.hpp"

TEST_WITH(marks, are_read, (const char*, comment), (const char*, said)) {
  const auto mark = manx::mutate::parse_mark(comment, {});
  CHECK_EQ(mark ? mark->change + '|' + mark->reason : "none", said);
}
CASE(marks, are_read, "// manx: equivalent `a <= b` because so\r", "a<=b|so");
CASE(marks, are_read, "/** Manx:Equivalent `1`  Because it is */", "1|it is");
CASE(marks, are_read, "// manx: infeasible `a` false because so", "none");
CASE(marks, are_read, "/**/", "none");

TEST_WITH(marks, need_a_change_and_a_reason, (const char*, comment)) {
  CHECK(tests::has(tests::error_of([&] { manx::mutate::parse_mark(comment, {"a.c", 3}); }),
                   "a.c:3: error: the mark must give"));
}
CASE(marks, need_a_change_and_a_reason, "// manx: equivalent because so");
CASE(marks, need_a_change_and_a_reason, "// manx: equivalent `1`");
CASE(marks, need_a_change_and_a_reason, "/* manx: equivalent `1` because */");
