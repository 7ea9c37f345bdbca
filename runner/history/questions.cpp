#include "history/questions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/result_text.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::history {
namespace {

constexpr std::string_view select_runs =
    "SELECT id, started, revision, by_farm, seconds, exit_code, EXISTS (SELECT 1 FROM counts WHERE run = id) "
    "FROM runs ";
constexpr std::string_view select_subjects = "SELECT tests.id, images.id, tests.name, platform, build, path ";
constexpr std::string_view by_subject = " ORDER BY tests.name, platform, build, path";

Run run_in(const Query& row) {
  return {row.integer(0),
          row.integer(1),
          row.text(2),
          row.integer(3) != 0,
          row.real(4).value_or(0),
          row.is_null(5) ? std::nullopt : std::optional(static_cast<int>(row.integer(5))),
          row.integer(6) != 0};
}

Subject subject_in(const Query& row) {
  return {row.integer(0), row.integer(1), row.text(2), row.text(3), row.text(4), row.text(5)};
}

template <class Item>
std::vector<Item> all_rows(Query row, Item (*convert)(const Query&)) {
  std::vector<Item> items;
  while (row.next()) items.push_back(convert(row));
  return items;
}

bool is_evidence(Verdict verdict) { return verdict == Verdict::pass || blames_test(verdict); }

}  // namespace

Point Point::in(const Query& row) {
  return {
      row.integer(0), row.real(1).value_or(0), row.real(2).value_or(0), row.real(3).value_or(0), row.real(4),
      row.real(5)};
}

Verdict verdict_named(std::string_view name) {
  const auto* found = std::ranges::find(verdict_names, name);
  return found != verdict_names.end() ? static_cast<Verdict>(found - verdict_names.begin()) : Verdict::error;
}

const Run* Questions::find_run(int64_t id) {
  if (const auto known = runs_.find(id); known != runs_.end()) return &known->second;
  Query row = database_.query(fmt::format("{}WHERE id = ?", select_runs), id);
  return row.next() ? &(runs_[id] = run_in(row)) : nullptr;
}

const Run& Questions::run(int64_t id) {
  if (const Run* found = find_run(id)) return *found;
  throw InputError({database_.path()}, fmt::format("the history has results of run {}, but not that run", id),
                   "delete those results too");
}

std::vector<Run> Questions::latest_runs(size_t count, bool only_by_farm) {
  return all_rows(database_.query(fmt::format("{}WHERE by_farm >= ? ORDER BY id DESC LIMIT ?", select_runs),
                                  only_by_farm, count),
                  run_in);
}

Span Questions::days_before(const Run& last, unsigned days) {
  constexpr int64_t day = int64_t{24} * 60 * 60;
  const auto first =
      database_.integer("SELECT min(id) FROM runs WHERE started > ? - ?", last.started, days * day);
  return {first.value_or(last.id), last.id};
}

// What a partial run would have chosen is not known, so it counts for all the tests of its images.
std::string Questions::caveat(Span span) {
  if (std::string own = run(span.last).caveat(); !own.empty()) return own;
  Query row = database_.query(
      "SELECT tests.id, image, killed FROM (SELECT image, max(run) AS killed FROM runs CROSS JOIN images "
      "CROSS JOIN run_images ON image = images.id AND run = runs.id WHERE runs.id >= ?1 AND NOT by_farm "
      "AND exit_code IS NULL AND sha256 != '' GROUP BY image) AS cut CROSS JOIN tests "
      "WHERE (SELECT max(run) FROM results INDEXED BY results_by_test "
      "WHERE test = tests.id AND image = cut.image) BETWEEN ?1 AND killed - 1",
      span.first);
  while (row.next()) {
    if (removed_in({row.integer(0), row.integer(1)}, span.last)) continue;
    return fmt::format("run {} is under way or was killed, and some tests have had no verdict since it began",
                       row.integer(2));
  }
  return "";
}

Summary Questions::tally(int64_t run) {
  Summary summary;
  for (Query row = database_.query("SELECT verdict, count FROM counts WHERE run = ?", run); row.next();)
    summary.counts[static_cast<size_t>(verdict_named(row.text(0)))] += static_cast<size_t>(row.integer(1));
  return summary;
}

