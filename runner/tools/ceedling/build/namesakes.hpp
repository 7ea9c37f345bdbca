// namesakes.hpp: the files that may hide another from an #include.
//
// A build tool watches only the files that were read, and so misses a new one that hides one of those.
#pragma once
#include "tools/ceedling/project/setting.hpp"

namespace manx::ceedling {

// Those of `files` that have the name of another, or whose path ends like one below `outer_folders`.
Words namesakes_among(const Words& files, const Words& outer_folders);

}  // namespace manx::ceedling
