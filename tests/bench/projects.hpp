// projects.hpp: builds programs as a user does: with CMake, the installed package and MinSizeRel.
//
// The builds stay in the work folder, so a second run only checks them.
#pragma once
#include "workload.hpp"

namespace bench {

Path installed_prefix();
Path runner();

// A file or folder beside this one.
Path own_file(const std::string& name);

// Where a workload's sources are. Its program is in build/ below that.
Path folder_of(const Workload& workload);

// Each returns the program.
Path build(const Workload& workload);
Path build_manx_source(const Path& source, const std::string& board, const std::string& options = "");

// For files that need not last.
Path scratch_file(const std::string& name);

// `manx run`, with proof that so many tests passed and none failed.
Job manx_passes(size_t tests, Words words);

}  // namespace bench
