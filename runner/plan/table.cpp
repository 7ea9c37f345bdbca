#include "plan/table.hpp"

#include <fmt/format.h>

#include <cctype>
#include <tuple>

#include <algorithm>
#include "image/image.hpp"
#include "plan/csv.hpp"
#include "plan/lines.hpp"
#include "plan/test_list.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "system/notices.hpp"

namespace manx {
namespace {

using Lines = std::span<const std::string_view>;

struct Header {
  char delimiter = ',';
  CsvRow row;
  std::vector<size_t> columns;  // for each parameter; npos if it has none
  size_t named = 0;
};

size_t column_of(const CsvRow& row, std::string_view name) {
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
       index < std::min(lines.size(), max_lines_above_header) && best.named < parameters.size(); ++index) {
    const int line = static_cast<int>(index) + 1;
    for (const char delimiter : {',', ';', '\t'}) {
      read_csv_rows(lines.subspan(index, 1), delimiter, line, [&](CsvRow& row) {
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
    CsvRow others = header.row;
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

void refuse_too_wide(const CsvRow& row, std::string_view file) {
  if (!row.is_too_wide) return;
  throw InputError({file, row.line}, fmt::format("the row is over the limit of {} columns", max_csv_columns),
                   "remove the columns that the test does not take");
}

// Whether text can be told from this parameter's values by its form.
bool takes_numbers(const Parameter& parameter, const Test& test) {
  return parameter.kind != MANX_KIND_STRING && parameter.kind != MANX_KIND_BYTES &&
         (test.image == nullptr || test.image->enumerators_of(test, parameter).empty());
}

bool looks_like_number(std::string_view cell) {
  const std::string text = lower_case(trim_blanks(with_plain_signs(cell)));
  const size_t first = text.find_first_not_of("+-.,");
  if (first == npos) return false;
  const std::string word = text.substr(first);
  return contains(" true false yes no inf nan ", ' ' + word + ' ') || (word.size() > 2 && word[0] == '\'') ||
         (word[0] >= '0' && word[0] <= '9' && word.find_first_not_of("0123456789abcdefx.,") == npos) ||
         (word[0] >= '0' && word[0] <= '9' && contains(word, "e") &&
          word.find_first_not_of("0123456789.,e+-") == npos);
}

// Distinguishes rows of arguments from the titles and notes that a table may hold too.
class RowShape {
 public:
  RowShape(const Header& header, const Test& test) : columns_(header.columns) {
    for (const Parameter& parameter : *test.parameters) is_number_.push_back(takes_numbers(parameter, test));
  }

  [[nodiscard]] bool has_numbers() const { return std::ranges::count(is_number_, true) != 0; }

  [[nodiscard]] bool fits(std::span<const std::string> cells) const {
    for (size_t index = 0; index < columns_.size(); ++index) {
      if (columns_[index] >= cells.size()) return false;
      const std::string& cell = cells[columns_[index]];
      if (is_number_[index] ? !looks_like_number(cell) : !has_numbers() && trim(cell).empty()) return false;
    }
    return true;
  }

 private:
  std::vector<size_t> columns_;
  std::vector<bool> is_number_;
};

// The header of an earlier block, in which a name is misspelt or missing.
bool is_misspelt_header(const CsvRow& row, const std::vector<Parameter>& parameters) {
  const auto is_named = [&](const Parameter& parameter) { return column_of(row, parameter.name) != npos; };
  const auto is_nearly_named = [&](const Parameter& parameter) {
    return std::ranges::any_of(row.cells, [&](const std::string& cell) {
      return parameter.name.size() > 2 &&
             is_slip_for(lower_case(trim_blanks(cell)), lower_case(parameter.name));
    });
  };
  const auto filled = std::ranges::count_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
  return (filled > 1 && std::ranges::any_of(parameters, is_named)) ||
         std::ranges::all_of(parameters, is_nearly_named);
}

// Features that a title seldom shares with the rows of a table of one text: having several words, the kind of
// its first character, being in capitals, and ending in a colon.
std::tuple<bool, char, bool, bool> format_of(std::string_view cell) {
  const std::string_view text = trim(cell);
  const auto first = static_cast<unsigned char>(text.empty() ? ' ' : text[0]);
  const char start = std::isupper(first) != 0   ? 'A'
                     : std::islower(first) != 0 ? 'a'
                     : std::isdigit(first) != 0 ? '0'
                                                : static_cast<char>(first);
  const bool has_small_letters = std::ranges::any_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
  return {contains(text, " "), start, has_small_letters, text.ends_with(':')};
}

bool looks_like_a_row_below(const CsvRow& row, Lines lines, const Header& header) {
  const size_t column = header.columns[0];
  // As "Names" is above "name".
  if (lower_case(row.cells[column]) == lower_case(header.row.cells[column]) + 's') return false;
  const auto format = format_of(row.cells[column]);
  bool is_found = false;
  read_csv_rows(lines.subspan(static_cast<size_t>(header.row.line)), header.delimiter, 1,
                [&](const CsvRow& below) {
                  is_found = column < below.cells.size() && format_of(below.cells[column]) == format;
                  return !is_found;
                });
  return is_found;
}

// Titles may stand above the header. Rows there would be lost.
void refuse_rows_above(Lines lines, const Header& header, const Test& test, std::string_view file) {
  const RowShape shape(header, test);
  const size_t count = static_cast<size_t>(header.row.line) - 1;
  // In a table of one text, a title or two look like rows.
  const bool is_ambiguous = !shape.has_numbers() && header.columns.size() == 1;
  const auto is_filled = [&](size_t index) {
    return index < count && lines[index].find_first_not_of(",; \t\n") != npos;
  };
  for (size_t index = 0; index < count; ++index) {
    const int line = static_cast<int>(index) + 1;
    for (const char delimiter : {',', ';', '\t'}) {
      read_csv_rows(lines.subspan(index, 1), delimiter, line, [&](const CsvRow& row) {
        const bool is_header = is_filled(index + 1) && is_misspelt_header(row, *test.parameters);
        const bool fits = delimiter == header.delimiter && shape.fits(row.cells);
        const bool stands_apart = index + 1 != count && !is_filled(index + 1);
        const bool is_row =
            fits && (!is_ambiguous || (is_filled(index + 1) && is_filled(index + 2) && index + 3 == count) ||
                     (!stands_apart && looks_like_a_row_below(row, lines, header)));
        if (fits && !is_header && !is_row && index + 1 == count) {
          warn({file, line}, "this line is taken for a title, since it stands above the header",
               "if it is a row, move it below the header; if not, put an empty line after it");
        }
        if (!is_header && !is_row) return false;
        throw InputError(
            {file, line},
            fmt::format("the rows from here to line {} would be lost, since the header of {} is in line {}",
                        count, signature(test), header.row.line),
            is_header      ? "give this header the same names, or remove the lines"
            : is_ambiguous ? "move them below the header; after a title, put an empty line"
                           : "move them below the header, or remove them");
      });
    }
  }
}

// Two stray quotes, such as ditto marks, make one cell of all the rows between them.
void refuse_merged_rows(const CsvRow& row, const Header& header, const RowShape& shape,
                        std::string_view file) {
  const auto add_cells = [&](std::vector<std::string>& cells, std::string_view line) {
    for (size_t end = 0; end != npos; line.remove_prefix(end + 1)) {
      end = line.find(header.delimiter);
      cells.emplace_back(line.substr(0, end));
    }
  };
  for (auto cell = row.cells.begin(); cell != row.cells.end(); ++cell) {
    const size_t first_end = cell->find('\n');
    if (first_end == npos) continue;
    // With no numbers to go by, only a quote that stands alone in its cell is taken for a stray one.
    if (!shape.has_numbers() &&
        (header.row.cells.size() == 1 || (first_end != 0 && (*cell)[0] != header.delimiter)))
      continue;
    std::vector<std::string> cells(row.cells.begin(), cell);
    add_cells(cells, std::string_view(*cell).substr(0, first_end));
    if (!shape.fits(cells)) continue;
    for (size_t start = first_end + 1, end = 0; end != npos; start = end + 1) {
      end = cell->find('\n', start);
      cells.clear();
      add_cells(cells, std::string_view(*cell).substr(start, end - start));
      if (end == npos) cells.insert(cells.end(), cell + 1, row.cells.end());
      if (!shape.fits(cells)) continue;
      throw InputError(
          {file, row.line},
          fmt::format("a quote here makes one cell of the rows down to line {}, so they would be lost",
                      row.line + std::ranges::count(*cell, '\n')),
          R"(remove the quotes, or write a cell that is only a quote as """")");
    }
  }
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
void normalise_decimal_marks(std::vector<TableRow>& rows, const std::vector<Parameter>& parameters,
                             std::string_view file) {
  bool has_commas = false;
  bool has_points = false;
  std::optional<std::pair<int, std::string>> ambiguous;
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
      } else if (!ambiguous) {
        ambiguous = {row.line, text};
      }
    }
  }
  if (ambiguous && (has_commas || !has_points)) {
    throw InputError({file, ambiguous->first},
                     fmt::format("'{}' is ambiguous in a table with semicolons", ambiguous->second),
                     "write decimals with a comma, and thousands with no separator");
  }
}

}  // namespace

std::vector<TableRow> parse_table(std::string_view text, std::string_view file, const Test& test) {
  const std::vector<std::string_view> lines = lines_of_list(text, file);
  const std::vector<Parameter>& parameters = *test.parameters;
  const Header header = find_header(lines, file, test);
  refuse_too_wide(header.row, file);
  refuse_rows_above(lines, header, test, file);
  const RowShape shape(header, test);
  const auto is_blank = [](const std::string& cell) { return trim(cell).empty(); };
  std::vector<TableRow> rows;
  const Lines below = Lines(lines).subspan(static_cast<size_t>(header.row.line));
  const int bad_line = read_csv_rows(below, header.delimiter, header.row.line + 1, [&](CsvRow& row) {
    refuse_too_wide(row, file);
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
    refuse_merged_rows(row, header, shape, file);
    rows.push_back({row.line, {}});
    if (rows.size() * parameters.size() > max_list_arguments) throw too_many_arguments({file, row.line});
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
  if (header.delimiter == ';') normalise_decimal_marks(rows, parameters, file);
  return rows;
}

}  // namespace manx
