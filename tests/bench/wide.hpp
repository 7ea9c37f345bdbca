// wide.hpp: many kinds of work, each at a usual size and at ten times that, to see how the costs grow.
#pragma once
#include "goals.hpp"

namespace bench {

Words wide_case_names();

// A case whose time or memory grows faster than its input counts as a miss.
void measure_wide_case(const std::string& name, Scoreboard& scores);

}  // namespace bench
