// choice_order.hpp: foresees how GCC rewrites a ?:, which it does even at -O0.
//
// Its notes say only which of a block's arcs is for true, so nothing else tells the two arms apart.
#pragma once
#include <span>

#include "tools/clang/cursors.hpp"

namespace manx::paths {

struct ArmOrder {
  bool is_swapped = false;  // GCC tests the opposite of what is written
  bool is_in_doubt = false;
  size_t tested_arm = 0;  // 1 or 2 if GCC makes && or || of the choice, and so branches on that arm too
};

// `around` has what the choice stands in, the outermost first. A null cursor stands around a condition.
ArmOrder order_of_arms(CXCursor choice, std::span<const CXCursor> around, bool is_cpp, int gcc_release);

// Whether it may become arithmetic with no branch, as a minimum does, or a choice between 1 and 0.
bool may_be_folded(CXCursor choice);

}  // namespace manx::paths
