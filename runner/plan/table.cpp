#include "plan/table.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <functional>
#include <memory>

#include <algorithm>
#include "plan/lines.hpp"
#include "plan/test_list.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"

namespace manx {
namespace {

constexpr size_t most_lines_above_header = 50;
// As in a spreadsheet. Line breaks in quoted cells could make a row of any width.
constexpr size_t most_columns = 16384;

using Lines = std::span<const std::string_view>;

struct Row {
  int line = 0;
  std::vector<std::string> cells;
};

// Gives each row to `take` until that returns false. Returns the line of a misplaced quote, or 0.
int read_rows(Lines lines, char delimiter, int first_line, const std::function<bool(Row&)>& take) {
  struct State {
    Row row;
    bool ended = false;
  } state{{first_line, {}}};
  csv_parser parser;
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  const auto on_cell = [](void* cell, size_t size, void* data) {
    std::vector<std::string>& cells = static_cast<State*>(data)->row.cells;
    if (cells.size() < most_columns)
      cells.emplace_back(size != 0 ? static_cast<const char*>(cell) : "", size);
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

struct Header {
  char delimiter = ',';
  Row row;
  std::vector<size_t> columns;  // for each parameter; npos if it has none
  size_t named = 0;
};

size_t column_of(const Row& row, std::string_view name) {
  auto found = std::ranges::find(row.cells, name, trim_blanks);
  if (found == row.cells.end()) {
    found = std::ranges::find(row.cells, lower_case(name),
                              [](const std::string& cell) { return lower_case(trim_blanks(cell)); });
  }
  return found == row.cells.end() ? npos : static_cast<size_t>(found - row.cells.begin());
}

// The row that names the most parameters.
Header best_header(Lines lines, const std::vector<Parameter>& parameters) {
  Header best;
  for (size_t index = 0;
       index < std::min(lines.size(), most_lines_above_header) && best.named < parameters.size(); ++index) {
    const int line = static_cast<int>(index) + 1;
    for (const char delimiter : {',', ';', '\t'}) {
      read_rows(lines.subspan(index, 1), delimiter, line, [&](Row& row) {
        Header header{delimiter, row, {}, 0};
        for (const Parameter& parameter : parameters) {
          header.columns.push_back(column_of(row, parameter.name));
          if (header.columns.back() != npos) ++header.named;
        }
        if (std::pair(header.named, row.cells.size()) > std::pair(best.named, best.row.cells.size()) &&
            (header.named > best.named || best.row.line == line || best.row.line == 0)) {
          best = std::move(header);
        }
        return false;
      });
    }
  }
  return best;
}

Header find_header(Lines lines, std::string_view file, const Test& test) {
  const std::vector<Parameter>& parameters = *test.parameters;
  Header header = best_header(lines, parameters);
  const Place place{file, header.row.line};
  if (header.row.line == 0)
    throw InputError(place, "the table is empty",
                     "add a header that names the parameters of " + signature(test));
  for (size_t index = 0; index < parameters.size(); ++index) {
    const std::string_view name = parameters[index].name;
    Row others = header.row;
    for (const size_t column : header.columns) {
      if (column != npos) others.cells[column].clear();
    }
    if (header.columns[index] == npos) {
      Nearest nearest(name);
      for (const std::string& cell : others.cells) {
        if (!cell.empty()) nearest.consider(cell);
      }
      throw InputError(place, fmt::format("the header has no column '{}' for {}", name, signature(test)),
                       nearest.best().empty() ? "add the column"
                                              : fmt::format("add the column, or rename '{}' to '{}'",
                                                            abridge(nearest.best()), name));
    }
    if (column_of(others, name) != npos) {
      throw InputError(place, fmt::format("the header has two columns '{}'", name), "remove or rename one");
    }
  }
  return header;
}

// As 1.234 is in a country that writes 1,5.
bool could_group_thousands(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  const size_t point = digits.find('.');
  return point >= 1 && point <= 3 && point + 4 == digits.size() && digits[0] != '0' &&
         digits.find_first_not_of("0123456789.") == npos;
}

// With semicolons the comma is the decimal mark. A point is taken as one too, but where it could be grouping
// thousands, only if the table's other numbers show that it is not.
void settle_decimal_marks(std::vector<TableRow>& rows, const std::vector<Parameter>& parameters,
                          std::string_view file) {
  bool has_commas = false;
  bool has_points = false;
  std::optional<std::pair<int, std::string>> doubtful;
  for (TableRow& row : rows) {
    for (size_t index = 0; index < parameters.size(); ++index) {
      std::string& text = row.arguments[index].text;
      const ManxKind kind = parameters[index].kind;
      if (kind == MANX_KIND_STRING || kind == MANX_KIND_BYTES || text.starts_with('\'')) continue;
      has_commas |= contains(text, ",");
      if (!contains(text, ".")) {
        std::ranges::replace(text, ',', '.');
      } else if (!could_group_thousands(text)) {
        has_points = true;
      } else if (!doubtful) {
        doubtful = {row.line, text};
      }
    }
  }
  if (doubtful && (has_commas || !has_points)) {
    throw InputError({file, doubtful->first},
                     fmt::format("'{}' is ambiguous in a table with semicolons", doubtful->second),
                     "write decimals with a comma, and thousands with no separator");
  }
}

}  // namespace

std::vector<TableRow> parse_table(std::string_view text, std::string_view file, const Test& test) {
  const std::vector<std::string_view> lines = lines_of_list(text, file);
  const std::vector<Parameter>& parameters = *test.parameters;
  const Header header = find_header(lines, file, test);
  const auto is_blank = [](const std::string& cell) { return trim(cell).empty(); };
  std::vector<TableRow> rows;
  const Lines below = Lines(lines).subspan(static_cast<size_t>(header.row.line));
  const int bad_line = read_rows(below, header.delimiter, header.row.line + 1, [&](Row& row) {
    // In a table of one string, "" is a row.
    const bool is_empty_string =
        row.cells.size() == 1 && parameters.size() == 1 && parameters[0].kind == MANX_KIND_STRING;
    if (std::ranges::all_of(row.cells, is_blank) && !is_empty_string) return true;
    const size_t width = header.row.cells.size();
    const bool too_long =
        row.cells.size() > width && !std::ranges::all_of(std::span(row.cells).subspan(width), is_blank);
    if (too_long || row.cells.size() <= std::ranges::max(header.columns)) {
      throw InputError(
          {file, row.line},
          fmt::format("the row has {}, and the header has {}", count_of(row.cells.size(), "cell"), width),
          fmt::format("give each column one cell, with quotes around a cell that holds {}",
                      quote({&header.delimiter, 1})));
    }
    rows.push_back({row.line, {}});
    if (rows.size() * parameters.size() > most_list_arguments) throw too_many_arguments({file, row.line});
    rows.back().arguments.reserve(parameters.size());
    for (size_t index = 0; index < parameters.size(); ++index) {
      const bool is_string = parameters[index].kind == MANX_KIND_STRING;
      const std::string& cell = row.cells[header.columns[index]];
      rows.back().arguments.push_back({"", is_string ? cell : std::string(trim_blanks(cell)), true});
    }
    return true;
  });
  if (bad_line != 0) {
    throw InputError({file, bad_line}, "a quote is misplaced or never closed",
                     "put quotes around the whole cell, and double each quote inside it");
  }
  if (rows.empty())
    throw InputError({file, header.row.line}, "the table has no rows below its header", "add one");
  if (header.delimiter == ';') settle_decimal_marks(rows, parameters, file);
  return rows;
}

}  // namespace manx
