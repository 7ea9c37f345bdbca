// Each case follows an earlier one up to some step, takes another move there, and then the likeliest way to
// the end. Its cost, the negated logarithm of its probability, is known before it is spelt out.
#include "tools/model/cases/likely.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "system/notices.hpp"

namespace manx::model {
namespace {

double cost_of(const Move& move) { return std::max(-std::log(move.probability), 0.0); }

struct Detour {
  double cost = 0;
  size_t earlier_case = 0;
  size_t shared_steps = 0;
  const Move* move = nullptr;

  bool operator<(const Detour& other) const {
    return std::tie(cost, earlier_case, shared_steps, move) <
           std::tie(other.cost, other.earlier_case, other.shared_steps, other.move);
  }
};

}  // namespace

std::vector<LikelyCase> likeliest_cases(const Model& model, size_t count) {
  const std::vector<Way> ways = model.chain.cheapest_ways(cost_of);
  const auto way_from = [&](Index node) { return node == the_end ? ways.back() : ways[node]; };
  std::vector<LikelyCase> cases;
  size_t steps = 0;
  Progress progress(count);
  for (std::set<Detour> open{{ways[0].cost}}; !open.empty() && cases.size() < count;) {
    const Detour detour = open.extract(open.begin()).value();
    Case arcs;
    if (detour.move != nullptr) {
      const Case& earlier = cases[detour.earlier_case].arcs;
      arcs.assign(earlier.begin(), earlier.begin() + static_cast<ptrdiff_t>(detour.shared_steps));
      arcs.push_back(detour.move->arc);
    }
    for (Index node = detour.move == nullptr ? 0 : detour.move->to; node != the_end;
         node = ways[node].first->to) {
      for (const Move& other : model.chain.moves_from(node)) {
        if (&other == ways[node].first || other.probability == 0) continue;
        const double extra = cost_of(other) + way_from(other.to).cost - ways[node].cost;
        open.insert({detour.cost + extra, cases.size(), arcs.size(), &other});
        if (open.size() > count) open.erase(std::prev(open.end()));
      }
      arcs.push_back(ways[node].first->arc);
    }
    check_step_count(steps += arcs.size(), "ask for fewer cases");
    progress.show(cases.size(), "cases found");
    cases.push_back({std::move(arcs), std::exp(-detour.cost)});
  }
  return cases;
}

}  // namespace manx::model
