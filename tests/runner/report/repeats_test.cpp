#include "report/repeats.hpp"

#include <manx/test.h>

#include <string>

namespace {

std::string add_to(manx::Repeats& repeats, const manx::Result& result) {
  const std::string name(result.test);
  const manx::Repeats::Texts texts{[&] { return "details of " + name + '\n'; }, [&] { return name + '\n'; }};
  return result.verdict == manx::Verdict::pass ? repeats.add_figures(result, texts)
                                               : repeats.add_verdict(result, texts);
}

manx::Result failing_at(std::string_view test, int line) {
  return {.test = test,
          .verdict = manx::Verdict::fail,
          .failures = {{"a.c", line, "CHECK(x)\n    " + std::string(test)}}};
}

}  // namespace

TEST(repeats, show_many_failures_of_one_check_once) {
  manx::Repeats repeats;
  std::string shown;
  for (const char* name : {"a", "b", "c", "d", "e"}) shown += add_to(repeats, failing_at(name, 7));
  for (const char* name : {"x", "y"}) shown += add_to(repeats, failing_at(name, 8));
  CHECK_EQ(shown, "details of a\ndetails of x\n");
  CHECK_EQ(repeats.rest(),
           "a.c:7: note: 5 tests went wrong in this way: a, b, c and 2 more; -v shows each\ndetails of y\n");
  CHECK_EQ(repeats.summary(), "a (and 4 more like it)\nx\ny\n");
}

TEST(repeats, hide_no_other_failure_of_a_test) {
  manx::Repeats repeats;
  for (const char* name : {"a", "b", "c", "d"}) add_to(repeats, failing_at(name, 7));
  manx::Result worse = failing_at("e", 7);
  worse.failures.push_back({"a.c", 9, "CHECK(y)"});
  CHECK_EQ(add_to(repeats, worse), "details of e\n");
}

TEST(repeats, give_the_range_of_many_figures) {
  manx::Repeats repeats;
  std::string shown;
  for (int index = 0; index != 100; ++index) {
    shown += add_to(repeats, {.test = index == 40 ? "deep" : "case",
                              .line = 3,
                              .verdict = manx::Verdict::pass,
                              .measurements = {{"stack", index == 40 ? 96.0 : 64.0, "B"}}});
  }
  CHECK_EQ(shown, "details of case\n");
  CHECK_EQ(repeats.rest(),
           "case and 99 more, 100 in all; -v shows each\n    stack = 64 B to 96 B, measured 100 times, "
           "highest in deep\n");
  CHECK_EQ(repeats.summary(), "");
}
