// sampler.hpp: an endless row of cases: each boundary value, then their combinations, then random values.
//
// It uses only the raw bits of a standard generator, so a seed gives the same cases everywhere.
#pragma once
#include <cstdint>
#include <random>
#include <span>

#include "generate/domain.hpp"

namespace manx {

using Case = std::vector<Datum>;

class Sampler {
 public:
  // At most `max_combinations` cases combine boundary values.
  Sampler(std::span<const Domain> domains, uint64_t seed, size_t max_combinations);

  Case next();

 private:
  Unsigned128 up_to(Unsigned128 most);
  size_t below(size_t count) { return static_cast<size_t>(up_to(count - 1)); }
  Unsigned128 draw_rank(size_t parameter);
  Datum draw(size_t parameter);

  std::span<const Domain> domains_;
  std::mt19937_64 random_;
  std::vector<std::vector<Datum>> boundaries_;
  size_t longest_row_ = 0;
  size_t combinations_ = 1;
  bool has_all_combinations_ = true;
  size_t made_ = 0;
};

}  // namespace manx