std::vector<TestedImage> Questions::images_of(int64_t run) {
  return all_rows<TestedImage>(
      database_.query(
          "SELECT 0, id, '', platform, build, path, sha256, compiler, emulator, probe, manx_version "
          "FROM images CROSS JOIN run_images ON image = id AND run = ? ORDER BY platform, build, path",
          run),
      [](const Query& row) {
        return TestedImage{
            subject_in(row), {row.text(6), row.text(7), row.text(8), row.text(9)}, row.text(10)};
      });
}

std::vector<Subject> Questions::troubled(Span span) {
  const std::string sql = fmt::format(
      "{}FROM (SELECT DISTINCT test, image FROM results INDEXED BY wrong_results "
      "WHERE verdict IN ('fail', 'fault', 'timeout', 'flaky') AND run BETWEEN ? AND ?) "
      "JOIN tests ON tests.id = test JOIN images ON images.id = image{}",
      select_subjects, by_subject);
  return all_rows(database_.query(sql, span.first, span.last), subject_in);
}

std::vector<Subject> Questions::broken_builds(Span span) {
  return all_rows(database_.query("SELECT DISTINCT 0, 0, '', platform, name, '' FROM builds "
                                  "WHERE run BETWEEN ? AND ? AND state = 'broken' ORDER BY name, platform",
                                  span.first, span.last),
                  subject_in);
}

std::vector<Subject> Questions::subjects_of(int64_t test_id, Span span) {
  const std::string sql = fmt::format(
      "{}FROM tests, images WHERE tests.id = ? AND EXISTS (SELECT 1 FROM results INDEXED BY results_by_test "
      "WHERE test = tests.id AND image = images.id AND run BETWEEN ? AND ?){}",
      select_subjects, by_subject);
  return all_rows(database_.query(sql, test_id, span.first, span.last), subject_in);
}

void Questions::walk_back(const Subject& subject, Span span, const std::function<bool(Outcome)>& take) {
  const auto gravity = [](Verdict verdict) { return std::pair(blames_test(verdict), is_evidence(verdict)); };
  std::optional<Outcome> pending;
  // A build that did not end is no evidence.
  Query row = subject.is_build()
                  ? database_.query(
                        "SELECT run, iif(state = 'broken', 'fail', 'pass') FROM builds "
                        "WHERE name = ? AND platform = ? AND run BETWEEN ? AND ? "
                        "AND state NOT IN ('waiting', 'building', 'unbuilt') ORDER BY run DESC",
                        subject.build, subject.platform, span.first, span.last)
                  : database_.query(
                        "SELECT run, verdict FROM results INDEXED BY results_by_test "
                        "WHERE test = ? AND image = ? AND run BETWEEN ? AND ? ORDER BY run DESC",
                        subject.test_id, subject.image_id, span.first, span.last);
  while (row.next()) {
    const Outcome outcome{row.integer(0), verdict_named(row.text(1))};
    const bool is_new_run = pending && pending->run != outcome.run;
    if (is_new_run && !take(*pending)) return;
    if (!pending || is_new_run || gravity(outcome.verdict) > gravity(pending->verdict)) pending = outcome;
  }
  if (pending) take(*pending);
}

std::vector<std::string> Questions::tags(const Subject& subject, int64_t run) {
  return all_rows<std::string>(
      database_.query("SELECT tag FROM tags WHERE run = ? AND test = ? AND image = ?", run, subject.test_id,
                      subject.image_id),
      [](const Query& row) { return row.text(0); });
}

const std::map<int64_t, std::string>& Questions::build_states(const Subject& subject) {
  const auto [states, is_new] = build_states_.try_emplace({subject.build, subject.platform});
  if (!is_new || subject.build.empty()) return states->second;
  Query row = database_.query(
      "SELECT id, ifnull(state, iif(EXISTS (SELECT 1 FROM builds WHERE run = id), '', 'refused')) "
      "FROM runs LEFT JOIN builds ON run = id AND name = ? AND platform = ? WHERE by_farm",
      subject.build, subject.platform);
  while (row.next()) states->second[row.integer(0)] = row.text(1);
  return states->second;
}

