// html_parts.hpp: pieces of a run, for any page that shows one.
#pragma once
#include <optional>
#include <string>
#include <vector>

#include "events/events.hpp"
#include "page/parts.hpp"
#include "report/matrix.hpp"

namespace manx {

// Manx's version, and each image with its SHA-256 and tools.
pages::Html provenance_html(const RunStart& start);

// What follows a page's heading: the run's time, properties and problems, and its provenance in a closed
// section.
pages::Html run_html(const RunStart& start, double seconds, const std::vector<Problem>& problems);

pages::Choice platform_choice(const std::vector<std::string>& platforms);

void add_verdict_cells(const std::vector<std::optional<Verdict>>& cells, std::string& page);

// A line for each way in which the row's test did not pass, with the platforms where that happened. If it
// failed anywhere, only the failures are told.
pages::Html captions_html(const Matrix& matrix, const Matrix::Row& row);

}  // namespace manx
