#include "plan/table.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <functional>
#include <memory>

#include "plan/test_list.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

constexpr int most_lines_above_header = 50;

struct Row {
  int line = 0;
  std::vector<std::string> cells;
};

std::string_view without_outer_no_break_spaces(std::string_view cell) {
  while (cell.starts_with("\u00a0")) cell.remove_prefix(2);
  while (cell.ends_with("\u00a0")) cell.remove_suffix(2);
  return trim(cell);
}

// Gives each row to `take` until that returns false. Returns the line of a misplaced quote, or 0.
int read_rows(std::string_view text, char delimiter, int first_line, const std::function<bool(Row&)>& take) {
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
    static_cast<State*>(data)->row.cells.emplace_back(size != 0 ? static_cast<const char*>(cell) : "", size);
  };
  const auto on_row = [](int /*end*/, void* data) { static_cast<State*>(data)->ended = true; };

  // A line at a time, since libcsv counts none.
  for (int line = first_line; !text.empty(); ++line) {
    const std::string_view piece = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(piece.size());
    if (csv_parse(&parser, piece.data(), piece.size(), on_cell, on_row, &state) != piece.size()) return line;
    if (text.empty() && csv_fini(&parser, on_cell, on_row, &state) != 0) return state.row.line;
    if (state.ended && !take(state.row)) break;
    if (state.ended || (line == state.row.line && trim(piece).empty())) state = {{line + 1, {}}};
  }
  return 0;
}

struct Header {
  char delimiter = ',';
  Row row;
  std::string_view below;
  std::vector<size_t> columns;  // for each parameter; npos if it has none
  size_t named = 0;
};

size_t column_of(const Row& row, std::string_view name) {
  auto found = std::ranges::find(row.cells, name, without_outer_no_break_spaces);
  if (found == row.cells.end()) {
    found = std::ranges::find(row.cells, lower_case(name), [](const std::string& cell) {
      return lower_case(without_outer_no_break_spaces(cell));
    });
  }
  return found == row.cells.end() ? std::string::npos : static_cast<size_t>(found - row.cells.begin());
}

// The row that names the most parameters.
Header best_header(std::string_view text, const std::vector<Parameter>& parameters) {
  Header best;
  for (int line = 1; line <= most_lines_above_header && !text.empty() && best.named < parameters.size();
       ++line) {
    const std::string_view piece = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
    for (const char delimiter : {',', ';', '\t'}) {
      read_rows(piece, delimiter, line, [&](Row& row) {
        Header header{delimiter, row, text, {}, 0};
        for (const Parameter& parameter : parameters) {
          header.columns.push_back(column_of(row, parameter.name));
          if (header.columns.back() != std::string::npos) ++header.named;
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

Header find_header(std::string_view text, std::string_view file, const Test& test) {
  const std::vector<Parameter>& parameters = *test.parameters;
  Header header = best_header(text, parameters);
  const Place place{file, header.row.line};
  if (header.row.line == 0)
    throw InputError(place, "the table is empty",
                     "add a header that names the parameters of " + signature(test));
  for (size_t index = 0; index < parameters.size(); ++index) {
    const std::string_view name = parameters[index].name;
    Row others = header.row;
    for (const size_t column : header.columns) {
      if (column != std::string::npos) others.cells[column].clear();
    }
    if (header.columns[index] == std::string::npos) {
      Nearest nearest(name);
      for (const std::string& cell : others.cells) {
        if (!cell.empty()) nearest.consider(cell);
      }
      throw InputError(place, fmt::format("the header has no column '{}' for {}", name, signature(test)),
                       nearest.best().empty() ? "add the column"
                                              : fmt::format("add the column, or rename '{}' to '{}'",
                                                            abridge(nearest.best()), name));
    }
    if (column_of(others, name) != std::string::npos) {
      throw InputError(place, fmt::format("the header has two columns '{}'", name), "remove or rename one");
    }
  }
  return header;
}

// With semicolons the comma is the decimal mark. A point is then taken as one too, unless it could be
// grouping thousands.
std::string number_text(std::string text, const Header& header, const Parameter& parameter,
                        bool has_decimal_commas, Place place) {
  if (header.delimiter != ';' || text.starts_with('\'') || parameter.kind == MANX_KIND_BYTES) return text;
  const size_t point = text.find('.');
  if (has_decimal_commas && point != std::string::npos && point + 4 == text.size()) {
    throw InputError(place,
                     fmt::format("'{}' is ambiguous, since other cells have a decimal comma", abridge(text)),
                     "write decimals with a comma, and thousands with no separator");
  }
  if (point == std::string::npos) std::ranges::replace(text, ',', '.');
  return text;
}

}  // namespace

std::vector<TableRow> parse_table(std::string_view text, std::string_view file, const Test& test) {
  if (static_cast<size_t>(std::ranges::count(text, '\n')) > most_list_lines) {
    throw InputError({file}, fmt::format("the table is over the limit of {} lines", most_list_lines),
                     "split it");
  }
  const std::vector<Parameter>& parameters = *test.parameters;
  const Header header = find_header(text, file, test);
  const auto is_blank = [](const std::string& cell) { return trim(cell).empty(); };
  std::vector<TableRow> rows;
  bool has_decimal_commas = false;
  const int bad_line = read_rows(header.below, header.delimiter, header.row.line + 1, [&](Row& row) {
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
    for (size_t index = 0; index < parameters.size(); ++index) {
      const bool is_string = parameters[index].kind == MANX_KIND_STRING;
      const std::string& cell = row.cells[header.columns[index]];
      has_decimal_commas |= !is_string && contains(cell, ",");
      rows.back().arguments.push_back(
          {"", is_string ? cell : std::string(without_outer_no_break_spaces(cell)), true});
    }
    return true;
  });
  if (bad_line != 0) {
    throw InputError({file, bad_line}, "a quote is misplaced or never closed",
                     "put quotes around the whole cell, and double each quote inside it");
  }
  if (rows.empty())
    throw InputError({file, header.row.line}, "the table has no rows below its header", "add one");

  for (TableRow& row : rows) {
    for (size_t index = 0; index < parameters.size(); ++index) {
      std::string& cell = row.arguments[index].text;
      if (parameters[index].kind == MANX_KIND_STRING) continue;
      cell = number_text(std::move(cell), header, parameters[index], has_decimal_commas, {file, row.line});
    }
  }
  return rows;
}

}  // namespace manx
