// layout.hpp: numbers the counters and bits of the functions that get probes. src/features/probes/paths.c has
// the target's side.
#pragma once
#include <span>

#include "tools/paths/source/program.hpp"

namespace manx::paths {

struct Layout {
  const Function* function = nullptr;
  size_t number = 0;
  std::vector<size_t> branches;  // of each counter. The branch that enters the function has none
  size_t wide_count = 0;         // of the first counters, whose branches lie in loops
  // Its bits say that it was entered, and then which counters, handlers, branches of handlers and evaluations
  // were reached.
  size_t first_bit = 0;
  size_t first_handler_bit = 0;
  size_t first_handler_branch_bit = 0;
  std::vector<size_t> predicate_bits;  // the first of each, and last of all the end

  [[nodiscard]] size_t end_bit() const { return predicate_bits.back(); }
};

// Throws InputError if there are too many.
std::vector<Layout> lay_out(std::span<const Function* const> functions);

}  // namespace manx::paths
