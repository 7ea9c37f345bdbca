#include "tools/instrument/edits.hpp"

#include <manx/test.h>

#include <stdexcept>

using manx::instrument::Edits;

TEST(edits, nest_in_whatever_order_they_are_given) {
  Edits edits;
  edits.wrap({4, 5}, "[", "]");
  edits.wrap({0, 1}, "<", ">");
  edits.wrap({0, 5}, "f(", ")");
  edits.wrap({0, 5}, "g(", ")");
  CHECK_EQ(edits.apply("a + b;"), "f(g(<a> + [b]));");
}

TEST(edits, put_an_insertion_between_neighbours) {
  Edits edits;
  edits.wrap({1, 2}, "[", "]");
  edits.insert(1, "!");
  edits.wrap({0, 1}, "<", ">");
  edits.insert(2, "$");
  CHECK_EQ(edits.apply("ab"), "<a>![b]$");
}

TEST(edits, keep_the_lines_of_what_is_replaced) {
  Edits edits;
  edits.wrap({0, 6}, "(", ")");
  edits.replace({1, 5}, "x");
  edits.wrap({3, 4}, "lost", "lost");
  CHECK_EQ(edits.apply("ab\nc\nd\ne"), "(ax\n\nd)\ne");
}

TEST(edits, may_not_cross_or_leave_the_text) {
  Edits edits;
  edits.wrap({0, 2}, "", "");
  CHECK_THROWS(static_cast<void>(edits.apply("a")), std::invalid_argument);
  edits.wrap({1, 3}, "", "");
  CHECK_THROWS(static_cast<void>(edits.apply("abc")), std::invalid_argument);
}
