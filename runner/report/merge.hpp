// merge.hpp: makes one run of many, with one verdict for each test and image.
#pragma once
#include <cstdint>

#include "report/stored_run.hpp"

namespace manx {

struct MergedRun {
  RunStart start;
  std::vector<Result> results;
  std::vector<Problem> problems;  // those that were stored, and every gap
  uint64_t wire_bytes = 0;
  double seconds = 0;
  bool was_interrupted = false;
};

// An image is known by its path and its board. Nothing that went wrong is erased by a pass in another run.
MergedRun merge_runs(std::vector<StoredRun> runs);

// Runs may have had different builds or tools. No one of them can then stand for all, so each is named.
void merge_fact(std::string& kept, const std::string& later);

// Whether the runs differed in such a fact, or in a property. It still shows once the merge has been stored.
bool names_several_facts(std::string_view fact);
bool names_several_values(std::string_view property);

}  // namespace manx
