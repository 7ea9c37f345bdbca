#include "history/story_tables.hpp"

#include <set>

#include "history/questions.hpp"

namespace manx::history {
namespace {

constexpr const char* story_schema = R"sql(
CREATE TABLE IF NOT EXISTS story_iterations (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS story_sources (
  id INTEGER PRIMARY KEY, iteration INTEGER NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL,
  file TEXT NOT NULL, is_epic INTEGER NOT NULL, facts TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS story_sources_by_iteration ON story_sources (iteration);
CREATE TABLE IF NOT EXISTS story_cases (
  source INTEGER NOT NULL, id TEXT NOT NULL, title TEXT NOT NULL, priority TEXT NOT NULL,
  wording INTEGER NOT NULL, facts TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS story_cases_by_source ON story_cases (source);
CREATE TABLE IF NOT EXISTS story_verdicts (
  iteration INTEGER NOT NULL, case_id TEXT NOT NULL, wording INTEGER NOT NULL, platform TEXT NOT NULL,
  is_manual INTEGER NOT NULL, verdict TEXT NOT NULL, note TEXT NOT NULL, time INTEGER NOT NULL,
  seconds REAL NOT NULL);
CREATE INDEX IF NOT EXISTS story_verdicts_by_iteration ON story_verdicts (iteration);
CREATE TABLE IF NOT EXISTS story_failed_steps (
  verdict_row INTEGER PRIMARY KEY, step INTEGER NOT NULL, blamed_facts TEXT NOT NULL, reached_facts TEXT NOT NULL);
)sql";

}  // namespace

std::vector<std::string> StoryTables::iterations() {
  std::vector<std::string> names;
  if (!database_.has_table("story_iterations")) return names;
  for (Query row = database_.query("SELECT name FROM story_iterations ORDER BY id"); row.next();)
    names.push_back(row.text(0));
  return names;
}

int64_t StoryTables::id_of(const std::string& iteration) {
  return database_.integer("SELECT id FROM story_iterations WHERE name = ?", iteration).value_or(0);
}

void StoryTables::remove_source(int64_t id) {
  database_.execute("DELETE FROM story_cases WHERE source = ?", id);
  database_.execute("DELETE FROM story_sources WHERE id = ?", id);
}

void StoryTables::store(const std::string& iteration, const std::vector<StoredSource>& sources,
                        const std::function<bool(const std::string&)>& is_gone) {
  std::set<std::pair<std::string, std::string>> names;
  for (const StoredSource& source : sources) names.emplace(source.key, source.name);
  database_.transaction([&] {
    database_.execute_script(story_schema);
    database_.execute("INSERT OR IGNORE INTO story_iterations (name) VALUES (?)", iteration);
    const int64_t id = id_of(iteration);
    std::vector<int64_t> replaced;
    for (Query row = database_.query("SELECT id, key, name, file FROM story_sources WHERE iteration = ?", id);
         row.next();) {
      if (names.contains({row.text(1), row.text(2)}) || is_gone(row.text(3)))
        replaced.push_back(row.integer(0));
    }
    for (const int64_t source : replaced) remove_source(source);
    for (const StoredSource& source : sources) {
      const int64_t owner =
          database_.insert("INSERT INTO story_sources VALUES (NULL, ?, ?, ?, ?, ?, ?)", id, source.key,
                           source.name, source.file, source.is_epic, source.facts);
      for (const StoredCase& test : source.cases) {
        database_.execute("INSERT INTO story_cases VALUES (?, ?, ?, ?, ?, ?)", owner, test.id, test.title,
                          test.priority, test.wording, test.facts);
      }
    }
  });
}

StoryTables::Rows StoryTables::add(const std::string& iteration, std::span<const StoredVerdict> verdicts) {
  int64_t row = 0;
  database_.transaction([&] {
    const int64_t id = id_of(iteration);
    for (const StoredVerdict& one : verdicts) {
      row = database_.insert("INSERT INTO story_verdicts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", id, one.case_id,
                             one.wording, one.platform, one.is_manual, name_of(one.verdict), one.note,
                             one.time, one.seconds);
      if (one.step == 0) continue;
      database_.execute("INSERT OR REPLACE INTO story_failed_steps VALUES (?, ?, ?, ?)", row,
                        static_cast<int64_t>(one.step), one.blamed_facts, one.reached_facts);
    }
  });
  return {row, verdicts.size()};
}

// The rows of one transaction have consecutive numbers.
void StoryTables::remove(Rows rows) {
  database_.execute("DELETE FROM story_verdicts WHERE rowid > ?1 - ?2 AND rowid <= ?1", rows.last,
                    rows.count);
}

std::vector<StoredSource> StoryTables::sources(const std::string& iteration) {
  std::vector<StoredSource> all;
  for (Query row = database_.query("SELECT key, name, file, is_epic, facts, id FROM story_sources WHERE "
                                   "iteration = ? ORDER BY key, name",
                                   id_of(iteration));
       row.next();) {
    all.push_back({row.text(0), row.text(1), row.text(2), row.integer(3) != 0, row.text(4), {}});
    for (Query test = database_.query(
             "SELECT id, title, priority, wording, facts FROM story_cases WHERE source = ? ORDER BY rowid",
             row.integer(5));
         test.next();) {
      all.back().cases.push_back({test.text(0), test.text(1), test.text(2), test.integer(3), test.text(4)});
    }
  }
  return all;
}

std::vector<StoredVerdict> StoryTables::verdicts(const std::string& iteration) {
  std::vector<StoredVerdict> all;
  const bool has_steps = database_.has_table("story_failed_steps");
  for (Query row = database_.query(
           "SELECT case_id, wording, platform, is_manual, verdict, note, time, seconds, rowid "
           "FROM story_verdicts WHERE iteration = ? ORDER BY rowid",
           id_of(iteration));
       row.next();) {
    all.push_back({row.text(0), row.integer(1), row.text(2), row.integer(3) != 0, verdict_named(row.text(4)),
                   row.text(5), row.integer(6), row.real(7).value_or(0)});
    if (!has_steps || all.back().verdict != Verdict::fail) continue;
    Query failed = database_.query(
        "SELECT step, blamed_facts, reached_facts FROM story_failed_steps WHERE verdict_row = ?",
        row.integer(8));
    if (!failed.next()) continue;
    all.back().step = static_cast<size_t>(failed.integer(0));
    all.back().blamed_facts = failed.text(1);
    all.back().reached_facts = failed.text(2);
  }
  return all;
}

}  // namespace manx::history
