// order.hpp: splits a plan into shards, and shuffles it. Both give the same answer on every host.
#pragma once
#include <cstdint>

#include "plan/plan.hpp"

namespace manx {

// Keeps every `count`th job, from the `shard`th. Shards count from 1.
void keep_shard(Plan& plan, unsigned shard, unsigned count);

// Any two jobs keep their order for one seed, whatever else is selected. So a failure that depends
// on order can be narrowed down by leaving tests out.
void shuffle(Plan& plan, uint64_t seed);

}  // namespace manx
