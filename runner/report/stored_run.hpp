// stored_run.hpp: reads back what --json wrote. Every later release must open format 1 whole.
#pragma once
#include <functional>
#include <unordered_set>

#include "events/events.hpp"

namespace manx {

// Owns the text that the views of a Result point into.
using TextPool = std::unordered_set<std::string>;

struct StoredRun {
  std::string path;
  RunStart start;
  std::vector<Result> results;
  std::vector<Problem> problems;
  std::vector<std::string> unmet_limits;  // errors, which stand only if every shard has them
  std::optional<Summary> summary;         // none if the file was cut short
};

// One run, or several if files were joined with `cat`. Fields and events that a later release adds are passed
// over. Throws InputError.
std::vector<StoredRun> read_stored_runs(const std::string& path, TextPool& pool);

// For a run that is still being written. The function takes each whole line, and gives the run so far, whose
// results and problems the caller may take away. `name` and `pool` must outlive it. It throws InputError.
std::function<StoredRun&(std::string_view line)> follow_stored_run(const std::string& name, TextPool& pool);

}  // namespace manx
