#include "generate/shrinker.hpp"

#include <algorithm>
#include <cmath>

namespace manx {
namespace {

Unsigned128 distance_between(Unsigned128 a, Unsigned128 b) { return a < b ? b - a : a - b; }

// Halving finds a threshold, but not a fault that strikes here and there. These come first for that.
std::vector<Unsigned128> simpler_ranks(const Domain& domain, Unsigned128 rank) {
  const Unsigned128 zero = domain.rank_of(0);
  std::vector<Unsigned128> ranks;
  for (const ValueClass& one : domain.classes()) ranks.push_back(domain.simplest(one));
  for (const double number : {1, 2, 3, 4, 5, 6, 7, 8})
    ranks.insert(ranks.end(), {domain.rank_of(number), domain.rank_of(-number)});
  if (domain.sort() == Domain::Sort::real) ranks.push_back(domain.rank_of(std::trunc(domain.real_at(rank))));
  std::erase_if(ranks, [&](Unsigned128 other) {
    return domain.class_of(other) == nullptr || distance_between(other, zero) >= distance_between(rank, zero);
  });
  std::ranges::stable_sort(ranks, {}, [&](Unsigned128 other) { return distance_between(other, zero); });
  return ranks;
}

// With a `twin`, that argument is kept equal.
Trials shrink_number(const Domain& domain, Case& best, size_t index, size_t twin) {
  const auto with = [&](Unsigned128 rank) {
    Case trial = best;
    trial[index].rank = trial[twin].rank = rank;
    return trial;
  };
  Case trial;
  for (const Unsigned128 rank : simpler_ranks(domain, best[index].rank)) {
    trial = with(rank);
    const bool fails = co_yield trial;
    if (!fails) continue;
    best = trial;
    break;
  }
  const ValueClass* within = domain.class_of(best[index].rank);
  if (within == nullptr) co_return;
  for (Unsigned128 passing = domain.simplest(*within); distance_between(passing, best[index].rank) > 1;) {
    const Unsigned128 rank =
        std::min(passing, best[index].rank) + distance_between(passing, best[index].rank) / 2;
    trial = with(rank);
    const bool fails = co_yield trial;
    if (fails) best = trial;
    if (!fails) passing = rank;
  }
}

Trials shrink_string(const Domain& domain, Case& best, size_t index) {
  Case trial;
  const auto length = [&] { return best[index].bytes.size(); };
  for (size_t count = length(); count != 0; count /= 2) {
    for (size_t at = 0; at + count <= length() && domain.class_of(length() - count) != nullptr;) {
      trial = best;
      trial[index].rank = trial[index].bytes.erase(at, count).size();
      const bool fails = co_yield trial;
      if (fails) best = trial;
      if (!fails) at += count;
    }
  }
  const char plain = domain.sort() == Domain::Sort::text ? 'a' : '\0';
  for (size_t count = length(); count != 0; count /= 2) {
    for (size_t at = 0; at + count <= length(); at += count) {
      trial = best;
      trial[index].bytes.replace(at, count, count, plain);
      if (trial == best) continue;
      const bool fails = co_yield trial;
      if (fails) best = trial;
    }
  }
}

bool are_twins(std::span<const Domain> domains, const Case& values, size_t a, size_t b) {
  return !domains[a].has_length() && domains[a].sort() == domains[b].sort() && values[a] == values[b] &&
         domains[a].rank_of(0) == domains[b].rank_of(0);
}

}  // namespace

Trials shrink(std::span<const Domain> domains, Case failing) {
  for (Case earlier; earlier != failing;) {
    earlier = failing;
    for (size_t index = 0; index < domains.size(); ++index) {
      for (size_t twin = index; twin < domains.size(); ++twin) {
        if (twin != index && !are_twins(domains, failing, index, twin)) continue;
        Trials trials = domains[index].has_length() ? shrink_string(domains[index], failing, index)
                                                    : shrink_number(domains[index], failing, index, twin);
        while (const Case* trial = trials.trial()) {
          bool fails = false;
          if (twin == index || domains[twin].class_of((*trial)[twin].rank) != nullptr)
            fails = co_yield *trial;
          trials.answer(fails);
        }
      }
    }
  }
}

}  // namespace manx
