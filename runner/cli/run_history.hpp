// run_history.hpp: what `manx run` tells a history about its plan, and what it takes from one.
#pragma once
#include <map>
#include <mutex>
#include <set>

#include "cli/run_plan.hpp"
#include "history/recorder.hpp"

namespace manx {

// By image.
std::vector<history::Scope> scopes_of(RunOptions& options, const RunPlan& plan);

// A limit with a drift would check nothing without a history. Throws InputError.
void require_history_for_drift(RunOptions& options, const RunPlan& plan);

// The tests whose drift could not be checked, since this run has their first values.
struct NewBaselines {
  std::mutex mutex;
  std::map<std::string, std::set<std::string>> tests;  // by limits file
};

// Once the histories exist. The run will fill in `baselines`.
void load_earlier_values(RunOptions& options, const RunPlan& plan, NewBaselines& baselines);

}  // namespace manx
