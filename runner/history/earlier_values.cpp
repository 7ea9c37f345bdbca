#include "history/earlier_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "system/notices.hpp"

namespace manx::history {
namespace {

// What the limits of one name need between them.
struct Wanted {
  unsigned latest_runs = 0;
  std::set<int64_t> first_runs;
};

// `series` is at a row that begins with its id, test and image, and ends with its unit.
void add_values(Database& database, const Query& series, int64_t from_run, const char* order, size_t count,
                std::vector<EarlierValue>& values) {
  Query row = database.query(
      fmt::format("SELECT run, least, most FROM measurements WHERE series = ? AND run >= ? AND "
                  "(SELECT min(verdict = 'pass') FROM results INDEXED BY results_by_test "
                  "WHERE test = ? AND image = ? AND run = measurements.run) ORDER BY run {} LIMIT ?",
                  order),
      series.integer(0), from_run, series.integer(1), series.integer(2), count);
  while (row.next())
    values.push_back({row.integer(0), row.real(1).value_or(0), row.real(2).value_or(0), series.text(5)});
}

}  // namespace

EarlierValues earlier_values(Database& database, int64_t this_run, const Subject& image,
                             const PlatformLimits& limits, const std::string& prefix) {
  std::map<std::string, Wanted> by_name;
  for (const Limit* limit : limits.relative()) {
    const Drift drift = limit->drift.value_or(Drift());
    Wanted& wanted = by_name[limit->name];
    wanted.latest_runs = std::max(wanted.latest_runs, drift.runs);
    wanted.first_runs.insert(drift.first_run(this_run));
    if (drift.since_run > this_run) {
      warn({limits.file(), limit->line},
           fmt::format("since_run = {} is ignored, since this is only run {}", drift.since_run, this_run));
    }
  }
  if (by_name.empty()) return {};
  EarlierValues earlier{this_run};
  Query series = database.query(
      "SELECT series.id, test, image, tests.name, series.name, unit FROM series "
      "JOIN tests ON tests.id = test "
      "WHERE image = (SELECT id FROM images WHERE platform = ? AND build = ? AND path = ?)",
      image.platform, image.build, image.path);
  while (series.next()) {
    if (!series.text(4).starts_with(prefix)) continue;
    const auto wanted = by_name.find(series.text(4).substr(prefix.size()));
    if (wanted == by_name.end()) continue;
    // The steps of a pair run under their own names.
    std::vector<EarlierValue>& values = earlier.series[{prefix.empty() ? series.text(3) : "", wanted->first}];
    add_values(database, series, 1, "DESC", wanted->second.latest_runs, values);
    for (const int64_t first_run : wanted->second.first_runs)
      add_values(database, series, first_run, "ASC", baseline_runs, values);
    std::ranges::sort(values, std::greater(), &EarlierValue::run);
    values.erase(std::ranges::unique(values, {}, &EarlierValue::run).begin(), values.end());
  }
  std::erase_if(earlier.series, [](const auto& entry) { return entry.second.empty(); });
  return earlier;
}

}  // namespace manx::history
