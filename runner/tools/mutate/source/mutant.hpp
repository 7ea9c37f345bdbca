// mutant.hpp: one small change to the user's code, and what the tests made of it.
#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/instrument/edits.hpp"

namespace manx::mutate {

using instrument::Range;

enum class Mutator : uint8_t {
  boundary,
  comparison,
  condition,
  logic,
  arithmetic,
  bits,
  shift,
  constant,
  result,
  call,
  assignment,
  unread  // no change, but code that could not be looked at
};

constexpr std::array<std::string_view, 12> mutator_names = {
    "boundary", "comparison", "condition", "logic", "arithmetic", "bits",
    "shift",    "constant",   "result",    "call",  "assignment", "unread"};

constexpr std::string_view name_of(Mutator mutator) { return mutator_names[static_cast<size_t>(mutator)]; }

enum class Fate : uint8_t {
  not_run,
  killed,
  timed_out,
  survived,
  not_reached,
  undecided,   // the link or the rig failed whenever it ran, or its code could not be read
  equivalent,  // it was not detected, and a comment says why it cannot be
  invalid      // it does not compile or link
};

constexpr bool is_detected(Fate fate) { return fate == Fate::killed || fate == Fate::timed_out; }
constexpr bool is_in_score(Fate fate) { return fate != Fate::equivalent && fate != Fate::invalid; }

// Text around a mutant's range that lets the runner turn it on. Each `switch_state` in it stands for whether
// it is on.
struct Switch {
  std::string before;
  std::string after;
  bool is_in_constexpr = false;  // so it must be off while the compiler works a value out
};

constexpr char switch_state = '\x01';

struct Mutant {
  std::string file;  // its real path
  Range range;
  std::string replacement;  // on one line. To put it in the place of the range is to make the mutant.
  Mutator mutator = Mutator::unread;
  std::string function;          // or macro
  std::optional<Switch> toggle;  // with none, it needs a build of its own
  uint32_t loop_bound = 0;       // the highest constant that a loop of its file may count to, or from

  Fate fate = Fate::not_run;
  std::string reason;
  std::vector<size_t> reached_by;  // places in the list of tests
  std::optional<size_t> killed_by;
  size_t tests_run = 0;
  bool runs_at_start = false;  // before any test
};

}  // namespace manx::mutate