int64_t Questions::last_run_of(const Subject& subject, int64_t last) {
  const std::optional<int64_t> found =
      subject.is_build()
          ? database_.integer("SELECT max(run) FROM builds WHERE name = ? AND platform = ? AND run <= ?",
                              subject.build, subject.platform, last)
          : database_.integer(
                "SELECT max(run) FROM results INDEXED BY results_by_test WHERE test = ? AND image = ? AND "
                "run <= ?",
                subject.test_id, subject.image_id, last);
  return found.value_or(0);
}

std::optional<int64_t> Questions::removed_in(const Subject& subject, int64_t last) {
  const int64_t seen = last_run_of(subject, last);
  // An image that lists its tests only when it runs may not have come so far.
  const auto ran_well = [&](int64_t id) {
    return !database_.integer(
        "SELECT 1 FROM counts WHERE run = ? AND image = ? AND verdict IN ('not-run', 'error')", id,
        subject.image_id);
  };
  const std::map<int64_t, std::string>& states = build_states(subject);
  for (auto later = states.upper_bound(seen); later != states.upper_bound(last); ++later) {
    const auto& [id, state] = *later;
    if (state.empty() || ((state == "tested" || state == "built") && ran_well(id))) return id;
  }
  if (!subject.build.empty()) return std::nullopt;
  Query row = database_.query(
      "SELECT run FROM run_images JOIN runs ON id = run WHERE image = ?1 AND run > ?2 AND run <= ?3 "
      "AND is_whole AND exit_code IN (0, 1) "
      "AND lists = ifnull((SELECT lists FROM run_images WHERE image = ?1 AND run = ?2), '') ORDER BY run",
      subject.image_id, seen, last);
  while (row.next()) {
    if (ran_well(row.integer(0))) return row.integer(0);
  }
  return std::nullopt;
}

std::vector<Outcome> Questions::course(const Subject& subject, Span span) {
  std::vector<Outcome> outcomes;
  walk_back(subject, span, [&](Outcome outcome) {
    outcomes.push_back(outcome);
    return true;
  });
  std::ranges::reverse(outcomes);
  if (outcomes.empty() || subject.is_build()) return outcomes;
  std::vector<Outcome> with_gaps;
  const std::vector<int64_t> due = runs_due(subject, {outcomes[0].run, span.last});
  for (size_t index = 0; index < outcomes.size(); ++index) {
    with_gaps.push_back(outcomes[index]);
    const int64_t next = index + 1 < outcomes.size() ? outcomes[index + 1].run : INT64_MAX;
    for (auto id = std::ranges::upper_bound(due, outcomes[index].run);
         id != due.end() && *id < next && !removed_in(subject, *id); ++id)
      with_gaps.push_back({*id, Verdict::not_run});
  }
  return with_gaps;
}

std::vector<int64_t> Questions::runs_due(const Subject& subject, Span span) {
  std::vector<int64_t> due;
  const std::map<int64_t, std::string>& states = build_states(subject);
  for (auto run = states.lower_bound(span.first); run != states.upper_bound(span.last); ++run)
    due.push_back(run->first);
  if (!subject.build.empty()) return due;
  // What a run with no result at all would have chosen is not known.
  Query row = database_.query(
      "SELECT id FROM run_images JOIN runs ON id = run WHERE image = ?1 AND run BETWEEN ?2 AND ?3 "
      "AND exit_code IS NOT 0 AND (NOT EXISTS (SELECT 1 FROM counts WHERE run = id) OR (is_whole AND lists = "
      "ifnull((SELECT lists FROM run_images WHERE image = ?1 AND run = (SELECT max(run) FROM results "
      "INDEXED BY results_by_test WHERE test = ?4 AND image = ?1 AND run <= id)), ''))) ORDER BY run",
      subject.image_id, span.first, span.last, subject.test_id);
  while (row.next()) due.push_back(row.integer(0));
  return due;
}

