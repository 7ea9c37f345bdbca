// goals.hpp: Manx beside its peers. Each part prints its rows, and adds them to a scoreboard.
#pragma once
#include "process.hpp"

namespace bench {

// Manx's figure over the peer's.
struct Ratio {
  std::string work;
  std::string peer;
  Spread ratio;
  double goal = 0;
};

struct Scoreboard {
  std::vector<Ratio> ratios;
  Words misses;
};

void score(Scoreboard& scores, const Ratio& row, const std::string& figures);

// The sides take turns to go first, and each pair gives a ratio, so a change in the machine's load hits both.
void race(Scoreboard& scores, Ratio row, const Job& manx, const Job& peer, int rounds = 21);

void compare_sizes(Scoreboard& scores);
void compare_under_qemu(Scoreboard& scores);
void compare_on_pc(Scoreboard& scores);
void compare_isolated(Scoreboard& scores);
void compare_compiling(Scoreboard& scores);
void compare_googletest(Scoreboard& scores);

}  // namespace bench
