// plan_options.hpp: the images and the choice of tests, which several commands take.
#pragma once
#include "cli/command.hpp"
#include "plan/selection.hpp"

namespace manx {

struct PlanOptions {
  std::vector<std::string> images;
  Selection selection;
};

void add_plan_options(Command& command, PlanOptions& plan);

}  // namespace manx
