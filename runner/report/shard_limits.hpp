// shard_limits.hpp: finds the limits that met no measurement in any shard of a run, which no one shard can
// tell.
#pragma once
#include <string>
#include <vector>

#include "report/stored_run.hpp"

namespace manx {

// Their errors.
std::vector<std::string> limits_met_by_no_shard(const std::vector<StoredRun>& runs);

}  // namespace manx
