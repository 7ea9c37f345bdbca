#include "report/html.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "page/markup.hpp"
#include "page/shell.hpp"
#include "report/excerpts.hpp"
#include "report/html_page.hpp"
#include "report/matrix.hpp"
#include "report/result_text.hpp"
#include "support/ci_log.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

// The browser lays out only the groups of rows that are in view.
constexpr size_t rows_in_group = 100;

std::string head_of_report(const RunStart& start, const Summary& summary,
                           const std::vector<Problem>& problems, const Matrix& matrix) {
  const auto add_pair = [](pages::Rows& rows, const std::string& key, const std::string& value) {
    rows.push_back({{"key", key}, {"value", value}});
  };
  std::vector<Summary> by_column(matrix.columns.size());
  for (const Matrix::Row& row : matrix.rows) {
    for (const Result* result : row.results)
      ++by_column[matrix.column_of_image[result->image]].counts[static_cast<size_t>(result->verdict)];
  }
  pages::Rows facts, images, troubles, columns, verdicts;
  for (const auto& [key, value] : start.properties) add_pair(facts, key, value);
  if (start.seed) add_pair(facts, "seed", std::to_string(*start.seed));
  for (const ImageInfo& image : start.images) add_pair(images, image.board, image.path);
  for (const Problem& problem : problems) troubles.push_back({{"text", problem_text(problem, start.images)}});
  for (size_t index = 0; index < by_column.size(); ++index) {
    const Summary& column = by_column[index];
    add_pair(columns, matrix.columns[index],
             fmt::format("{} of {} passed", column.count(Verdict::pass), count_results(column)));
  }
  for (size_t index = 0; index < verdict_names.size(); ++index) {
    if (summary.counts[index] != 0) verdicts.push_back({{"name", verdict_names[index]}});
  }
  return pages::page_head({"Manx: " + tally(summary), html_page::style}) +
         pages::render(html_page::head, {{"outcome", summary.exit_code == exit_passed ? "pass" : "fail"},
                                         {"tally", tally(summary)},
                                         {"shortfall", shortfall(summary)},
                                         {"time", utc_text(start.time)},
                                         {"seconds", fmt::format("{:.2f}", summary.seconds)},
                                         {"facts", facts},
                                         {"images", images},
                                         {"problems", troubles},
                                         {"verdicts", verdicts},
                                         {"columns", columns},
                                         {"column_count", std::max<size_t>(matrix.columns.size(), 1)}})
             .markup;
}

// There may be a million rows, so they are formatted directly, which is much faster than a template.
class RowWriter {
 public:
  RowWriter(const Matrix& matrix, const std::vector<ImageInfo>& images, std::string& page)
      : matrix_(matrix), images_(images), page_(page) {}

  void add(const Matrix::Row& row, bool is_open) {
    std::vector<std::optional<Verdict>> cells(matrix_.columns.size());
    std::vector<const Result*> told;
    for (const Result* result : row.results) {
      // A list may run a test twice. Its worst verdict then stands.
      std::optional<Verdict>& cell = cells[matrix_.column_of_image[result->image]];
      if (!cell || severity(result->verdict) > severity(*cell)) cell = result->verdict;
      if (result->verdict != Verdict::pass || !result->output.empty() || !result->dialogue.empty() ||
          !result->measurements.empty() || !result->expected_faults.empty())
        told.push_back(result);
    }
    put(R"(<tr class="{}{}"><th>{}</th>)", row.went_wrong ? "wrong" : "fine", row.differs ? " differs" : "",
        row.results[0]->test);
    for (const std::optional<Verdict>& cell : cells)
      put(R"(<td class="{0}">{0}</td>)", cell ? name_of(*cell) : "");
    if (!told.empty()) {
      const Result& worst = **std::ranges::max_element(
          told, {}, [](const Result* result) { return severity(result->verdict); });
      const std::string line = headline(worst);
      put(R"(<td class="more"><details{}><summary>{}</summary>)", is_open ? " open" : "",
          !line.empty()                    ? line
          : !worst.expected_faults.empty() ? worst.expected_faults.front().message
          : !worst.measurements.empty()    ? abridge(on_one_line(measurements_text(worst), ", "))
          : worst.dialogue.empty()         ? "output"
                                           : "questions and answers");
      for (const Result* result : told) add_details(*result);
      page_ += "</details></td>";
    }
    page_ += "</tr>\n";
  }

 private:
  // Every argument is escaped.
  template <class... Texts>
  void put(std::string_view markup, const Texts&... texts) {
    page_ += fmt::format(fmt::runtime(markup), pages::escape(texts).markup...);
  }

  void add_block(std::string_view title, std::string_view text) {
    // A parser drops the first line end in a <pre>.
    if (!text.empty()) put("<h4>{}</h4><pre>\n{}</pre>", title, text);
  }

  void add_details(const Result& result) {
    put(R"(<section><h3><span class="{0}">{0}</span> on {1} <small>{2}</small></h3>)",
        name_of(result.verdict), images_[result.image].board,
        fmt::format("{}, {:.3f} s", shown_path(images_[result.image].path), result.seconds));
    if (!result.physical_board.empty()) put("<p>On the board {}</p>", result.physical_board);
    if (!result.reason.empty()) put("<p>{}</p>", result.reason);
    const Failure* previous = nullptr;
    for (const Failure& failure : result.failures) {
      add_block(fmt::format("{}:{}", shown_path(failure.file), failure.line), failure.message);
      const bool repeats =
          previous != nullptr && previous->line == failure.line && previous->file == failure.file;
      previous = &failure;
      const Excerpts::Excerpt source = repeats ? Excerpts::Excerpt() : excerpts_.around(failure);
      if (!source.line.empty())
        put(R"(<pre class="source">{}<mark>{}</mark>{}</pre>)", source.before, source.line, source.after);
    }
    add_block("Backtrace", backtrace_text(result.backtrace));
    add_block("Expected faults", expected_faults_text(result));
    add_block("Questions and answers", dialogue_text(result));
    add_block("Measurements", measurements_text(result));
    add_block("Output", result.output);
    page_ += "</section>";
  }

  const Matrix& matrix_;
  const std::vector<ImageInfo>& images_;
  std::string& page_;
  Excerpts excerpts_;
};

}  // namespace

void HtmlReport::on_finish(const Summary& summary) {
  const Matrix matrix = lay_out(start_.images, results_);
  std::string page = head_of_report(start_, summary, problems_, matrix);
  const auto flush = [&] {
    defuse_commands(page, Escape::xml);
    file_.write(page);
    page.clear();
  };
  RowWriter rows(matrix, start_.images, page);
  for (size_t index = 0; index < matrix.rows.size(); ++index) {
    if (index != 0 && index % rows_in_group == 0) page += "</tbody><tbody>\n";
    rows.add(matrix.rows[index], matrix.rows[index].went_wrong && index == 0);
    if (page.size() >= write_size) flush();
  }
  page += html_page::tail;
  flush();
  file_.commit();
}

}  // namespace manx
