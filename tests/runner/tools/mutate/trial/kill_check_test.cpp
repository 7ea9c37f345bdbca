#include "tools/mutate/trial/kill_check.hpp"

#include <manx/test.h>

#include <array>

#include "tools/mutate/report/findings.hpp"

// `script` has a letter for each run that must follow, which says how it ends: it passes, fails, hangs, or
// has trouble with the rig. A capital is a run with the mutant.
TEST_WITH(kill_check, decides, (const char*, script), (const char*, fate)) {
  using namespace manx::mutate;
  const manx::Test first{.name = "a.first"};
  const manx::Test second{.name = "a.second"};
  const manx::Plan plan{{.test = &first}, {.test = &second}};
  constexpr std::array<size_t, 2> all_jobs{0, 1};
  std::string_view left = script;
  const auto run = [&](JobPlaces /*jobs*/, bool has_mutant, unsigned /*patience*/) {
    REQUIRE_FALSE(left.empty());
    CHECK_EQ(has_mutant, left[0] < 'a');
    const auto letter = static_cast<char>(left[0] | 0x20);
    left.remove_prefix(1);
    return Outcome{letter == 'p'   ? Outcome::Kind::passed
                   : letter == 'f' ? Outcome::Kind::failed
                   : letter == 'h' ? Outcome::Kind::hung
                                   : Outcome::Kind::troubled,
                   "a.second"};
  };
  std::string found;
  try {
    found = name_of(check_for_kill({plan, all_jobs, run}, std::span(all_jobs).last(1)).fate);
  } catch (const UnreliableTest& test) {
    found = "unreliable " + test.name;
  } catch (const manx::RigError&) {
    found = "rig error";
  }
  CHECK_EQ(found, fate);
  CHECK_EQ(left, "");
}
CASE(kill_check, decides, "P", "survived");
CASE(kill_check, decides, "FFp", "killed");
CASE(kill_check, decides, "HHp", "timed out");
CASE(kill_check, decides, "HPP", "survived");
CASE(kill_check, decides, "FPFPFP", "survived");
CASE(kill_check, decides, "HHhP", "survived");
CASE(kill_check, decides, "TpTpTp", "undecided");
CASE(kill_check, decides, "FTpFFp", "killed");
CASE(kill_check, decides, "FFtt", "rig error");
CASE(kill_check, decides, "FFfp", "unreliable a.second");
CASE(kill_check, decides, "FFfff", "unreliable a.second");
CASE(kill_check, decides, "FFffpP", "survived");
