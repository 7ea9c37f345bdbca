// run_history.hpp: what `manx run` tells a history about its plan, and what it takes from one.
#pragma once
#include "cli/run_plan.hpp"
#include "history/recorder.hpp"

namespace manx {

// By image.
std::vector<history::Scope> scopes_of(RunOptions& options, const RunPlan& plan);

// A limit with a drift would check nothing without a history. Throws InputError.
void require_history_for_drift(RunOptions& options, const RunPlan& plan);

// Once the histories exist.
void load_earlier_values(RunOptions& options, const RunPlan& plan);

}  // namespace manx
