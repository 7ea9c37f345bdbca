// stragglers.hpp: what a session knows of the threads and children that outlive their test, on the PC.
#pragma once
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "verdict/attempt.hpp"

namespace manx {

struct Stragglers {
  // The sender of the next event or halt.
  struct Origin {
    size_t call = 0;  // that started it, from 1
    bool is_child = false;
  };

  // A straggler's failure or crash, under the name that it will be reported by.
  struct Finding {
    std::string name;
    Attempt attempt;
    std::optional<Address> expected_site;  // of a statement that was to fault just then
  };

  void on_new_process() {
    jobs_of_calls.clear();
    concluded_calls = 0;
    origin.reset();
  }

  std::vector<std::string> jobs_of_calls;  // for each call that has ended in this process
  size_t concluded_calls = 0;              // the rest belong to the present job
  std::optional<Origin> origin;
  std::optional<Finding> held;  // until the interrupted job has run again
};

}  // namespace manx
