#include "tools/paths/probes/probe_log.hpp"

#include <algorithm>

#include "coverage/counter_reader.hpp"
#include "tools/paths/graph/route.hpp"

namespace manx::paths {

using coverage::take_number;

bool ProbeLog::read(std::string_view bytes, size_t test, const NameInstantiation& name) {
  while (!bytes.empty()) {
    const std::optional<uint64_t> tag = take_number(bytes);
    if (!tag) return false;
    const uint64_t subject = *tag / 4;
    const uint64_t kind = *tag % 4;
    if (kind == 3 || (kind != 0 && subject >= layouts_.size())) return false;
    if ((kind == 0 && !take_bit(subject, test)) || (kind == 1 && !take_call(subject, bytes, test)))
      return false;
    if (kind != 2) continue;
    const std::optional<uint64_t> distance = take_number(bytes);
    if (!distance) return false;
    if (std::string found = name(static_cast<int32_t>(*distance)); !found.empty())
      evidence[subject].instantiations.insert(std::move(found));
  }
  return true;
}

bool ProbeLog::take_bit(uint64_t bit, size_t test) {
  const auto layout = std::ranges::upper_bound(layouts_, bit, {}, &Layout::end_bit);
  if (layout == layouts_.end()) return false;
  Evidence& seen = evidence[layout->number];
  seen.tests.insert(test);
  if (bit >= layout->predicate_bits.front()) {
    const auto first = std::ranges::upper_bound(layout->predicate_bits, bit) - 1;
    seen.evaluations[static_cast<size_t>(first - layout->predicate_bits.begin())].try_emplace(bit - *first,
                                                                                              test);
  } else if (bit >= layout->first_handler_branch_bit) {
    seen.taken_handler_branches.insert(bit - layout->first_handler_branch_bit);
  } else if (bit >= layout->first_handler_bit) {
    seen.entered_handlers.insert(bit - layout->first_handler_bit);
  } else {
    seen.taken_branches.insert(bit == layout->first_bit ? 0 : layout->branches[bit - layout->first_bit - 1]);
  }
  return true;
}

bool ProbeLog::take_call(size_t function, std::string_view& bytes, size_t test) {
  // No call goes round this often, and sums of such counts cannot overflow.
  constexpr uint64_t max_count = uint64_t{1} << 46;
  const Layout& layout = layouts_[function];
  Flow flow(layout.branches.size() + 1);
  flow.front() = 1;
  for (std::optional<uint64_t> counter; (counter = take_number(bytes)) != 0U;) {
    const std::optional<uint64_t> count = take_number(bytes);
    if (!counter || !count || *counter > layout.branches.size() || *count > max_count) return false;
    flow[layout.branches[*counter - 1]] = static_cast<int64_t>(*count);
  }
  if (!flows_seen_[function].insert(flow).second) return true;
  Evidence& seen = evidence[function];
  const std::optional<Route> route = route_of(layout.function->graph, flow);
  seen.has_misfit |= !route;
  if (!route) return true;
  seen.tests.insert(test);
  for (const Step& step : seen.calls.emplace_back(test, path_of(*route)).second)
    seen.taken_branches.insert(step.branch);
  return true;
}

}  // namespace manx::paths
