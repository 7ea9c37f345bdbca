#include "history/earlier_values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "system/notices.hpp"

namespace manx::history {

EarlierValues earlier_values(Database& database, const Subject& image, const PlatformLimits& limits,
                             const std::string& prefix) {
  const std::vector<const Limit*> relative = limits.relative();
  if (relative.empty()) return {};
  const int64_t next_run = database.integer("SELECT max(id) FROM runs").value_or(0) + 1;
  std::map<std::string, unsigned> run_counts;  // by measurement
  for (const Limit* limit : relative) {
    const Drift drift = limit->drift.value_or(Drift());
    run_counts[limit->name] = std::max(run_counts[limit->name], drift.runs);
    if (drift.since_run > next_run) {
      warn({limits.file(), limit->line},
           fmt::format("this drift is not checked, since the history has not come to run {}",
                       drift.since_run));
    }
  }
  EarlierValues earlier;
  bool is_known = false;
  Query series = database.query(
      "SELECT series.id, test, image, tests.name, series.name, unit FROM series JOIN tests ON tests.id = "
      "test "
      "WHERE image = (SELECT id FROM images WHERE platform = ? AND build = ? AND path = ?)",
      image.platform, image.build, image.path);
  while (series.next()) {
    is_known = true;
    if (!series.text(4).starts_with(prefix)) continue;
    const auto wanted = run_counts.find(series.text(4).substr(prefix.size()));
    if (wanted == run_counts.end()) continue;
    // The steps of a pair run under their own names.
    std::vector<EarlierValue>& values = earlier[{prefix.empty() ? series.text(3) : "", wanted->first}];
    Query row = database.query(
        "SELECT run, least, most FROM measurements WHERE series = ? AND (SELECT min(verdict = 'pass') FROM "
        "results "
        "INDEXED BY results_by_test WHERE test = ? AND image = ? AND run = measurements.run) "
        "ORDER BY run DESC LIMIT ?",
        series.integer(0), series.integer(1), series.integer(2), wanted->second);
    while (row.next())
      values.push_back({row.integer(0), row.real(1).value_or(0), row.real(2).value_or(0), series.text(5)});
    std::ranges::sort(values, std::greater(), &EarlierValue::run);
  }
  const auto has_run = [&] {
    return database.integer(
        "SELECT 1 FROM counts WHERE verdict = 'pass' AND image = "
        "(SELECT id FROM images WHERE platform = ? AND build = ? AND path = ?)",
        image.platform, image.build, image.path);
  };
  if (!is_known && !has_run()) {
    warn({limits.file()},
         fmt::format("no drift is checked on {}, since the history has no earlier run of it", image.where()));
  }
  return earlier;
}

}  // namespace manx::history
