#include "tools/farm/farm_file.hpp"

#include <manx/test.h>

#include <random>

#include "tests/support/command.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

using namespace manx::farm;

namespace {

const std::string one_board = "[[board]]\nname = 'a'\nplatform = 'm3'\n";

std::string refusal_of(const std::string& text) {
  return tests::error_of([&] { parse_farm(text, "f.toml"); });
}

std::string build_needing(const std::string& name, const std::string& platform, const std::string& needs) {
  return "[[build]]\nname = '" + name + "'\nplatform = '" + platform +
         "'\ncommand = 'make'\nneeds = " + needs + '\n';
}

}  // namespace

TEST(farm_file, gives_a_build_the_boards_and_settings_that_apply) {
  const Farm farm =
      parse_farm("iterations = 15\ntimeout = 3\n" + one_board +
                     "[[board]]\nname = 'b'\nplatform = 'm3'\n"
                     "[[build]]\nname = 'x'\nplatform = 'm3'\ncommand = 'make x'\nimages = '*.elf'\n"
                     "[[build]]\nname = 'y'\nplatform = 'm3'\ncommand = ['make', 'y']\nimages = "
                     "['y']\nboards = ['b']\niterations = 2\n",
                 "f.toml");
  CHECK_EQ(farm.builds[0].command, Words{"sh", "-c", "make x"});
  CHECK_EQ(farm.builds[1].command, Words{"make", "y"});
  CHECK_EQ(farm.builds[0].boards, Indexes{0, 1});
  CHECK_EQ(farm.builds[1].boards, Indexes{1});
  CHECK_EQ(farm.builds[0].settings.iterations, 15);
  CHECK_EQ(farm.builds[1].settings.iterations, 2);
  CHECK(farm.builds[1].settings.timeout == 3s);
}

TEST(farm_file, takes_a_need_from_the_same_platform_or_else_from_all) {
  const Farm farm =
      parse_farm(build_needing("kernel", "arm", "'gcc'") + build_needing("gcc", "arm", "[]") +
                     build_needing("gcc", "ppc", "[]") + build_needing("docs", "pc", "['gcc', 'gcc']") +
                     build_needing("kernel", "ppc", "['gcc for arm']"),
                 "f.toml");
  CHECK_EQ(farm.builds[0].needs, Indexes{1});
  CHECK_EQ(farm.builds[3].needs, Indexes{1, 2});
  CHECK_EQ(farm.builds[4].needs, Indexes{1});
}

TEST(farm_file, names_the_line_of_each_mistake) {
  const std::pair<std::string, const char*> mistakes[] = {
      {"iterations = 0", "f.toml:1: error: 'iterations' cannot be 0"},
      {one_board + "power-off = 'x'",
       "f.toml:4: error: 'power-off' is not a setting here next: did you mean 'power_off'?"},
      {one_board + "power_off = 'x'", "f.toml:1: error: this board has no 'power_on'"},
      {one_board + "publish = 'x'",
       "f.toml:4: error: 'publish' is a setting of the whole farm next: move it to the top"},
      {one_board + one_board, "f.toml:5: error: line 1 has a board 'a' too"},
      {one_board + "port = 'p'\n[[board]]\nname = 'b'\nplatform = 'm3'\nport = 'p'",
       "f.toml:6: error: the boards 'a' and 'b' have the same port"},
      {"[board]\nname = 'a'", "each under [[board]]"},
      {"[[board]]\nname = \"a\\nb\"", "f.toml:2: error: 'name' cannot be"},
      {one_board + "[[build]]\nname = 'x'\nplatform = 'm4'\nimages = 'x'",
       "f.toml:6: error: no board has the platform 'm4'"},
      {"[[build]]\nname = 'x'\nplatform = 'm3'\ncommand = []", "f.toml:4: error: 'command' is empty"},
      {build_needing("gcc", "x", "'gc'"),
       "f.toml:5: error: no build is called 'gc' next: did you mean 'gcc'?"},
      {build_needing("a", "x", "'a'"), "f.toml:5: error: the builds form a cycle: a for x needs a for x"},
      {build_needing("a", "x", "'b'") + build_needing("b", "x", "'c'") + build_needing("c", "x", "'b'"),
       "f.toml:15: error: the builds form a cycle: b for x needs c for x needs b for x"},
      {"[[pair]]\nname = 'p'\nsteps = [{ a = 'b' }]", "f.toml:1: error: a pair needs two roles"}};
  for (const auto& [text, message] : mistakes) CHECK(tests::has(refusal_of(text), message));
}

TEST(farm_file, holds_1000_boards_and_no_more) {
  std::string text;
  for (int board = 0; board < 1000; ++board)
    text += "[[board]]\nname = '" + std::to_string(board) + "'\nplatform = 'm3'\n";
  CHECK_EQ(parse_farm(text, "f.toml").boards.size(), 1000);
  CHECK(tests::has(refusal_of(text + one_board), "f.toml:3001: error: 'board' is over the limit"));
}

TEST(farm_file, is_either_refused_or_whole_after_any_edit) {
  const std::string text = tests::file_text(tests::source_folder() / "examples/farm/farm.toml");
  std::vector<std::string_view> lines = manx::split(text, "\n");
  std::mt19937 random(8);
  size_t accepted = 0;
  for (int round = 0; round < 300; ++round) {
    std::string edited;
    for (const std::string_view line : lines)
      edited.append(random() % 25 == 0 ? lines[random() % lines.size()] : line) += '\n';
    if (refusal_of(edited).starts_with("f.toml")) continue;
    const Farm farm = parse_farm(edited, "f.toml");
    ++accepted;
    for (const FarmBuild& build : farm.builds)
      CHECK(!build.name.empty() && build.images.empty() == build.boards.empty());
    for (const FarmPair& pair : farm.pairs)
      CHECK(pair.roles[1].build < farm.builds.size() && !pair.steps.empty());
  }
  CHECK_GT(accepted, 20);
}

TEST(farm_file, gives_each_name_a_plain_one_of_its_own) {
  CHECK_EQ(plain_name("m3-a_1.x"), "m3-a_1.x");
  CHECK_EQ(plain_name("../a b"), "~2e.~2fa~20b");
  CHECK_EQ(plain_name("-~20"), "~2d~7e20");
}
