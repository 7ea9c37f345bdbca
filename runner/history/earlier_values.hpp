// earlier_values.hpp: what a history holds for the limits that are relative to earlier runs.
#pragma once
#include "history/questions.hpp"
#include "host_checks/limits.hpp"

namespace manx::history {

// Of the image with that platform, build and path, from the runs in which each test passed. `prefix` goes
// before the names of a pair's measurements.
EarlierValues earlier_values(Database& database, int64_t this_run, const Subject& image,
                             const PlatformLimits& limits, const std::string& prefix = "");

}  // namespace manx::history
