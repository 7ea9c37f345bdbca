// format.hpp: opens a history file, and gives a new or older one its tables.
//
// One version covers every table, a tool's own too. A tool makes its tables when it first writes, with
// execute_script("CREATE TABLE IF NOT EXISTS ..."), and asks has_table() before it reads. Any later change to
// a table needs a new format and a conversion, since what was stored must open in every later release.
#pragma once
#include "history/database.hpp"

namespace manx::history {

// Throws InputError if the file cannot be opened, is not a history, or is from a later release. Such a file
// is left as it was.
std::unique_ptr<Database> open_history(const std::string& path, Database::Access access);

}  // namespace manx::history
