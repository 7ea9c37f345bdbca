// csv.hpp: the rows of a CSV file, each with the number of its line.
#pragma once
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace manx {

constexpr size_t max_lines_above_header = 50;
// As in a spreadsheet. Line breaks in quoted cells could make a row of any width.
constexpr size_t max_csv_columns = 16384;

struct CsvRow {
  int line = 0;
  std::vector<std::string> cells;
  bool is_too_wide = false;
};

// Gives each row to `take` until that returns false. Returns the line of a misplaced quote, or 0.
int read_csv_rows(std::span<const std::string_view> lines, char delimiter, int first_line,
                  const std::function<bool(CsvRow&)>& take);

}  // namespace manx
