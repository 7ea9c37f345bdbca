#include "report/html.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "page/markup.hpp"
#include "page/parts.hpp"
#include "page/shell.hpp"
#include "report/excerpts.hpp"
#include "report/html_page.hpp"
#include "report/html_parts.hpp"
#include "report/matrix.hpp"
#include "report/result_text.hpp"
#include "support/ci_log.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

// The browser lays out only the groups of rows that are in view.
constexpr size_t rows_in_group = 100;

pages::Html filter_of(const Summary& summary, const Matrix& matrix) {
  pages::Choice show{"show", "All verdicts", {{"wrong", "Went wrong"}}};
  if (matrix.columns.size() > 1) show.options.emplace_back("differs", "Differs between platforms");
  for (size_t index = 0; index < verdict_names.size(); ++index) {
    if (summary.counts[index] != 0) show.options.emplace_back(verdict_names[index], verdict_names[index]);
  }
  return pages::filter_form({"tbody > tr", "tests", {show, platform_choice(matrix.columns)}});
}

std::string head_of_report(const RunStart& start, const Summary& summary,
                           const std::vector<Problem>& problems, const Matrix& matrix) {
  std::vector<Summary> by_column(matrix.columns.size());
  for (const Matrix::Row& row : matrix.rows) {
    for (const Result* result : row.results)
      ++by_column[matrix.column_of_image[result->image]].counts[static_cast<size_t>(result->verdict)];
  }
  pages::Rows columns;
  for (size_t index = 0; index < by_column.size(); ++index) {
    columns.push_back({{"name", matrix.columns[index]},
                       {"passed", pages::count_text(by_column[index].count(Verdict::pass))},
                       {"all", pages::count_text(count_results(by_column[index]))}});
  }
  return pages::page_head({"Manx: " + tally(summary), html_page::style}) +
         pages::render(html_page::head, {{"outcome", summary.exit_code == exit_passed ? "pass" : "fail"},
                                         {"tally", tally(summary)},
                                         {"shortfall", shortfall(summary)},
                                         {"run", run_html(start, summary.seconds, problems)},
                                         {"filter", filter_of(summary, matrix)},
                                         {"columns", columns},
                                         {"has_few", matrix.columns.size() <= html_page::max_columns_in_view},
                                         {"column_count", std::max<size_t>(matrix.columns.size(), 1)}})
             .markup;
}

bool has_more_to_tell(const Result& result) {
  return result.verdict != Verdict::pass || !result.output.empty() || !result.dialogue.empty() ||
         !result.measurements.empty() || !result.expected_faults.empty();
}

// There may be a million rows, so they are formatted directly, which is much faster than a template.
class RowWriter {
 public:
  RowWriter(const Matrix& matrix, const std::vector<ImageInfo>& images, std::string& page)
      : matrix_(matrix), images_(images), page_(page) {}

  void add(const Matrix::Row& row, bool is_open) {
    put(R"(<tr class="{}{}"><th>{})", row.went_wrong() ? "wrong" : "fine", row.differs ? " differs" : "",
        row.results[0]->test);
    if (const std::string tags = tags_of(row); !tags.empty()) put(" <small>{}</small>", tags);
    page_ += "</th>";
    add_verdict_cells(matrix_.cells_of(row), page_);
    if (std::ranges::any_of(row.results, [](const Result* result) { return has_more_to_tell(*result); })) {
      put(R"(<td class="more"><details{}><summary>)", is_open ? " open" : "");
      add_summary(row);
      page_ += "</summary>";
      for (const Result* result : row.results) {
        if (has_more_to_tell(*result)) add_details(*result);
      }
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

  // A test may have other tags in the build for another platform.
  static std::string tags_of(const Matrix::Row& row) {
    Result all;
    for (const Result* result : row.results) {
      for (const std::string_view tag : result->tags) {
        if (std::ranges::count(all.tags, tag) == 0) all.tags.push_back(tag);
      }
    }
    return tags_text(all);
  }

  void add_summary(const Matrix::Row& row) {
    if (row.went_wrong()) {
      page_ += captions_html(matrix_, row).markup;
      return;
    }
    const Result& told =
        **std::ranges::find_if(row.results, [](const Result* it) { return has_more_to_tell(*it); });
    const std::string line = headline(told);
    put("{}", !line.empty()                   ? line
              : !told.expected_faults.empty() ? told.expected_faults.front().message
              : !told.measurements.empty()    ? abridge(on_one_line(measurements_text(told), ", "))
              : told.dialogue.empty()         ? "output"
                                              : "questions and answers");
  }

  void add_block(std::string_view title, std::string_view text) {
    // A parser drops the first line end in a <pre>.
    if (!text.empty()) put("<h4>{}</h4><pre>\n{}</pre>", title, text);
  }

  void add_details(const Result& result) {
    put(R"(<section><h3><span class="{0}">{0}</span> on {1} <small>{2}</small></h3>)",
        name_of(result.verdict), images_[result.image].board,
        fmt::format("{}, {}", shown_path(images_[result.image].path), pages::duration_text(result.seconds)));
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
    add_block("Output", pages::log_text(result.output));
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
  // The details of one failure would push the others off the screen.
  const bool has_one_failure =
      std::ranges::count_if(matrix.rows, [](const Matrix::Row& row) { return blames_test(row.worst); }) == 1;
  RowWriter rows(matrix, start_.images, page);
  for (size_t index = 0; index < matrix.rows.size(); ++index) {
    if (index != 0 && index % rows_in_group == 0) page += "</tbody><tbody>\n";
    rows.add(matrix.rows[index], has_one_failure && index == 0);
    if (page.size() >= write_size) flush();
  }
  page += html_page::tail;
  flush();
  file_.commit();
}

}  // namespace manx
