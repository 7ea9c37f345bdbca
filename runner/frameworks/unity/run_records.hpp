// run_records.hpp: what the build noted about the tests that a hand-written main can run.
#pragma once
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace manx::unity {

struct RunRecord {
  std::string name;
  std::string file;
  int line = 0;
  uint32_t key = 0;  // what the target sends in the place of the name, or 0
};

// A record for each RUN_TEST and RUN_TEST_CASE.
constexpr std::string_view runs_section = ".debug_manx_runs";

// A record for each test that main has in a table or runs in its own way, with the place of its definition.
constexpr std::string_view offered_section = ".debug_manx_offered";

// A byte for each UNITY_END.
constexpr std::string_view ends_section = ".debug_manx_ends";

// A byte if the program is a sketch whose loop() is empty.
constexpr std::string_view empty_loop_section = ".debug_manx_empty_loop";

std::vector<RunRecord> runs_in(std::string_view section);

}  // namespace manx::unity
