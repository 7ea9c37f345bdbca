#include "tools/paths/probes/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace manx::paths {

std::vector<Layout> lay_out(std::span<const Function* const> functions) {
  if (functions.size() > UINT16_MAX) {
    throw InputError({},
                     fmt::format("there are {} functions, and the limit is {}", functions.size(), UINT16_MAX),
                     "give fewer sources, or choose with --only");
  }
  std::vector<Layout> layouts;
  for (const Function* function : functions) {
    const FlowGraph& graph = function->graph;
    Layout layout{function, layouts.size()};
    for (size_t branch = 1; branch < graph.branches.size(); ++branch) layout.branches.push_back(branch);
    const std::vector<bool> is_in_loop = nodes_in_loops(graph);
    const auto narrow = std::ranges::stable_partition(
        layout.branches, [&](size_t branch) { return is_in_loop[graph.branches[branch].from]; });
    layout.wide_count = layout.branches.size() - narrow.size();
    layout.first_bit = layouts.empty() ? 0 : layouts.back().end_bit();
    layout.first_handler_bit = layout.first_bit + 1 + layout.branches.size();
    layout.first_handler_branch_bit = layout.first_handler_bit + function->handlers.size();
    layout.predicate_bits = {layout.first_handler_branch_bit + function->handler_branches.size()};
    for (const Predicate& predicate : function->predicates) {
      const size_t count = predicate.ways_from().front();
      layout.predicate_bits.push_back(layout.end_bit() + (count <= max_evaluations ? count : 0));
    }
    layouts.push_back(std::move(layout));
  }
  return layouts;
}

}  // namespace manx::paths
