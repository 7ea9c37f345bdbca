// workbook.cpp: the cases as an Excel workbook.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <memory>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/temporary_folder.hpp"
#include "tools/story/output/case_files.hpp"
#include "tools/story/output/procedure.hpp"

namespace manx::story {
namespace {

struct Column {
  const char* heading;
  double width;
};

constexpr Column sheet_columns[] = {{"Test ID", 26}, {"Objective", 44}, {"Preconditions", 40}, {"Steps", 48},
                                    {"Checks", 48},  {"Priority", 10},  {"Story", 20},         {"Tags", 18}};
constexpr auto column_count = static_cast<lxw_col_t>(std::size(sheet_columns));

void check_xlsx(lxw_error error) {
  if (error != LXW_NO_ERROR)
    throw RigError(fmt::format("cannot make the workbook: {}", lxw_strerror(error)), "choose fewer cases");
}

std::vector<std::string> cells_for(const Case& test) {
  const Procedure procedure = procedure_for(test);
  std::string steps;
  std::string checks;
  for (size_t index = 0; index < procedure.stages.size(); ++index) {
    const Procedure::Stage& stage = procedure.stages[index];
    if (!stage.actions.empty()) steps += fmt::format("{}. {}", index + 1, stage.actions);
    if (!stage.checks.empty()) checks += fmt::format("{}. {}", index + 1, stage.checks);
  }
  return {test.id,
          test.title,
          procedure.preconditions,
          steps,
          checks,
          std::string(name_of(test.priority)),
          printable(test.source->name),
          printable(fmt::format("{}", fmt::join(test.tags(), " ")))};
}

// Takes as much as a cell holds, even when it is escaped. Excel reads _x0041_ as A, and the library takes
// text between <r> and </r> for XML.
std::string take_cell(std::string_view& text) {
  static const RE2 code("_(x[[:xdigit:]])");
  size_t size = std::min<size_t>(text.size(), contains(text.substr(0, 32'000), "_x") ? 10'000 : 32'000);
  while (size < text.size() && (text[size] & 0xc0) == 0x80) --size;
  std::string cell(text.substr(0, size));
  text.remove_prefix(size);
  RE2::GlobalReplace(&cell, code, R"(_x005F_\1)");
  return cell.starts_with("<r>") && cell.ends_with("</r>") ? cell + ' ' : cell;
}

// Text that is too long for a cell goes on in the one below.
void add_rows(lxw_worksheet* sheet, lxw_row_t& row, const std::vector<std::string>& cells,
              lxw_format* format) {
  std::vector<std::string_view> rests;
  for (const std::string& cell : cells) rests.push_back(trim(cell));
  for (; !std::ranges::all_of(rests, &std::string_view::empty); ++row) {
    for (lxw_col_t column = 0; column < column_count; ++column) {
      if (!rests[column].empty())
        check_xlsx(worksheet_write_string(sheet, row, column, take_cell(rests[column]).c_str(), format));
    }
  }
}

}  // namespace

void write_workbook(const std::string& path, const Cases& cases) {
  const TemporaryFolder folder;
  lxw_workbook_options options{};
  // Otherwise the library keeps each text in memory, so as to store it only once.
  options.constant_memory = cases.size() > 100'000 ? LXW_TRUE : LXW_FALSE;
  std::unique_ptr<lxw_workbook, decltype(&lxw_workbook_free)> owner(
      workbook_new_opt((folder.path() + "/cases.xlsx").c_str(), &options), lxw_workbook_free);
  lxw_workbook* book = owner.get();
  lxw_worksheet* sheet = workbook_add_worksheet(book, "Test cases");
  lxw_format* heading = workbook_add_format(book);
  format_set_bold(heading);
  format_set_bg_color(heading, 0xDDE5F0);
  lxw_format* body = workbook_add_format(book);
  format_set_text_wrap(body);
  format_set_align(body, LXW_ALIGN_VERTICAL_TOP);
  // So that "=1+1" stays text even when the cell is edited.
  format_set_num_format(body, "@");

  std::vector<std::string> headings;
  for (lxw_col_t column = 0; column < column_count; ++column) {
    worksheet_set_column(sheet, column, column, sheet_columns[column].width, nullptr);
    headings.emplace_back(sheet_columns[column].heading);
  }
  worksheet_freeze_panes(sheet, 1, 0);
  lxw_row_t row = 0;
  add_rows(sheet, row, headings, heading);
  // The library gives its bytes only at the end.
  const auto add_case = [&](size_t index) {
    add_rows(sheet, row, cells_for(*cases[index]), body);
    return "";
  };
  write_in_pieces(path, "", cases.size(), add_case, [&] {
    worksheet_autofilter(sheet, 0, 0, row - 1, column_count - 1);
    check_xlsx(workbook_close(owner.release()));
    return folder.read("cases.xlsx");
  });
}

}  // namespace manx::story
