// html_parts.hpp: pieces of a run, for any page that shows one.
#pragma once
#include <vector>

#include "events/events.hpp"
#include "page/parts.hpp"

namespace manx {

// Manx's version, and each image with its SHA-256 and tools.
pages::Html provenance_html(const RunStart& start);

// What follows a page's heading: the run's time, properties and problems, and its provenance in a closed
// section.
pages::Html run_html(const RunStart& start, double seconds, const std::vector<Problem>& problems);

}  // namespace manx
