#include "cli/run_history.hpp"

#include <fmt/format.h>

#include "history/earlier_values.hpp"
#include "history/format.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

const std::string& history_of_image(RunOptions& options, size_t index) {
  return options.reports.history.empty() ? options.of_image(index).reports.history : options.reports.history;
}

}  // namespace

std::vector<history::Scope> scopes_of(RunOptions& options, const RunPlan& plan) {
  std::vector<history::Scope> scopes;
  for (size_t index = 0; index < plan.images.size(); ++index) {
    const RunOptions& own = options.of_image(index);
    const RecordedImage& record = plan.records[index];
    const Selection& common = options.plan.selection;
    std::string lists;
    for (const PlanSource& source : (common.sources.empty() ? own.plan.selection : common).sources)
      lists += printable(fmt::format("{}{}{}\n", source.test, source.test.empty() ? "" : "=", source.file));
    if (record.generated != 0) lists += fmt::format("generated from {}\n", record.seed.value_or(0));
    if (!options.project.empty() && options.project[index].has_stories) lists += "stories\n";
    scopes.push_back({std::string(trim(lists)), record.is_whole && !options.only_failed && !options.step &&
                                                    own.shard_count == 1 &&
                                                    own.plan.selection.patterns.empty()});
  }
  return scopes;
}

void require_history_for_drift(RunOptions& options, const RunPlan& plan) {
  for (size_t index = 0; index < plan.images.size(); ++index) {
    const Limits& limits = options.of_image(index).settings.host_checks.limits;
    const std::vector<const Limit*> relative = PlatformLimits(limits, plan.boards[index].name).relative();
    if (relative.empty() || !history_of_image(options, index).empty() || limits.is_elsewhere("history"))
      continue;
    throw InputError({limits.file, relative[0]->line},
                     "a drift needs earlier runs, and this run has no history",
                     advice_on_limit("add --history FILE.", "history"));
  }
}

void load_earlier_values(RunOptions& options, const RunPlan& plan, NewBaselines& baselines) {
  for (size_t index = 0; index < plan.images.size(); ++index) {
    HostCheckSettings& settings = options.of_image(index).settings.host_checks;
    const std::string& platform = plan.boards[index].name;
    const std::string& image = plan.images[index].path();
    const PlatformLimits limits(settings.limits, platform);
    if (limits.relative().empty() || history_of_image(options, index).empty()) continue;
    const auto database =
        history::open_history(history_of_image(options, index), history::Database::Access::write);
    settings.earlier[image] = history::earlier_values(
        *database, database->integer("SELECT max(id) FROM runs").value_or(0) + 1,
        {.platform = platform, .path = history::stored_path(printable(image))}, limits);
    settings.on_no_baseline = [&baselines, file = limits.file()](std::string_view test) {
      const std::lock_guard lock(baselines.mutex);
      baselines.tests[file].emplace(test);
    };
  }
}

}  // namespace manx
