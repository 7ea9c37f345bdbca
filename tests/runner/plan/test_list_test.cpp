#include "plan/test_list.hpp"

#include <random>

#include "tests/support/command.hpp"
#include "tests/support/errors.hpp"

using namespace manx;
using namespace tests;

TEST(test_list, reads_each_kind_of_entry) {
  const auto entries = parse_test_list(
      "# title\n\n a.b 1 text=\"x # y\" # why\n! a.*\nScenario \"two words\" @R1 @b-2.x\n\ta.c('c', \"d, "
      "e\")\nEND",
      "x.tests");
  REQUIRE_EQ(entries.size(), 3);
  CHECK_EQ(entries[0].line, 3);
  CHECK_EQ(entries[0].full_name(), "a.b(1, \"x # y\")");
  CHECK_EQ(entries[0].arguments.at(1).name, "text");
  CHECK_EQ(entries[1].kind, ListEntry::Kind::leave_out);
  CHECK_EQ(entries[1].name, "a.*");
  CHECK_EQ(entries[2].name, "two words");
  CHECK(entries[2].tags == std::vector<std::string_view>({"@R1", "@b-2.x"}));
  CHECK_EQ(entries[2].steps.at(0).arguments.at(1).text, "\"d, e\"");
}

TEST_WITH(test_list, refuses_at_the_line, (const char*, text), (const char*, message)) {
  CHECK(has(error_of([&] { parse_test_list(text, "x.tests"); }), message));
}
CASE(test_list, refuses_at_the_line, "a.b\na.b \"open", "x.tests:2: error: a quote is never closed");
CASE(test_list, refuses_at_the_line, "\nscenario \"s\"\na.b",
     "x.tests:2: error: scenario \"s\" has no 'end'");
CASE(test_list, refuses_at_the_line, "scenario s\na.b\nscenario t",
     "x.tests:1: error: scenario \"s\" has no 'end'");
CASE(test_list, refuses_at_the_line, "a.b \342\200\234x y\342\200\235",
     "x.tests:1: error: the line has curly quotes");
CASE(test_list, refuses_at_the_line, "a.b c=\342\200\230x\342\200\231",
     "x.tests:1: error: the line has curly quotes");
CASE(test_list, refuses_at_the_line, "end", "x.tests:1: error: 'end' has no scenario");
CASE(test_list, refuses_at_the_line, "scenario s\nend", "x.tests:2: error: the scenario has no steps");
CASE(test_list, refuses_at_the_line, "scenario", "x.tests:1: error: a scenario needs one name");
CASE(test_list, refuses_at_the_line, "scenario s R1\na.b\nend",
     "x.tests:1: error: a scenario needs one name, and then only tags");

TEST(test_list, keeps_to_its_limits) {
  const auto error_for = [](size_t count, char byte) {
    return error_of([&] { parse_test_list(std::string(count, byte), "x"); });
  };
  CHECK(has(error_for(max_list_lines + 1, '\n'), "x: error: the file is over the limit"));
  CHECK(has(error_for(max_list_line_bytes + 1, 'a'), "x:1: error: the line is over the limit"));
  CHECK(has(error_for(max_list_line_bytes, 'a'), "nothing was thrown"));
}

TEST(test_list, gives_back_any_quoted_string) {
  std::mt19937 random(3);
  for (int round = 0; round < 1000; ++round) {
    std::string bytes(random() % 10, 0);
    for (char& byte : bytes) byte = "\"'\\#(),= \t\n\xff!a"[random() % 14];
    for (const std::string& line :
         {"a.b " + quote(bytes), "a.b(" + quote(bytes) + ")", "a.b x=" + quote(bytes) + " # c"}) {
      REQUIRE_EQ(unquote(parse_test_list(line, "x").at(0).arguments.at(0).text).value_or("refused"), bytes);
    }
  }
}
