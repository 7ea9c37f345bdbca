// table.hpp: a CSV file whose header names a test's parameters, as rows of arguments.
#pragma once
#include "plan/arguments.hpp"

namespace manx {

struct TableRow {
  int line = 0;
  std::vector<Argument> arguments;
};

// The header is the first row that names every parameter, and shows whether commas, tabs or semicolons
// separate the cells. Titles above it, empty rows and other columns are ignored. `file` is for messages.
// Throws InputError.
std::vector<TableRow> parse_table(std::string_view text, std::string_view file, const Test& test);

}  // namespace manx
