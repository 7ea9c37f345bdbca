#include "tools/farm/night/dispatcher.hpp"

#include <manx/test.h>

#include <random>

using namespace manx::farm;

namespace {

const manx::Instant dusk = manx::Instant() + 1h;

Dispatcher rack_of(size_t count) { return {std::vector<Dispatcher::BoardFacts>(count), 10min, 100}; }

// Fails with no verdict.
void fail(Dispatcher& rack, const Assignment& assignment, NoteKind kind) {
  rack.finish(assignment, {.unreached = assignment.task.tests, .troubles = {{kind, 0, "why"}}}, dusk);
}

}  // namespace

TEST(dispatcher, keeps_boards_in_service_until_an_image_is_known_to_boot) {
  Dispatcher rack = rack_of(2);
  rack.add_work({{0, 1}}, {0});
  for (int time = 0; time < 2; ++time) {
    const Assignment assignment = rack.assign().at(0);
    CHECK_EQ(assignment.boards, Indexes{0});
    fail(rack, assignment, NoteKind::silent);
  }
  CHECK(rack.state(0).health == Health::silent);
  const Assignment moved = rack.assign().at(0);
  CHECK_EQ(moved.boards, Indexes{1});
  rack.finish(moved, {.has_verdicts = true}, dusk);
  CHECK(rack.state(0).health == Health::set_aside);
}

TEST(dispatcher, does_not_let_one_test_take_out_every_board) {
  Dispatcher rack = rack_of(3);
  rack.add_work({{0, 1, 2}}, {7});
  const TaskReport broke_link{.in_error = {7}, .troubles = {{NoteKind::silent}}};
  CHECK_FALSE(rack.finish(rack.assign().at(0), broke_link, dusk));
  const Assignment again = rack.assign().at(0);
  CHECK_EQ(again.boards, Indexes{1});
  CHECK(rack.finish(again, broke_link, dusk));
  for (size_t board = 0; board < 3; ++board) CHECK(rack.state(board).health == Health::well);
  CHECK_FALSE(rack.has_waiting_tasks());
}

TEST(dispatcher, waits_for_a_leased_board_only_so_long) {
  Dispatcher rack = rack_of(1);
  rack.add_work({{0}}, {0});
  rack.set_obstacles({{0, {"leased by a person"}}}, dusk);
  CHECK(rack.assign().empty() && rack.take_hopeless(dusk + 9min).empty());
  CHECK_EQ(rack.take_hopeless(dusk + 11min).size(), 1);
}

TEST(dispatcher, does_not_wait_for_a_board_that_is_offline) {
  Dispatcher rack = rack_of(1);
  rack.add_work({{0}}, {0});
  rack.set_obstacles({{0, {"offline", true}}}, dusk);
  CHECK_EQ(rack.take_hopeless(dusk).size(), 1);
}

TEST(dispatcher, gives_a_pair_two_boards_of_one_node) {
  Dispatcher rack({{"a", "rack1"}, {"b", "rack2"}, {"c", "rack2"}}, 10min, 100);
  rack.add_work({{0, 1, 2}, {0, 1, 2}}, {0});
  CHECK_EQ(rack.assign().at(0).boards, Indexes{1, 2});
}

TEST(dispatcher, starts_only_so_many_emulators) {
  Dispatcher rack(std::vector<Dispatcher::BoardFacts>(3, {.is_emulated = true}), 10min, 2);
  rack.add_work({{0, 1, 2}}, {0, 1, 2});
  CHECK_EQ(rack.assign().size(), 2);
}

TEST(dispatcher, settles_each_test_once_and_never_shares_a_board_whatever_goes_wrong) {
  std::mt19937 random(8);
  for (int night = 0; night < 200; ++night) {
    Dispatcher rack = rack_of(4);
    rack.add_work({{0, 1, 2}}, {0, 1, 2, 3, 4, 5, 6});
    rack.add_work({{1, 2}, {2, 3}}, {7});
    std::vector<int> settled(8);
    std::vector<Assignment> running;
    manx::Instant now = dusk;
    for (int turn = 0; rack.has_waiting_tasks() || !running.empty(); ++turn, now += 1min) {
      REQUIRE_LT(turn, 1000);
      rack.set_obstacles({}, now);
      for (const Dispatcher::Abandoned& lost : rack.take_hopeless(now)) {
        for (const size_t test : lost.tests) ++settled[test];
      }
      std::ranges::move(rack.assign(), std::back_inserter(running));
      std::set<size_t> in_use;
      for (const Assignment& assignment : running) {
        for (const size_t board : assignment.boards) CHECK(in_use.insert(board).second);
      }
      if (running.empty()) continue;
      std::swap(running[random() % running.size()], running.back());
      TaskReport report;
      for (const size_t test : running.back().task.tests) {
        const unsigned luck = random() % 4;
        luck == 0   ? report.in_error.push_back(test)
        : luck == 1 ? void(++settled[test])
                    : report.unreached.push_back(test);
        report.has_verdicts |= luck == 1;
      }
      const std::array kinds{NoteKind::busy, NoteKind::dead, NoteKind::silent, NoteKind::unfit};
      if (!report.unreached.empty())
        report.troubles = {{kinds[random() % 4], random() % running.back().boards.size(), "why"}};
      const bool errors_stand = rack.finish(running.back(), report, now);
      for (const size_t test : report.in_error) settled[test] += errors_stand ? 1 : 0;
      running.pop_back();
    }
    CHECK_EQ(settled, std::vector<int>(8, 1));
  }
}
