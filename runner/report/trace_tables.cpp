#include "report/trace_tables.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <vector>

#include "report/result_text.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

// The test's name and its verdict on each platform, for each of the item's tests, or once with none.
std::vector<std::vector<std::string_view>> test_cells(const Trace& trace, const Trace::Item& item) {
  std::vector<std::vector<std::string_view>> rows;
  for (const Matrix::Row* test : item.tests) {
    std::vector<std::string_view>& cells = rows.emplace_back(1, test->results[0]->test);
    for (const std::optional<Verdict>& verdict : trace.matrix().cells_of(*test))
      cells.push_back(verdict ? name_of(*verdict) : "");
  }
  if (rows.empty()) rows.emplace_back(trace.matrix().columns.size() + 1);
  return rows;
}

std::string csv_cell(std::string_view text) {
  // A spreadsheet would work out a formula.
  const std::string safe = (text.find_first_of("=+-@\t") == 0 ? "'" : "") + std::string(text);
  std::string cell(csv_write(nullptr, 0, safe.data(), safe.size()), '\0');
  csv_write(cell.data(), cell.size(), safe.data(), safe.size());
  return cell;
}

}  // namespace

std::string trace_text(const Trace& trace) {
  std::vector<std::vector<std::string_view>> rows{{"Requirement", "Status", "Test"}};
  rows[0].insert(rows[0].end(), trace.matrix().columns.begin(), trace.matrix().columns.end());
  std::deque<std::string> names;
  for (const Trace::Item& item : trace.items()) {
    std::string_view id = first_line(names.emplace_back(item.name()));
    std::string_view status = name_of(item.status);
    for (std::vector<std::string_view>& cells : test_cells(trace, item)) {
      cells.insert(cells.begin(), {std::exchange(id, ""), std::exchange(status, "")});
      rows.push_back(std::move(cells));
    }
  }
  // One long name must not push every row off the screen.
  constexpr size_t max_width = 48;
  std::vector<size_t> widths(rows[0].size());
  for (const std::vector<std::string_view>& cells : rows) {
    for (size_t at = 0; at < cells.size(); ++at)
      widths[at] = std::max(widths[at], std::min(cells[at].size(), max_width));
  }
  std::string text = "\n";
  for (const std::vector<std::string_view>& cells : rows) {
    std::string line;
    for (size_t at = 0; at < cells.size(); ++at) line += fmt::format("{:<{}}  ", cells[at], widths[at]);
    text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  }
  for (const std::string& note : trace.notes()) text += fmt::format("note: {}\n", note);
  return text + trace.summary() + '\n';
}

std::string trace_csv(const Trace& trace) {
  std::string text(start_of_trace_csv);
  for (const std::string& column : trace.matrix().columns) text += ',' + csv_cell(column);
  text += "\r\n";
  const auto add_row = [&](std::vector<std::string_view> cells) {
    cells.resize(trace.matrix().columns.size() + 5);
    for (const std::string_view& cell : cells)
      text.append(csv_cell(cell)).append(&cell == &cells.back() ? "\r\n" : ",");
  };
  for (const Trace::Item& item : trace.items()) {
    for (std::vector<std::string_view>& cells : test_cells(trace, item)) {
      cells.insert(cells.begin(),
                   {item.requirement.id, item.requirement.text, name_of(item.status), item.reason});
      add_row(std::move(cells));
    }
  }
  for (const Trace::StrayTag& tag : trace.stray_tags())
    add_row({"", "", "error", tag.cause, tag.result->test});
  for (const Matrix::Row* test : trace.untraced_tests()) {
    if (test->went_wrong())
      add_row({"", "", "error", "a test with no requirement went wrong", test->results[0]->test});
  }
  return text;
}

std::string failed_trace_csv(std::string_view error) {
  return fmt::format("{}\r\n,,error,{},\r\n", start_of_trace_csv, csv_cell(trim(error)));
}

}  // namespace manx
