// workload.hpp: writes one suite in any dialect. Every check passes.
#pragma once
#include "dialects.hpp"
#include "process.hpp"

namespace bench {

struct Workload {
  const Dialect* dialect = &manx_c;
  size_t tests = 100;
  size_t checks = 1;  // in each test
  std::string board = "pc";
  size_t tests_in_file = 100;
  bool can_fail = false;  // with BENCH_FAIL set, the first check of each test then fails
};

// Writes subject.c, which is the code under test, and the files that it returns: tests_N, and any main.
Words write_sources(const Workload& workload, const Path& folder);

}  // namespace bench
