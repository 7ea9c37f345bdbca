// left_out.hpp: finds the tests that a run could have had, and does not select.
//
// Stored results name them. Otherwise a run of only the tests that pass would verify a requirement.
#pragma once
#include <string_view>
#include <vector>

#include "events/events.hpp"
#include "image/image.hpp"
#include "plan/plan.hpp"

namespace manx {

LeftOutTest left_out_test(const Result& result);

// The image's tests, and the rows and scenarios of its plan before any pattern has narrowed that.
std::vector<LeftOutTest> possible_tests(const Image& image, std::string_view board, const Plan& whole);

// Takes out those that the given shard of `plan` has. Of the other shards' tests only the tagged ones stay,
// since to name them all would double the cost of a merge.
void keep_left_out(std::vector<LeftOutTest>& tests, const Plan& plan, unsigned shard = 1,
                   unsigned shard_count = 1);

}  // namespace manx
