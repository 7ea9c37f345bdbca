#include "tools/story/design/cover.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <numeric>

namespace manx::story {
namespace {

// For each node, the fewest arcs that lead back on a way to the exit.
std::vector<size_t> returns_needed(const Flow& flow) {
  std::vector<size_t> needed(flow.rank.size(), SIZE_MAX);
  needed[flow.exit] = 0;
  for (std::deque<size_t> waiting{flow.exit}; !waiting.empty();) {
    const size_t node = waiting.front();
    waiting.pop_front();
    for (const size_t index : flow.arcs_to[node]) {
      const Arc& arc = flow.arcs[index];
      const size_t count = needed[node] + (arc.leads_back ? 1 : 0);
      if (count >= needed[arc.from]) continue;
      needed[arc.from] = count;
      arc.leads_back ? waiting.push_back(arc.from) : waiting.push_front(arc.from);
    }
  }
  return needed;
}

class Coverer {
 public:
  Coverer(const Flow& flow, std::vector<size_t> visits)
      : flow_(flow), visits_(std::move(visits)), is_taken_(flow.arcs.size()), needed_(returns_needed(flow)) {
    visits_.resize(flow.rank.size());
  }

  void run(const std::function<bool(const Path&)>& take) {
    // Cycles come first, since their paths cover much else.
    std::vector<size_t> order(flow_.arcs.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_partition(order.begin(), order.end(),
                          [&](size_t index) { return flow_.arcs[index].leads_back; });
    for (const size_t index : order) {
      if (!is_taken_[index] && !take(path_through(index))) return;
    }
    for (size_t node = 0; node < flow_.entry; ++node) {
      while (visits_[node] != 0) {
        if (!take(path_through(best_arc_to(node)))) return;
      }
    }
  }

 private:
  // The allowed arc that does most for the cover. `end` is the node that it would add.
  template <class IsAllowed>
  size_t best(const std::vector<size_t>& arcs, size_t Arc::* end, const IsAllowed& is_allowed) const {
    return *std::ranges::max_element(arcs, {}, [&](size_t index) {
      const Arc& arc = flow_.arcs[index];
      return std::tuple(is_allowed(arc), !is_taken_[index], visits_[arc.*end]);
    });
  }

  [[nodiscard]] size_t best_arc_to(size_t node) const {
    return best(flow_.arcs_to[node], &Arc::from, [](const Arc& arc) { return !arc.leads_back; });
  }

  // It leads back only where it must, and so never along one arc twice.
  [[nodiscard]] size_t best_arc_from(size_t node) const {
    return best(flow_.arcs_from[node], &Arc::to,
                [&](const Arc& arc) { return needed_[node] == needed_[arc.to] + (arc.leads_back ? 1 : 0); });
  }

  void pass(size_t arc, size_t node, Path& path) {
    is_taken_[arc] = true;
    if (visits_[node] != 0) --visits_[node];
    if (node < flow_.entry) path.push_back(node);
  }

  Path path_through(size_t middle) {
    Path path;
    for (size_t arc = middle;; arc = best_arc_to(flow_.arcs[arc].from)) {
      pass(arc, flow_.arcs[arc].from, path);
      if (flow_.arcs[arc].from == flow_.entry) break;
    }
    std::ranges::reverse(path);
    for (size_t arc = middle;; arc = best_arc_from(flow_.arcs[arc].to)) {
      pass(arc, flow_.arcs[arc].to, path);
      if (flow_.arcs[arc].to == flow_.exit) return path;
    }
  }

  const Flow& flow_;
  std::vector<size_t> visits_;  // still due
  std::vector<bool> is_taken_;
  std::vector<size_t> needed_;
};

}  // namespace

void for_each_covering_path(const Flow& flow, std::vector<size_t> visits,
                            const std::function<bool(const Path&)>& take) {
  Coverer(flow, std::move(visits)).run(take);
}

}  // namespace manx::story
