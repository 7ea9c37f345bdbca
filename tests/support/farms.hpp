// farms.hpp: writes and runs farms in the current folder, which should be a Scratch, with their results in
// out/.
#pragma once
#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

namespace tests {

// An image of tests/farm_fixtures.
std::string farm_image(const std::string& name, const std::string& board = "qemu-m3");

// Each gives a section. `more` is further lines of it. The build copies `image` to NAME/ and tests it there.
std::string farm_build(const std::string& name, const std::string& platform, const std::string& image,
                       const std::string& more = "");
std::string farm_board(const std::string& name, const std::string& platform, const std::string& more = "");

// A pair that sends 0x1234 from one QEMU board to another and back, with the build of its image.
std::string farm_pair(const std::string& expected);

// Writes farm.toml, with leases of its own. Returns the words that run it.
Words write_farm(const std::string& text);

// The rows of the answer, parted by "; ", with a space between columns. Empty if there is no history yet.
std::string ask_history(const std::string& sql, const std::string& file = "out/history.db");

// Builds that stand before those they need. One succeeds only after its toolchain, and two follow one that
// fails.
std::string chained_builds();
void check_chained_builds(const Outcome& outcome);

// Four builds, one of them broken, and four boards, one of them dead. `on_node` gives more lines for each
// board.
std::string troubled_farm(const std::function<std::string(int board)>& on_node);
// Holds the exit code, the history, the JUnit file and the front page of that farm's run to the truth.
void check_troubled_farm(const Outcome& outcome);

}  // namespace tests
