// stored_results.hpp: the sample of stored results, and a way to ask a report's XML.
#pragma once
#include "tests/support/report.hpp"

namespace tests {

// Format 1, with every event, field and verdict, and text that tries to pass for markup. Never edit it.
inline std::string stored_sample() { return source_folder() / "tests/runner/report/format_1.jsonl"; }

inline std::string xpath(const std::string& query, const std::string& file = "r.xml") {
  return squeeze(must_run({"xmllint", "--xpath", query, file}));
}

}  // namespace tests
