// walker.hpp: draws random walks of a chain. A seed gives the same walks with any compiler.
#pragma once
#include <cstdint>
#include <random>

#include "tools/model/usage/chain.hpp"

namespace manx::model {

class Walker {
 public:
  explicit Walker(const Chain& chain);

  // Each pair starts a stream of its own, so that one case can be drawn again without the others.
  void restart(uint64_t seed, uint64_t number);

  const Move& move_from(Index node);

 private:
  const Chain& chain_;
  std::vector<double> sums_;  // by move: its probability, with those of the node's earlier moves
  std::mt19937_64 random_;
};

// Stirs `value` into `hash`.
constexpr uint64_t stir(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15 + 1;
  hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 29;
}

}  // namespace manx::model
