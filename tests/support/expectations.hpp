// expectations.hpp: holds a run of a fixture to what the fixture's own source says must happen.
//
//   a test's name   starts with its verdict: pass_, fail_, skip_, fault_ or timeout_
//   reports: a | b  a failure is reported at this line, with each part in its message, and none elsewhere
//   prints: a       on a test's first line: its output, or its reason for skipping, holds this
//   trace: f g      on a test's first line: its backtrace has these functions, in this order
#pragma once
#include "tests/support/report.hpp"

namespace tests {

// Every test that the image lists must have a result.
void check_fixture(const std::string& image, const Words& options = {});

}  // namespace tests
