#include "history/database.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <filesystem>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"

namespace manx::history {
namespace {

// For a minute, which an interruption cuts short.
int wait_for_lock(void* path, int times) {
  constexpr int times_a_second = 100;
  if (times == 2 * times_a_second)
    notify(fmt::format("waiting for {}, which another program has locked\n", static_cast<char*>(path)));
  sqlite3_sleep(1000 / times_a_second);
  return times < (was_interrupted() ? 2 : 60) * times_a_second ? 1 : 0;
}

// A URI, so that no name has a special meaning, as ":memory:" has.
std::string database_uri(const std::string& path) {
  std::string uri = "file://";
  for (const char c : std::filesystem::absolute(path).string())
    uri += contains("%?#", {&c, 1}) ? fmt::format("%{:02x}", c) : std::string(1, c);
  return uri;
}

// A reader needs the write-ahead log's files. If it may not make them, and no writer has, the file is whole.
bool must_read_without_log(const std::string& path) {
  const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
  return (!may_write(folder) || !may_write(path)) && !status_of(path + "-wal");
}

}  // namespace

void Query::Rewind::operator()(sqlite3_stmt* statement) const { sqlite3_reset(statement); }

bool Query::next() {
  const int status = sqlite3_step(statement_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) database_->give_up(status);
  return status == SQLITE_ROW;
}

int64_t Query::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::optional<double> Query::real(int column) const {
  return is_null(column) ? std::nullopt : std::optional(sqlite3_column_double(statement_.get(), column));
}

std::string Query::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
  return printable({bytes, static_cast<size_t>(sqlite3_column_bytes(statement_.get(), column))});
}

bool Query::is_null(int column) const { return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL; }

void Query::bind(std::nullopt_t) { sqlite3_bind_null(statement_.get(), ++bound_); }
void Query::bind(double number) { sqlite3_bind_double(statement_.get(), ++bound_, number); }
void Query::bind_integer(int64_t number) { sqlite3_bind_int64(statement_.get(), ++bound_, number); }

void Query::bind(std::string_view text) {
  sqlite3_bind_text64(statement_.get(), ++bound_, text.empty() ? "" : text.data(), text.size(),
                      SQLITE_TRANSIENT, SQLITE_UTF8);
}

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close(connection); }
void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(std::string path, Access access) : path_(std::move(path)) {
  const bool writes = access == Access::write;
  const std::string uri =
      database_uri(path_) + (!writes && must_read_without_log(path_) ? "?immutable=1" : "");
  sqlite3* connection = nullptr;
  // A reader too asks to write, so that it can clear up after a writer that was killed.
  const int flags = SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READWRITE;
  const int status =
      sqlite3_open_v2(uri.c_str(), &connection, flags | (writes ? SQLITE_OPEN_CREATE : 0), nullptr);
  connection_.reset(connection);
  if (status != SQLITE_OK) give_up(status);
  if (writes && sqlite3_db_readonly(connection, "main") == 1) give_up(SQLITE_READONLY);
  sqlite3_busy_handler(connection, wait_for_lock, path_.data());
}

void Database::give_up(int code) const {
  const char* cause = code == SQLITE_ERROR ? sqlite3_errmsg(connection_.get()) : sqlite3_errstr(code);
  const char* next = "check that you may use the file and its folder, and that the disk has room";
  if (code == SQLITE_BUSY) next = "close the program that keeps it locked";
  if (code == SQLITE_NOTADB) next = "give a file that Manx wrote, or a new name";
  if (code == SQLITE_CORRUPT || code == SQLITE_ERROR) next = "restore a copy of it, or give a new name";
  if (is_recording_ || code == SQLITE_BUSY || code == SQLITE_FULL || code == SQLITE_IOERR)
    throw RigError(fmt::format("cannot use the history {}: {}", path_, cause), next);
  throw InputError({path_}, fmt::format("cannot use the history: {}", cause), next);
}

sqlite3_stmt* Database::compiled(std::string_view sql) {
  if (const auto found = statements_.find(sql); found != statements_.end()) return found->second.get();
  sqlite3_stmt* statement = nullptr;
  const int status =
      sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &statement, nullptr);
  if (status != SQLITE_OK) give_up(status);
  statements_[std::string(sql)].reset(statement);
  return statement;
}

int64_t Database::last_id() const { return sqlite3_last_insert_rowid(connection_.get()); }

void Database::execute_script(const std::string& sql) {
  const int status = sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr);
  if (status != SQLITE_OK) give_up(status);
}

void Database::transaction(const std::function<void()>& work) {
  if (sqlite3_get_autocommit(connection_.get()) == 0) return work();
  execute("BEGIN IMMEDIATE");
  try {
    work();
    execute("COMMIT");
  } catch (...) {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

bool Database::has_table(std::string_view name) {
  return query("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?", name).next();
}

}  // namespace manx::history
