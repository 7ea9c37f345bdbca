// plan_copy.hpp: lets a framework run a changed copy of a plan, which is gone before the reports are written.
#pragma once
#include "run/image_run.hpp"

namespace manx {

// A result's name points into its job. With these settings it points into the same job of `original`.
RunSettings with_lasting_names(RunSettings settings, const Plan& copy, const Plan& original);

}  // namespace manx
