// gaps.hpp: what is missing from a set of stored runs. A set with a gap is never green.
#pragma once
#include "report/stored_run.hpp"

namespace manx {

// A message for each file that was cut short or lost results, and for each image that lacks shards.
std::vector<std::string> find_gaps(const std::vector<StoredRun>& runs);

}  // namespace manx
