#include "report/html_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "page/parts.hpp"
#include "report/html_page.hpp"
#include "report/result_text.hpp"
#include "support/ci_log.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

std::string caption_of(const Result& result) {
  std::string text = headline(result);
  // The details hold all of a long message.
  constexpr size_t max_caption_bytes = 300;
  if (text.size() > max_caption_bytes) text = abridge(text);
  const Failure* failure = main_failure(result);
  if (failure == nullptr) return text.empty() ? std::string(name_of(result.verdict)) : text;
  if (!failure->file.empty()) text = fmt::format("{}:{}: {}", file_name(failure->file), failure->line, text);
  if (failure->actual && failure->expected) {
    text += fmt::format(": actual {}, expected {}", abridge(on_one_line(*failure->actual)),
                        abridge(on_one_line(*failure->expected)));
  }
  if (result.failures.size() > 1) text += fmt::format(" (and {} more)", result.failures.size() - 1);
  return text;
}

// A test may have other tags in the build for another platform.
std::string tags_of(const Matrix::Row& row) {
  Result all;
  for (const Result* result : row.results) {
    for (const std::string_view tag : result->tags) {
      if (std::ranges::count(all.tags, tag) == 0) all.tags.push_back(tag);
    }
  }
  return tags_text(all);
}

}  // namespace

template <class... Texts>
void TableWriter::put(std::string_view markup, const Texts&... texts) {
  page_ += fmt::format(fmt::runtime(markup), pages::escape(texts).markup...);
}

bool TableWriter::has_more_to_tell(const Result& result) const {
  return result.verdict != Verdict::pass || !result.output.empty() || !result.dialogue.empty() ||
         !result.measurements.empty() || !result.expected_faults.empty() || history_.of(result) != nullptr;
}

void TableWriter::add_scope_of_history() {
  if (!history_.scope.empty()) put(R"(<p class="dim">{}</p>)", history_.scope);
}

void TableWriter::begin(std::string_view first_heading, bool has_counts) {
  std::vector<Summary> by_column(matrix_.columns.size());
  for (const Matrix::Row& row : matrix_.rows) {
    for (const Result* result : row.results)
      ++by_column[matrix_.column_of_image[result->image]].counts[static_cast<size_t>(result->verdict)];
  }
  put(R"(<table class="{}"><thead><tr><th>{}</th>)",
      by_column.size() <= html_page::max_columns_in_view ? "few" : "many", first_heading);
  for (size_t index = 0; index < by_column.size(); ++index) {
    put(R"(<th data-platform="{0}">{0})", matrix_.columns[index]);
    if (has_counts) {
      put("<small>{} of {} passed</small>", pages::count_text(by_column[index].count(Verdict::pass)),
          pages::count_text(count_results(by_column[index])));
    }
    page_ += "</th>";
  }
  page_ += "</tr></thead>\n<tbody>\n";
  rows_in_group_ = 0;
}

void TableWriter::allow_new_group() {
  if (rows_in_group_ < html_page::rows_in_group) return;
  page_ += "</tbody><tbody>\n";
  rows_in_group_ = 0;
}

void TableWriter::add(const Matrix::Row& row, Look look) {
  put(R"(<tr class="{}{}{}"><th>{})", row.went_wrong() ? "wrong" : "fine", row.differs ? " differs" : "",
      look == Look::under_heading ? " detail" : "", row.results[0]->test);
  if (const std::string tags = tags_of(row); !tags.empty()) put(" <small>{}</small>", tags);
  page_ += "</th>";
  for (const std::optional<Verdict>& cell : matrix_.cells_of(row)) {
    const std::string_view name = cell ? name_of(*cell) : "";
    page_.append("<td class=\"").append(name).append("\">").append(name).append("</td>");
  }
  if (std::ranges::any_of(row.results, [&](const Result* result) { return has_more_to_tell(*result); })) {
    put(R"(<td class="more"><details{}><summary>)", look == Look::open ? " open" : "");
    add_summary(row);
    page_ += "</summary>";
    for (const Result* result : row.results) {
      if (has_more_to_tell(*result)) add_details(*result);
    }
    page_ += "</details></td>";
  }
  add_row("</tr>\n");
}

void TableWriter::add_row(std::string_view markup) {
  page_ += markup;
  ++rows_in_group_;
  if (page_.size() >= write_size) flush();
}

// A line for each way in which the test went wrong, with its platforms. If it failed anywhere, only the
// failures are told.
void TableWriter::add_captions(const Matrix::Row& row) {
  std::vector<std::pair<std::string, std::vector<std::string>>> captions;  // each with its platforms
  for (const Result* result : row.results) {
    if (!(blames_test(row.worst) ? blames_test(result->verdict) : is_unproved(result->verdict))) continue;
    std::string text = caption_of(*result);
    const PageHistory::Test* past = blames_test(result->verdict) ? history_.of(*result) : nullptr;
    if (past != nullptr && !past->since.empty()) text += " \u00b7 " + past->since;
    auto found = std::ranges::find_if(captions, [&](const auto& caption) { return caption.first == text; });
    if (found == captions.end()) found = captions.insert(found, {text, {}});
    std::string platform = matrix_.columns[matrix_.column_of_image[result->image]];
    if (!result->physical_board.empty()) platform += fmt::format(" ({})", result->physical_board);
    if (std::ranges::count(found->second, platform) == 0) found->second.push_back(std::move(platform));
  }
  constexpr size_t max_captions = 4;
  for (size_t index = 0; index < std::min(captions.size(), max_captions); ++index) {
    if (index != 0) page_ += "<br>";
    put("<strong>{}</strong> {}", fmt::format("{}", fmt::join(captions[index].second, ", ")),
        captions[index].first);
  }
  if (captions.size() > max_captions) page_ += fmt::format("<br>and {} more", captions.size() - max_captions);
}

void TableWriter::add_summary(const Matrix::Row& row) {
  if (row.went_wrong()) return add_captions(row);
  const Result& told =
      **std::ranges::find_if(row.results, [&](const Result* it) { return has_more_to_tell(*it); });
  const std::string line = headline(told);
  put("{}", !line.empty()                   ? line
            : !told.expected_faults.empty() ? told.expected_faults.front().message
            : !told.measurements.empty()    ? abridge(on_one_line(measurements_text(told), ", "))
            : !told.dialogue.empty()        ? "questions and answers"
            : !told.output.empty()          ? "output"
                                            : "history");
}

void TableWriter::add_block(std::string_view title, std::string_view text) {
  // A parser drops the first line end in a <pre>.
  if (!text.empty()) put("<h4>{}</h4><pre>\n{}</pre>", title, text);
}

void TableWriter::add_details(const Result& result) {
  put(R"(<section><h3><span class="{0}">{0}</span> on {1} <small>{2}</small></h3>)", name_of(result.verdict),
      images_[result.image].board,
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
  if (const PageHistory::Test* past = history_.of(result))
    put(R"(<h4>History</h4><pre class="history">{}</pre>)", past->course);
  page_ += "</section>";
}

void TableWriter::flush() {
  defuse_commands(page_, Escape::xml);
  file_.write(page_);
  page_.clear();
}

void TableWriter::commit() {
  flush();
  file_.commit();
}

}  // namespace manx
