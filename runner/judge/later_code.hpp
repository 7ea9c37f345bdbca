// later_code.hpp: finds what would have run after a statement, from the braces and keywords of its source.
//
// CHECK_FAULTS and CHECK_RESETS end their test, and a check that they cut off must not pass unseen.
#pragma once
#include <optional>
#include <set>

#include "judge/source_file.hpp"

namespace manx {

// Offsets in the file.
struct Stretch {
  size_t first = 0;
  size_t end = 0;
};

// The rest of the function after the statement on `line`, without its else branches, and all of any
// loop that it is in.
std::vector<Stretch> code_after(const SourceFile& file, int line);

// Where one of the stretches calls a function that has checks: one of `known`, or one in this file that
// holds a check or calls such a function.
std::optional<size_t> find_checking_call(const SourceFile& file, const std::vector<Stretch>& stretches,
                                         std::set<std::string, std::less<>> known);

}  // namespace manx
