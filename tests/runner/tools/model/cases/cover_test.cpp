#include "tools/model/cases/cover.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "system/text_file.hpp"
#include "tests/runner/tools/model/samples.hpp"
#include "tests/support/paths.hpp"
#include "tools/model/cases/search.hpp"
#include "tools/model/graphwalker/drawing.hpp"

namespace {

// Ends the test unless each case is a walk from the start to an end.
std::set<Index> arcs_taken(const Model& model, const Cover& cover) {
  std::set<Index> taken;
  for (const Case& arcs : cover.cases) {
    Index state = 0;
    for (const Index arc : arcs) REQUIRE_EQ(std::exchange(state, model.arcs[arc].to), model.arcs[arc].from);
    REQUIRE(model.may_end_anywhere || model.states[state].is_end);
    taken.insert(arcs.begin(), arcs.end());
  }
  return taken;
}

// Breadth first, over a state and the wanted arcs that are still to take.
size_t fewest_steps(const Model& model, const std::set<Index>& wanted) {
  std::set<std::pair<Index, std::set<Index>>> level{{0, wanted}};
  for (size_t steps = 1;; ++steps) {
    for (const auto& at : std::exchange(level, {})) {
      for (Index number = 0; number < model.arcs.size(); ++number) {
        const Arc& arc = model.arcs[number];
        if (arc.from != at.first) continue;
        std::set<Index> left = at.second;
        left.erase(number);
        if (model.states[arc.to].is_end && left.empty()) return steps;
        level.emplace(model.states[arc.to].is_end ? 0 : arc.to, std::move(left));
      }
    }
  }
}

}  // namespace

TEST(cover, of_prowells_model) {
  const Model model = tml(five_states);
  const Cover whole = find_cover(model, {});
  CHECK(size_of(whole.cases) == (Size{3, 13}) && whole.lower_bound == (Size{3, 13}));
  CHECK_EQ(arcs_taken(model, whole).size(), 9);
  const Cover loop = find_cover(model, {"B/b"});
  REQUIRE_EQ(loop.cases.size(), 1);
  CHECK_EQ(spelt(model, loop.cases[0]), "abbe");
  CHECK(has(error_of([&] { find_cover(model, {"B/x"}); }), "no arc matches 'B/x'"));
}

TEST(cover, is_as_short_as_brute_force_finds) {
  std::mt19937 random(1);
  for (int round = 0; round < 60; ++round) {
    const bool wants_all = round % 2 == 0;
    const Model model = tml(random_tml(wants_all ? 3 : 8, 1, random));
    std::set<Index> wanted;
    std::vector<std::string> patterns;
    while (wanted.size() < (wants_all ? 6 : 3))
      wanted.insert(static_cast<Index>(random() % model.arcs.size()));
    for (const Index arc : wanted) patterns.push_back(spelt(model, {arc}));
    const Cover cover = find_cover(model, patterns);
    CHECK(std::ranges::includes(arcs_taken(model, cover), wanted));
    CHECK_EQ(size_of(cover.cases).steps, fewest_steps(model, wanted));
    CHECK_EQ(cover.lower_bound.steps, size_of(cover.cases).steps);
  }
}

TEST(cover, of_scattered_loops_gives_a_lower_bound) {
  std::string text = "model m [Enter] \"quit\" [Exit]";
  std::string rooms;
  for (int room = 0; room < 70; ++room) {
    text += fmt::format(" \"in\" [{}]", room);
    rooms += fmt::format("[{0}] \"spin\" [{0}] \"out\" [Enter]", room);
  }
  const Model model = tml(text + rooms + "end");
  const Cover cover = find_cover(model, {"spin"});
  CHECK_EQ(arcs_taken(model, cover).size(), 211);
  CHECK_EQ(size_of(cover.cases).steps, 211);
  CHECK_EQ(cover.lower_bound.steps, 71);
  CHECK_FALSE(cover.has_guards_in_way);
}

TEST_WITH(cover, of_graphwalkers, (const char*, name), (size_t, arcs), (size_t, steps)) {
  const std::string path = tests::shared_data(fmt::format("usage-models/{}.json", name));
  const Model model = read_graphwalker(manx::read_text_file(path), path, {});
  const Cover cover = find_cover(model, {});
  CHECK_EQ(arcs_taken(model, cover).size(), arcs);
  CHECK(can_walk(model, cover.cases));
  CHECK(size_of(cover.cases) == (Size{1, steps}) && cover.lower_bound == (Size{1, steps}));
}
CASE(cover, of_graphwalkers, "UC01", 12, 17);
CASE(cover, of_graphwalkers, "Selftest", 30, 34);
CASE(cover, of_graphwalkers, "SuperLarge", 1550, 1820);
CASE(cover, of_graphwalkers, "Login", 9, 9);
CASE(cover, of_graphwalkers, "PetClinic", 25, 26);
CASE(cover, of_graphwalkers, "graphWithBlockedElements", 7, 7);
