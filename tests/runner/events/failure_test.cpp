#include "events/failure.hpp"

#include <manx/test.h>

TEST(failure, keeps_its_operands_beside_its_words) {
  const manx::Failure failure = manx::to_failure({"CHECK_EQ(a, b)", "1\x1b", "2", {{"step", "3"}}, "eq"});
  CHECK_EQ(failure.message, "CHECK_EQ(a, b)\n    actual    1\\x1b\n    expected  2\n    step      3");
  CHECK_EQ(failure.actual.value_or(""), "1\\x1b");
  CHECK_EQ(failure.expected.value_or(""), "2");
  CHECK_EQ(failure.check, "eq");
}
