// options.hpp: the command line, parsed and checked.
#pragma once
#include <variant>

#include "launch/image_run.hpp"
#include "plan/selection.hpp"

namespace manx {

// What `list` and `run` share.
struct PlanOptions {
  std::vector<std::string> images;
  Selection selection;
  std::string board;
};

struct ListOptions {
  PlanOptions plan;
  bool steps = false;
};

struct RunOptions {
  PlanOptions plan;
  RunSettings settings;
  std::string junit;
  std::string json;
  std::optional<uint64_t> seed;  // set if the order is shuffled
  unsigned shard = 1;
  unsigned shard_count = 1;
  unsigned jobs = 1;
  bool verbose = false;
  std::vector<std::pair<std::string, std::string>> properties;
  std::string program;  // as it was called
};

// An exit code if there is nothing left to do, as after --help. Throws InputError.
std::variant<ExitCode, ListOptions, RunOptions> parse_options(int count, const char* const* words);

}  // namespace manx
