#include "history/format.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "support/error.hpp"

namespace manx::history {
namespace {

constexpr int64_t application_id = 0x4d616e78;  // "Manx"
constexpr int format_version = 2;

// docs/history.md describes the tables.
constexpr const char* format_1 = R"sql(
CREATE TABLE runs (
  id INTEGER PRIMARY KEY, started INTEGER NOT NULL, revision TEXT NOT NULL, by_farm INTEGER NOT NULL,
  seconds REAL, exit_code INTEGER);
CREATE TABLE properties (run INTEGER NOT NULL REFERENCES runs, key TEXT NOT NULL, value TEXT NOT NULL);
CREATE INDEX properties_by_run ON properties (run);
CREATE TABLE problems (run INTEGER NOT NULL REFERENCES runs, message TEXT NOT NULL);
CREATE INDEX problems_by_run ON problems (run);

CREATE TABLE tests (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE images (
  id INTEGER PRIMARY KEY, platform TEXT NOT NULL, build TEXT NOT NULL, path TEXT NOT NULL,
  UNIQUE (platform, build, path));
CREATE TABLE results (
  run INTEGER NOT NULL REFERENCES runs, test INTEGER NOT NULL REFERENCES tests,
  image INTEGER NOT NULL REFERENCES images, verdict TEXT NOT NULL, attempts INTEGER NOT NULL,
  seconds REAL NOT NULL, board TEXT NOT NULL, headline TEXT NOT NULL, details TEXT NOT NULL,
  output TEXT NOT NULL);
CREATE INDEX results_by_run ON results (run, image);
CREATE INDEX results_by_test ON results (test, image, run, verdict);
CREATE INDEX wrong_results ON results (run) WHERE verdict IN ('fail', 'fault', 'timeout', 'flaky');
CREATE TABLE counts (
  run INTEGER NOT NULL REFERENCES runs, image INTEGER NOT NULL REFERENCES images, verdict TEXT NOT NULL,
  count INTEGER NOT NULL, PRIMARY KEY (run, image, verdict)) WITHOUT ROWID;

CREATE TABLE series (
  id INTEGER PRIMARY KEY, test INTEGER NOT NULL REFERENCES tests, image INTEGER NOT NULL REFERENCES images,
  name TEXT NOT NULL, unit TEXT NOT NULL, UNIQUE (test, image, name, unit));
CREATE TABLE measurements (
  series INTEGER NOT NULL REFERENCES series, run INTEGER NOT NULL REFERENCES runs, count INTEGER NOT NULL,
  mean REAL, least REAL, most REAL, low REAL, high REAL, PRIMARY KEY (series, run)) WITHOUT ROWID;

CREATE TABLE builds (
  run INTEGER NOT NULL REFERENCES runs, name TEXT NOT NULL, platform TEXT NOT NULL, state TEXT NOT NULL,
  planned INTEGER NOT NULL, note TEXT NOT NULL, UNIQUE (run, name, platform));
CREATE TABLE boards (
  run INTEGER NOT NULL REFERENCES runs, name TEXT NOT NULL, platform TEXT NOT NULL, state TEXT NOT NULL,
  tests INTEGER NOT NULL, note TEXT NOT NULL, UNIQUE (run, name));
)sql";

// It only adds tables. {0} is TEMP for a reader of format 1, who leaves the file as it is.
constexpr const char* format_2 = R"sql(
CREATE {0} TABLE run_images (
  run INTEGER NOT NULL REFERENCES runs, image INTEGER NOT NULL REFERENCES images, sha256 TEXT NOT NULL,
  compiler TEXT NOT NULL, emulator TEXT NOT NULL, probe TEXT NOT NULL, manx_version TEXT NOT NULL,
  lists TEXT NOT NULL, is_whole INTEGER NOT NULL, PRIMARY KEY (image, run)) WITHOUT ROWID;
CREATE {0} TABLE tags (
  run INTEGER NOT NULL REFERENCES runs, test INTEGER NOT NULL REFERENCES tests,
  image INTEGER NOT NULL REFERENCES images, tag TEXT NOT NULL, PRIMARY KEY (run, test, image, tag)) WITHOUT ROWID;
)sql";

// 0 for an empty file. One statement reads it all, since another process may be filling the file.
int64_t stored_format(Database& database) {
  Query row = database.query(
      "SELECT (SELECT * FROM pragma_application_id), (SELECT * FROM pragma_user_version), count(*) "
      "FROM sqlite_master");
  row.next();
  const int64_t version = row.integer(1);
  if (row.integer(0) == 0 && version == 0 && row.integer(2) == 0) return 0;
  if (row.integer(0) != application_id || version < 1) {
    throw InputError({database.path()}, "the file is another program's database",
                     "give a file that Manx wrote, or a new name");
  }
  if (version > format_version) {
    throw InputError({database.path()},
                     fmt::format("the history has format {}, and this Manx reads up to format {}", version,
                                 format_version),
                     "use the release of Manx that wrote it, or a later one");
  }
  return version;
}

// Another writer may get there first.
void migrate(Database& database) {
  database.transaction([&] {
    const int64_t stored = stored_format(database);
    if (stored < 1) database.execute_script(format_1);
    if (stored < 2) database.execute_script(fmt::format(format_2, ""));
    database.execute_script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, format_version));
  });
}

// With the log, a commit is cheap and a reader never holds up a run. SQLite does not wait for the lock that
// the change needs, but the file works without the log too, and the next writer tries again.
void prefer_write_ahead_log(Database& database) {
  try {
    database.execute_script("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
  } catch (const Error&) {
    return;
  }
}

}  // namespace

std::unique_ptr<Database> open_history(const std::string& path, Database::Access access) {
  const bool writes = access == Database::Access::write;
  constexpr std::string_view record_one = "record one with 'manx run --history FILE' or 'manx farm run'";
  std::error_code missing;
  if (!writes && !std::filesystem::exists(path, missing))
    throw InputError({path}, "there is no such history", record_one);
  if (std::filesystem::exists(path, missing) && !std::filesystem::is_regular_file(path, missing))
    throw InputError({path}, "a history must be an ordinary file", "give a name such as history.db");
  auto database = std::make_unique<Database>(path, access);
  const int64_t stored = stored_format(*database);
  if (writes && stored < format_version) migrate(*database);
  if (!writes && stored == 0) throw InputError({path}, "the history is empty", record_one);
  if (!writes && stored == 1)
    database->execute_script("PRAGMA temp_store = MEMORY;" + fmt::format(format_2, "TEMP"));
  writes ? prefer_write_ahead_log(*database) : database->execute_script("PRAGMA query_only = ON");
  if (writes) database->begin_recording();
  return database;
}

}  // namespace manx::history
