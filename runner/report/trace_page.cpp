#include "report/trace_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "page/shell.hpp"
#include "report/html_page.hpp"
#include "report/html_parts.hpp"
#include "report/html_rows.hpp"
#include "report/result_text.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

constexpr size_t max_listed_faults = 12;

constexpr std::string_view trace_style = R"css(
.requirement { border-top: 1px solid var(--dim); background: var(--panel); }
tr.requirement > th:first-child { grid-column: 1 / -1; font: inherit; white-space: pre-wrap; }
.requirement small { display: block; }
.requirement th { position: sticky; left: 0; box-sizing: border-box; max-width: 100cqw; }
.requirement span { margin: 0 .6em; white-space: nowrap; }
tr.detail > :is(th:first-child, .more):nth-child(n) { padding-left: 1.2em; }
)css";

constexpr std::string_view trace_head = R"html(<body style="--columns: {{column_count}}">
<h1 class="{{outcome}}">{{summary}}{{#trouble}}; {{trouble}}{{/trouble}}</h1>
{{#has_faults}}<ul class="failures">{{#faults}}<li>{{#link}}<a href="#{{link}}">{{what}}</a>{{/link}} {{#status}}<span class="{{colour}}">{{status}}:</span>{{/status}} {{why}}{{#since}} <small>{{since}}</small>{{/since}}</li>
{{/faults}}{{#more}}<li><a href="#show=unverified">and {{more}} more</a></li>{{/more}}</ul>{{/has_faults}}
<p class="dim">Requirements from {{file}}. Tests: {{tally}}.</p>
{{run}}
{{#notes}}<p class="dim">Note: {{note}}.</p>{{/notes}}
{{filter}}
)html";

constexpr std::string_view trace_tail = R"html(<script>
manx.textOf = row => [row, ...manx.detailsOf(row)].flatMap(part => [part.cells[0], ...part.querySelectorAll("p, h4, summary, pre:not(.source, .history)")])
    .map(part => part.textContent).join(" ");
</script>
</body>
</html>
)html";

std::string_view colour_of(Trace::Status status) {
  constexpr std::string_view colours[] = {"green", "blue", "red", "amber", "red", "red"};
  return colours[static_cast<size_t>(status)];
}

// The line of its file is all that is sure to be safe in an address.
std::string anchor_of(const Trace::Item& item) { return fmt::format("line{}", item.requirement.line); }

pages::Html filter_of_trace(const Trace& trace) {
  pages::Choice show{"show", "All requirements", {{"unverified", "not verified"}}};
  for (const Trace::Item& item : trace.items()) {
    const std::pair<std::string, std::string> option(name_of(item.status), name_of(item.status));
    if (std::ranges::count(show.options, option) == 0) show.options.push_back(option);
  }
  return pages::filter_form({"tr.requirement", "requirements", {show}});
}

// Of the result that its reason names.
std::string since_when(const Trace::Item& item, const PageHistory& history) {
  const PageHistory::Test* past = item.status == Trace::Status::failed ? history.of(*item.worst) : nullptr;
  return past != nullptr ? past->since : "";
}

pages::Fields faults_of(const Trace& trace, const PageHistory& history) {
  pages::Rows faults;
  size_t more = 0;
  for (const Trace::Status status :
       {Trace::Status::failed, Trace::Status::no_test, Trace::Status::no_id, Trace::Status::incomplete}) {
    for (const Trace::Item& item : trace.items()) {
      if (item.status != status) continue;
      if (faults.size() == max_listed_faults) {
        ++more;
        continue;
      }
      faults.push_back({{"link", anchor_of(item)},
                        {"what", abridge(item.name())},
                        {"colour", colour_of(status)},
                        {"status", name_of(status)},
                        {"why", item.reason},
                        {"since", since_when(item, history)}});
    }
  }
  // These stand nowhere else on the page.
  for (const Trace::StrayTag& tag : trace.stray_tags())
    faults.push_back({{"colour", "red"}, {"status", "error"}, {"why", tag.cause}});
  const auto untraced = static_cast<size_t>(std::ranges::count_if(
      trace.untraced_tests(), [](const Matrix::Row* row) { return row->went_wrong(); }));
  if (untraced != 0)
    faults.push_back({{"link", "untraced"},
                      {"what", count_of(untraced, "test")},
                      {"why", "with no requirement went wrong"}});
  return {{"has_faults", !faults.empty()},
          {"faults", faults},
          {"more", more == 0 ? "" : pages::count_text(more)}};
}

std::string requirement_row(const Trace::Item& item) {
  const Requirement& requirement = item.requirement;
  return fmt::format(
      R"(<tr id="{0}" class="requirement" data-show="{1}{2}"><th><strong>{3}</strong> <span class="{4}">{1}</span> {5}<small>{6}</small></th></tr>)"
      "\n",
      anchor_of(item), name_of(item.status), is_verified(item.status) ? "" : "|unverified",
      pages::escape(item.name()).markup, colour_of(item.status), pages::escape(requirement.text).markup,
      pages::escape(item.reason).markup);
}

}  // namespace

// The page tells of the trace's faults in its own way.
void TracePage::on_problem(const Problem& problem) {
  if (!problem.fails_run) problems_.push_back(problem);
}

void TracePage::on_finish(const Summary& summary) {
  const Matrix& matrix = trace_.matrix();
  pages::Rows notes;
  for (const std::string& note : trace_.notes()) notes.push_back({{"note", note}});
  const bool has_failures = std::ranges::any_of(matrix.rows, blames_test, &Matrix::Row::worst);
  const PageHistory history = read_history_(start_);
  pages::Fields fields = faults_of(trace_, history);
  fields.insert(fields.end(), {{"column_count", std::max<size_t>(matrix.columns.size(), 1)},
                               {"outcome", summary.exit_code == exit_passed ? "pass" : "fail"},
                               {"summary", trace_.summary()},
                               {"trouble", trace_.has_faults() ? ""
                                           : has_failures      ? "other tests failed"
                                                               : shortfall(summary)},
                               {"file", trace_.file()},
                               {"tally", tally(summary)},
                               {"run", run_html(start_, summary.seconds, problems_)},
                               {"notes", notes},
                               {"filter", filter_of_trace(trace_)}});
  TableWriter table(matrix, start_.images, history, file_);
  table.add_markup(
      pages::page_head({"Manx: " + trace_.summary(), std::string(html_page::style).append(trace_style)}) +
      pages::render(trace_head, fields).markup);
  table.begin("Requirement and tests", false);
  for (const Trace::Item& item : trace_.items()) {
    table.allow_new_group();
    table.add_row(requirement_row(item));
    for (const Matrix::Row* test : item.tests) table.add(*test, TableWriter::Look::under_heading);
  }
  table.end();
  if (!trace_.untraced_tests().empty()) {
    table.add_markup(R"(<h2 id="untraced">Tests with no requirement</h2>)");
    table.begin("Test", false);
    for (const Matrix::Row* test : trace_.untraced_tests()) {
      table.allow_new_group();
      table.add(*test, TableWriter::Look::closed);
    }
    table.end();
  }
  table.add_scope_of_history();
  table.add_markup(trace_tail);
  table.commit();
}

}  // namespace manx