std::optional<Breakage> Questions::breakage(const Subject& subject, int64_t last) {
  Breakage found;
  int64_t since = 0;
  walk_back(subject, {0, last}, [&](Outcome outcome) {
    if (outcome.verdict == Verdict::pass) found.last_pass = run(outcome.run);
    if (blames_test(outcome.verdict)) {
      if (found.run_count++ == 0) found.latest = outcome;
      if (outcome.verdict == Verdict::flaky) ++found.flaky_count;
      since = outcome.run;
    }
    return !found.last_pass;
  });
  if (found.run_count == 0 || removed_in(subject, last)) return std::nullopt;
  found.since = run(since);
  Query row = subject.is_build()
                  ? database_.query("SELECT note, '' FROM builds WHERE name = ? AND platform = ? AND run = ?",
                                    subject.build, subject.platform, found.latest.run)
                  : database_.query(
                        "SELECT headline, board FROM results INDEXED BY results_by_test "
                        "WHERE test = ? AND image = ? AND run = ? AND verdict = ?",
                        subject.test_id, subject.image_id, found.latest.run, name_of(found.latest.verdict));
  if (!row.next()) return found;
  found.headline = first_line(row.text(0));
  found.board = row.text(1);
  return found;
}

std::string Questions::flakiness(const Subject& subject, Span span) {
  std::vector<Outcome> outcomes = course(subject, span);
  std::erase_if(outcomes, [](Outcome outcome) { return !is_evidence(outcome.verdict); });
  std::map<std::string_view, bool> passed_at;  // by commit
  const Run* undecided = nullptr;
  size_t changes = 0;
  for (size_t index = 0; index < outcomes.size(); ++index) {
    const bool passed = outcomes[index].verdict == Verdict::pass;
    if (index != 0 && passed != (outcomes[index - 1].verdict == Verdict::pass)) ++changes;
    const Run& of = run(outcomes[index].run);
    const bool names_sources = !of.revision.empty() && !of.revision.ends_with("-dirty");
    if (names_sources && passed_at.try_emplace(of.revision, passed).first->second != passed) undecided = &of;
  }
  std::vector<std::string> evidence;
  const std::string runs = count_of(outcomes.size(), "run");
  if (const auto count = std::ranges::count(outcomes, Verdict::flaky, &Outcome::verdict); count != 0)
    evidence.push_back(fmt::format("flaky in {} of {}", count, runs));
  if (undecided != nullptr)
    evidence.push_back("both passed and failed at commit " + undecided->short_revision());
  // Two changes are a fault and its fix, and a third may be the next fault.
  if (changes > 3) evidence.push_back(fmt::format("its verdict changed {} times in {}", changes, runs));
  if (evidence.empty() || removed_in(subject, span.last)) return "";
  return fmt::format("{}", fmt::join(evidence, "; "));
}

std::vector<Series> Questions::series(Span span, std::optional<int64_t> test_id) {
  const std::string sql = fmt::format(
      "{}, series.id, series.name, unit FROM series JOIN tests ON tests.id = test "
      "JOIN images ON images.id = image WHERE test BETWEEN ? AND ? "
      "AND EXISTS (SELECT 1 FROM measurements WHERE series = series.id AND run BETWEEN ? AND ?) "
      "ORDER BY tests.name, series.name, platform, build, path",
      select_subjects);
  return all_rows<Series>(
      database_.query(sql, test_id.value_or(0), test_id.value_or(INT64_MAX), span.first, span.last),
      [](const Query& row) { return Series{row.integer(6), subject_in(row), row.text(7), row.text(8)}; });
}

std::vector<Point> Questions::trend(const Series& series, Span span, size_t most) {
  std::vector<Point> points =
      all_rows(database_.query("SELECT run, mean, least, most, low, high FROM measurements "
                               "WHERE series = ? AND run BETWEEN ? AND ? ORDER BY run DESC LIMIT ?",
                               series.id, span.first, span.last, most),
               Point::in);
  std::ranges::reverse(points);
  return points;
}

}  // namespace manx::history
