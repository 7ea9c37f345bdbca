#include "report/html.hpp"

#include <algorithm>

#include "page/parts.hpp"
#include "page/shell.hpp"
#include "report/html_page.hpp"
#include "report/html_parts.hpp"
#include "report/html_rows.hpp"
#include "report/result_text.hpp"

namespace manx {
namespace {

pages::Html filter_of(const Summary& summary, const Matrix& matrix) {
  pages::Choice show{"show", "All verdicts", {{"wrong", "Went wrong"}}};
  if (matrix.columns.size() > 1) show.options.emplace_back("differs", "Differs between platforms");
  for (size_t index = 0; index < verdict_names.size(); ++index) {
    if (summary.counts[index] != 0) show.options.emplace_back(verdict_names[index], verdict_names[index]);
  }
  pages::Choice platform{"platform", "All platforms"};
  for (const std::string& column : matrix.columns) platform.options.emplace_back(column, column);
  return pages::filter_form({"tbody > tr", "tests", {show, platform}});
}

}  // namespace

void HtmlReport::on_finish(const Summary& summary) {
  const Matrix matrix = lay_out(start_.images, results_);
  const PageHistory history = read_history_ ? read_history_(start_) : PageHistory();
  TableWriter table(matrix, start_.images, history, file_);
  table.add_markup(pages::page_head({"Manx: " + tally(summary), html_page::style}));
  table.add_markup(
      pages::render(html_page::head, {{"outcome", summary.exit_code == exit_passed ? "pass" : "fail"},
                                      {"tally", tally(summary)},
                                      {"shortfall", shortfall(summary)},
                                      {"run", run_html(start_, summary.seconds, problems_)},
                                      {"filter", filter_of(summary, matrix)},
                                      {"column_count", std::max<size_t>(matrix.columns.size(), 1)}})
          .markup);
  // The details of one failure would push the others off the screen.
  const bool has_one_failure = std::ranges::count_if(matrix.rows, blames_test, &Matrix::Row::worst) == 1;
  table.begin("Test", true);
  for (const Matrix::Row& row : matrix.rows) {
    table.allow_new_group();
    table.add(
        row, has_one_failure && blames_test(row.worst) ? TableWriter::Look::open : TableWriter::Look::closed);
  }
  table.end();
  table.add_scope_of_history();
  table.add_markup(html_page::tail);
  table.commit();
}

}  // namespace manx
