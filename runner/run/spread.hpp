// spread.hpp: --parallel, which runs one image's plan on several processes or emulators at once.
#pragma once
#include <cstddef>
#include <semaphore>
#include <string>

#include "run/image_run.hpp"

namespace manx {

struct Spread {
  size_t max_targets = 1;
  // All the images share them. The caller has taken one for the first target.
  std::counting_semaphore<>* free_cores = nullptr;
  std::string layout;  // the one to follow, if any, and afterwards the one that came about
};

// For a plan whose jobs need nothing of each other. It is spread if `run` asks for that, and its board
// allows.
void run_independent_jobs(const ImageRun& run, const RunSettings& settings, EventStream& events);

}  // namespace manx
