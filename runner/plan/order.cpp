#include "plan/order.hpp"
#include <algorithm>

namespace manx {
namespace {

uint64_t rank(std::string_view name, uint64_t seed) {
  uint64_t hash = seed;
  for (const char c : name) {
    hash = (hash + static_cast<unsigned char>(c) + 1) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  }
  return hash * 0xbf58476d1ce4e5b9;
}

}  // namespace

void keep_shard(Plan& plan, unsigned shard, unsigned count) {
  if (count == 1) return;
  Plan kept;
  for (size_t index = shard - 1; index < plan.size(); index += count) kept.push_back(std::move(plan[index]));
  plan = std::move(kept);
}

void shuffle(Plan& plan, uint64_t seed) {
  std::vector<std::pair<uint64_t, size_t>> ranks;
  for (size_t index = 0; index < plan.size(); ++index)
    ranks.emplace_back(rank(plan[index].name(), seed), index);
  std::ranges::sort(ranks);
  Plan shuffled;
  shuffled.reserve(plan.size());
  for (const auto& [unused, index] : ranks) shuffled.push_back(std::move(plan[index]));
  // Each part of a split image is flashed once.
  std::ranges::stable_sort(shuffled, {}, [](const Job& job) { return job.test->part; });
  plan = std::move(shuffled);
}

}  // namespace manx
