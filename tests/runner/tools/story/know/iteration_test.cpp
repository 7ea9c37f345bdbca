#include "tools/story/know/iteration.hpp"

#include <manx/test.h>

namespace manx::story {
namespace {

Iteration iteration_with(const std::vector<StoredVerdict>& verdicts) {
  const StoredSource source{
      .facts = "concept a\nconcept b\nconcept c",
      .cases = {{"one", "", "", 1, "concept a"}, {"two", "", "", 1, "concept a\nconcept b"}}};
  return {"1", {source}, verdicts};
}

TEST(story_iteration, takes_the_gravest_of_each_platforms_latest_verdict) {
  using enum Verdict;
  const auto verdict = [](const std::vector<StoredVerdict>& verdicts) {
    return name_of(iteration_with(verdicts).verdict("one"));
  };
  CHECK_EQ(verdict({{"one", 1, "m3", false, fail}, {"one", 1, "pc", false, pass}}), "fail");
  CHECK_EQ(verdict({{"one", 1, "m3", false, fail}, {"one", 1, "m3", false, pass}}), "pass");
  CHECK_EQ(verdict({{"one", 1, "manual", true, fail}, {"one", 1, "pc", false, pass}}), "fail");
  CHECK_EQ(verdict({{"one", 1, "pc", false, fail}, {"one", 1, "manual", true, pass}}), "fail");
  CHECK_EQ(verdict({{"one", 2, "pc", false, pass}}), "not-run");
  CHECK_EQ(verdict({{"one", 1, "m3", false, not_run}, {"one", 1, "pc", false, pass}}), "not-run");
  CHECK_EQ(verdict({{"one", 1, "m3", false, not_run}, {"one", 1, "manual", true, pass}}), "pass");
}

TEST(story_iteration, counts_a_fact_as_passing_only_if_none_of_its_cases_fails) {
  using enum Verdict;
  const Knowledge failing =
      iteration_with({{"one", 1, "pc", false, fail}, {"two", 1, "pc", false, pass}}).knowledge;
  CHECK_EQ(failing.known.size(), 3);
  CHECK_EQ(failing.tested.size(), 2);
  CHECK(failing.passing == std::set<std::string>{"concept b"});
  CHECK(iteration_with({{"two", 1, "pc", false, error}}).knowledge.tested.empty());
}

}  // namespace
}  // namespace manx::story
