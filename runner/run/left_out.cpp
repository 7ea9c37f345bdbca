#include "run/left_out.hpp"

#include <unordered_map>

#include "plan/board_names.hpp"
#include "session/schedule.hpp"
#include "support/text.hpp"

namespace manx {

LeftOutTest left_out_test(const Result& result) {
  LeftOutTest test{printable(result.test), printable(result.file), result.line, {}, result.meant_for_board};
  for (const std::string_view tag : result.tags) test.tags.push_back(printable(tag));
  return test;
}

std::vector<LeftOutTest> possible_tests(const Image& image, std::string_view board, const Plan& whole) {
  std::vector<LeftOutTest> tests;
  const auto add = [&](const Job& job, bool is_meant_for_board) {
    tests.push_back(left_out_test(Schedule::blank_result(job)));
    tests.back().meant_for_board = is_meant_for_board;
  };
  for (const Test& test : image.tests()) {
    // A step has no result of its own, and nor has a test whose cases stand for it.
    if (test.kind != TestKind::step && !test.has_cases) add({.test = &test}, runs_on(test, board));
  }
  for (const Job& job : whole) {
    if (!job.own_name.empty()) add(job, job.skip != Job::Skip::other_board);
  }
  return tests;
}

void keep_left_out(std::vector<LeftOutTest>& tests, const Plan& plan, unsigned shard, unsigned shard_count) {
  if (tests.empty()) return;
  std::unordered_map<std::string_view, bool> is_in_shard(plan.size());
  for (size_t index = 0; index < plan.size(); ++index)
    is_in_shard[plan[index].name()] |= index % shard_count == shard - 1;
  std::erase_if(tests, [&](const LeftOutTest& test) {
    const auto found = is_in_shard.find(test.name);
    return found != is_in_shard.end() && (found->second || test.tags.empty());
  });
  tests.shrink_to_fit();
}

}  // namespace manx
