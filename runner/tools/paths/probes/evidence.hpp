// evidence.hpp: what the probes of one function have seen.
#pragma once
#include <map>

#include "tools/paths/source/program.hpp"

namespace manx::paths {

// Tests are known by their places in the run.
struct Evidence {
  std::string obstacle;  // why it has no probes
  std::string gap;       // why some of its calls have none
  bool is_in_image = false;
  bool has_misfit = false;                     // some calls fitted no path of the source, and were left out
  std::vector<std::pair<size_t, Path>> calls;  // each different one that finished, with its first test
  std::set<size_t> tests;                      // all that entered it
  std::set<size_t> taken_branches;             // also by calls that did not finish
  std::set<size_t> entered_handlers;
  std::set<size_t> taken_handler_branches;
  std::set<std::string> instantiations;
  // For each predicate, the numbers of its evaluations with the first test of each.
  std::map<size_t, std::map<size_t, size_t>> evaluations;
};

}  // namespace manx::paths
