// package.hpp: what becomes of a run's folder once the run has ended. Each may throw.
#pragma once
#include <cstdint>

#include "history/database.hpp"
#include "tools/farm/farm_file.hpp"

namespace manx::farm {

// Writes SHA256SUMS, the archive, and the archive's own checksum. Returns the archive's path.
std::string make_package(const std::string& run_folder, int64_t run);

void publish_package(const Farm& farm, const std::string& package, const std::string& run_folder, int64_t run,
                     int exit_code);

// Removes the folders of all but the newest `keep` runs and the newest that passed.
void prune_runs(history::Database& database, const std::string& out, unsigned keep);

}  // namespace manx::farm
