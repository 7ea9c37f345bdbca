#include "plan/csv.hpp"

#include <csv.h>

#include <memory>

#include "support/text.hpp"

namespace manx {

int read_csv_rows(std::span<const std::string_view> lines, char delimiter, int first_line,
                  const std::function<bool(CsvRow&)>& take) {
  struct State {
    CsvRow row;
    bool ended = false;
  } state{{first_line, {}}};
  csv_parser parser;
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  const auto on_cell = [](void* cell, size_t size, void* data) {
    CsvRow& row = static_cast<State*>(data)->row;
    if (row.cells.size() < max_csv_columns) {
      row.cells.emplace_back(size != 0 ? static_cast<const char*>(cell) : "", size);
    } else if (size != 0) {
      row.is_too_wide = true;
    }
  };
  const auto on_row = [](int /*end*/, void* data) { static_cast<State*>(data)->ended = true; };

  // A line at a time, since libcsv counts none.
  int line = first_line - 1;
  for (const std::string_view& piece : lines) {
    ++line;
    if (csv_parse(&parser, piece.data(), piece.size(), on_cell, on_row, &state) != piece.size()) return line;
    if (&piece == &lines.back() && csv_fini(&parser, on_cell, on_row, &state) != 0) return state.row.line;
    if (state.ended && !take(state.row)) break;
    if (state.ended || (line == state.row.line && trim(piece).empty())) state = {{line + 1, {}}};
  }
  return 0;
}

}  // namespace manx
