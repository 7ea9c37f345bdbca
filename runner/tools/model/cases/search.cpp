#include "tools/model/cases/search.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>

#include "tools/model/markov/walker.hpp"

namespace manx::model {
namespace {

constexpr size_t max_searched_positions = 400'000;

// The shortest ways to an end that a cover may use. It needs none if cases may end anywhere.
std::vector<Way> ways_out_of(const Model& model) {
  const auto cost_of = [](const Move& move) { return move.kind == Move::Kind::plain ? 1 : HUGE_VAL; };
  return model.may_end_anywhere ? std::vector<Way>() : model.chain.cheapest_ways(cost_of);
}

bool has_way_out(const Move& move, const std::vector<Way>& ways) {
  return move.kind == Move::Kind::plain &&
         (ways.empty() || move.to == the_end || ways[move.to].first != nullptr);
}

class GreedyWalk {
 public:
  GreedyWalk(const Model& model, std::span<const Need> needs, std::mt19937_64& random)
      : chain_(model.chain),
        ways_out_(ways_out_of(model)),
        needs_(needs.begin(), needs.end()),
        random_(random),
        ways_in_(chain_.node_count()),
        searches_(chain_.node_count()) {}

  // Empty once every wanted arc is taken.
  Case next_case() {
    Case arcs;
    Index node = 0;
    for (const Move* found = nullptr; node != the_end && (found = nearest_wanted(node)) != nullptr;
         node = found->to) {
      const auto first = static_cast<ptrdiff_t>(arcs.size());
      for (const Move* move = found; move != nullptr; move = ways_in_[move->from]) arcs.push_back(move->arc);
      std::reverse(arcs.begin() + first, arcs.end());
      needs_[found->arc] = Need::open;
      check_step_count(++steps_ + arcs.size(), "choose fewer arcs with --arc");
    }
    for (; !arcs.empty() && !ways_out_.empty() && node != the_end; node = ways_out_[node].first->to)
      arcs.push_back(ways_out_[node].first->arc);
    for (const Index arc : arcs) needs_[arc] = Need::open;
    steps_ += arcs.size();
    return arcs;
  }

 private:
  const Move* nearest_wanted(Index start) {
    searches_[start] = ++search_;
    ways_in_[start] = nullptr;
    std::vector<Index> queue{start};
    for (size_t next = 0; next < queue.size();) {
      const std::span<const Move> moves = chain_.moves_from(queue[next++]);
      const Move* last_resort = nullptr;
      for (size_t count = 0, at = random_() % moves.size(); count < moves.size(); ++count, ++at) {
        const Move& move = moves[at % moves.size()];
        if (!has_way_out(move, ways_out_)) continue;
        if (needs_[move.arc] == Need::wanted && move.to != the_end) return &move;
        if (needs_[move.arc] == Need::wanted) last_resort = &move;
        if (move.to == the_end || std::exchange(searches_[move.to], search_) == search_) continue;
        ways_in_[move.to] = &move;
        queue.push_back(move.to);
      }
      if (last_resort != nullptr) return last_resort;
    }
    return nullptr;
  }

  const Chain& chain_;
  std::vector<Way> ways_out_;
  std::vector<Need> needs_;
  std::mt19937_64& random_;
  std::vector<const Move*> ways_in_;
  std::vector<size_t> searches_;  // by node: the last search that saw it
  size_t search_ = 0;
  size_t steps_ = 0;
};

// A node, and a bit for each wanted arc that is still to take.
using Position = std::pair<Index, uint64_t>;

struct Visit {
  uint64_t cost;
  Position before;
  Index arc;  // the_end between cases
};

using Visits = std::unordered_map<Position, Visit,
                                  decltype([](const Position& at) { return stir(at.first, at.second); })>;

std::vector<Case> cases_up_to(Position at, const Visits& visits) {
  std::vector<Index> arcs;
  for (; visits.at(at).cost != 0; at = visits.at(at).before) {
    const Visit& visit = visits.at(at);
    if (visit.arc != the_end || visit.before.first == the_end) arcs.push_back(visit.arc);
  }
  std::vector<Case> cases;
  for (auto arc = arcs.rbegin(); arc != arcs.rend(); ++arc)
    *arc == the_end ? void(cases.emplace_back()) : cases.back().push_back(*arc);
  return cases;
}

}  // namespace

bool can_walk(const Model& model, const std::vector<Case>& cases) {
  for (const Case& arcs : cases) {
    Index node = 0;
    for (const Index arc : arcs) {
      if (node == the_end) return false;
      const std::span<const Move> moves = model.chain.moves_from(node);
      // A node's moves are in the order of their arcs, and a plain one comes before its twin.
      const auto move = std::ranges::lower_bound(moves, arc, {}, &Move::arc);
      if (move == moves.end() || move->arc != arc) return false;
      node = move->to;
    }
  }
  return true;
}

std::vector<Case> greedy_cover(const Model& model, std::span<const Need> needs, std::mt19937_64& random) {
  GreedyWalk walk(model, needs, random);
  std::vector<Case> cases;
  for (Case arcs; !(arcs = walk.next_case()).empty();) cases.push_back(std::move(arcs));
  return cases;
}

// A*, with a step for each arc still to take as the estimate.
std::optional<std::vector<Case>> exhaustive_cover(const Model& model, std::span<const Need> needs) {
  if (std::ranges::count(needs, Need::wanted) > 63) return std::nullopt;
  std::vector<uint64_t> bits;
  uint64_t next_bit = 1;
  for (const Need need : needs)
    bits.push_back(need == Need::wanted ? std::exchange(next_bit, next_bit << 1) : 0);
  const uint64_t step_cost = Size{0, 1}.cost_in(model);
  Visits visits;
  using Entry =
      std::tuple<uint64_t, uint64_t, Position>;  // the estimate in all, and its part that is to come
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const auto reach = [&](Position at, const Visit& visit) {
    const auto [entry, is_new] = visits.try_emplace(at, visit);
    if (!is_new && entry->second.cost <= visit.cost) return;
    entry->second = visit;
    const uint64_t to_come = step_cost * static_cast<uint64_t>(std::popcount(at.second));
    open.emplace(visit.cost + to_come, to_come, at);
  };
  reach({the_end, next_bit - 1}, {});
  while (!open.empty() && visits.size() < max_searched_positions) {
    const auto [estimate, to_come, at] = open.top();
    open.pop();
    const uint64_t cost = estimate - to_come;
    if (visits.at(at).cost != cost) continue;
    if (at.first == the_end && at.second == 0) return cases_up_to(at, visits);
    if (at.first == the_end) {
      reach({0, at.second}, {cost + Size{1, 0}.cost_in(model), at, the_end});
      continue;
    }
    if (model.may_end_anywhere) reach({the_end, at.second}, {cost, at, the_end});
    for (const Move& move : model.chain.moves_from(at.first)) {
      if (move.kind == Move::Kind::plain)
        reach({move.to, at.second & ~bits[move.arc]}, {cost + step_cost, at, move.arc});
    }
  }
  return std::nullopt;
}

std::vector<bool> find_live_arcs(const Model& model) {
  const std::vector<Way> ways_out = ways_out_of(model);
  std::vector<bool> is_live(model.arcs.size());
  for (const Move& move : model.chain.moves()) {
    if (has_way_out(move, ways_out)) is_live[move.arc] = true;
  }
  return is_live;
}

}  // namespace manx::model
