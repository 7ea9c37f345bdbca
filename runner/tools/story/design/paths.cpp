#include "tools/story/design/paths.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace manx::story {
namespace {

// Flows reach this long after their paths have passed any limit on cases.
constexpr size_t max_moves = 200'000;

// Where a path stands, and which of its part's arcs it has led back along. Every move gives a greater one.
struct Position {
  size_t part;
  size_t returns_count;
  size_t rank;
  std::vector<size_t> returns;
  size_t node;

  bool operator<(const Position& other) const {
    return std::tie(part, returns_count, rank, returns) <
           std::tie(other.part, other.returns_count, other.rank, other.returns);
  }
};

}  // namespace

AllPaths::AllPaths(const Flow& flow) : node_count_(flow.entry) {
  std::map<Position, size_t> indexes{{{0, 0, flow.rank[flow.entry], {}, flow.entry}, 0}};
  std::vector<std::vector<const size_t*>> moves;
  size_t move_count = 0;
  // The map grows ahead of the loop.
  for (auto& [position, index] : indexes) {
    index = states_.size();
    states_.push_back({position.node, {}});
    moves.emplace_back();
    for (const size_t number : flow.arcs_from[position.node]) {
      const Arc& arc = flow.arcs[number];
      if (++move_count > max_moves) {
        states_.clear();
        return;
      }
      if (std::ranges::binary_search(position.returns, number)) continue;
      std::vector<size_t> returns;
      if (flow.part[arc.to] == position.part) returns = position.returns;
      if (arc.leads_back) returns.insert(std::ranges::lower_bound(returns, number), number);
      Position next{flow.part[arc.to], returns.size(), flow.rank[arc.to], std::move(returns), arc.to};
      moves.back().push_back(&indexes[std::move(next)]);
    }
  }
  for (size_t index = states_.size(); index-- > 0;) {
    for (const size_t* next : moves[index]) {
      if (*next + 1 == states_.size() || !states_[*next].next.empty()) states_[index].next.push_back(*next);
    }
  }
}

Amount AllPaths::count(std::span<const Amount> choices) const {
  // Short of infinity, which would give no number when multiplied by zero.
  constexpr double countless = 1e100;
  std::vector<Amount> from(states_.size());
  from.back().count = 1;
  for (size_t index = states_.size() - 1; index-- > 0;) {
    Amount rest;
    for (const size_t next : states_[index].next) {
      rest.count += from[next].count;
      rest.size += from[next].size;
    }
    const Amount own = states_[index].node < node_count_ ? choices[states_[index].node] : Amount{1, 0};
    from[index] = {std::min(countless, own.count * rest.count),
                   std::min(countless, own.size * rest.count + own.count * rest.size)};
  }
  return from.front();
}

void AllPaths::for_each(const std::function<void(const Path&)>& take) const {
  // Each state on the path, and how many of its moves are done.
  std::vector<std::pair<size_t, size_t>> open{{0, 0}};
  Path path;
  while (!open.empty()) {
    auto& [state, done] = open.back();
    if (done == states_[state].next.size()) {
      open.pop_back();
      if (!path.empty()) path.pop_back();
    } else if (const size_t next = states_[state].next[done++]; next + 1 == states_.size()) {
      take(path);
    } else {
      path.push_back(states_[next].node);
      open.emplace_back(next, 0);
    }
  }
}

}  // namespace manx::story
