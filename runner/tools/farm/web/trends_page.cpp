// trends_page.cpp: what is flaky, and how each measurement stands.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/text.hpp"
#include "tools/farm/web/farm_pages.hpp"

namespace manx::farm {
namespace {

constexpr size_t max_flaky_rows = 500;

constexpr std::string_view trends_form = R"html(<h1>Trends: <span class="{{colour}}">{{words}}</span></h1>
{{troubles}}{{filter}}
<h2>Measurements</h2>
{{^has_figures}}<p>No test has measured anything.</p>{{/has_figures}}{{#has_figures}}<table id="figures">
<thead><tr><th>Test</th><th>Measurement</th><th>Latest values</th><th class="number">Run</th></tr></thead>
<tbody>{{#figures}}<tr data-search="{{platforms}}"><td class="code">{{#past}}<a href="{{past}}">{{test}}</a>{{/past}}{{^past}}{{test}}{{/past}}</td>
<td>{{name}}</td><td class="{{colour}}">{{words}}</td><td class="number">{{run}}</td></tr>
{{/figures}}</tbody></table>{{/has_figures}}
<h2>Flaky in the last {{verdict_days}} days</h2>
{{^has_flaky}}<p>Nothing.</p>{{/has_flaky}}{{#has_flaky}}<table id="flaky"><thead><tr><th>Test</th><th>Where</th><th>Evidence</th></tr></thead>
<tbody>{{#flaky}}<tr><td class="code">{{#past}}<a href="{{past}}">{{test}}</a>{{/past}}{{^past}}{{test}}{{/past}}</td>
<td>{{where}}</td><td class="flaky">{{evidence}}</td></tr>
{{/flaky}}</tbody></table>{{/has_flaky}}
{{#has_more}}<p>There are more: <code>manx history --flaky</code> lists them all.</p>{{/has_more}})html";

int gravity_of_colour(const std::string& colour) {
  return colour == "red" ? 3 : colour == "amber" ? 2 : colour == "pass" ? 1 : 0;
}

}  // namespace

// A value counts only if it comes from the test's latest run, and the test passed there.
FarmPages::Status FarmPages::status_of(const history::Series& series, const history::Point& point,
                                       int64_t last) {
  if (questions_.removed_in(series.subject, last)) return {"dim", "no longer run"};
  const history::Outcome outcome = questions_.latest(series.subject, last);
  const bool is_current = outcome.run == point.run;
  if (is_current && point.is_outside()) return {"red", "outside the limits"};
  if (blames_test(outcome.verdict))
    return {"red", is_current ? "the test failed" : "the test failed, and gave no value"};
  if (is_unproved(outcome.verdict)) return {"amber", "the test has no verdict"};
  if (!is_current) return {"dim", "no longer measured"};
  return point.low || point.high ? Status{"pass", "within the limits"} : Status{"dim", "no limits"};
}

PageContent FarmPages::trends_page(const history::Run& latest) {
  const history::Span year = questions_.days_before(latest, trend_days);
  const std::vector<history::Series> all = questions_.series(year);
  std::vector<Trouble> troubles;
  pages::Rows figures;
  for (auto first = all.begin(), next = first; first != all.end(); first = next) {
    // A change of unit starts a new series, and only an image's newest counts.
    std::map<int64_t, std::pair<const history::Series*, history::Point>> newest;
    for (; next != all.end() && next->subject.test_id == first->subject.test_id && next->name == first->name;
         ++next) {
      const history::Point point = questions_.trend(*next, year, 1).at(0);
      auto& kept = newest[next->subject.image_id];
      if (point.run > kept.second.run) kept = {&*next, point};
    }
    std::map<std::string, std::set<std::string>> platforms;  // by the words of their status
    std::set<std::string> everywhere;
    Status worst{"dim"};
    int64_t run = 0;
    for (const auto& [image, entry] : newest) {
      const Status status = status_of(*entry.first, entry.second, latest.id);
      platforms[status.words].insert(*everywhere.insert(entry.first->subject.platform).first);
      if (gravity_of_colour(status.colour) > gravity_of_colour(worst.colour)) worst = status;
      run = std::max(run, entry.second.run);
    }
    const bool is_wrong = worst.colour == "red" || worst.colour == "amber";
    if (is_wrong) platforms.erase("within the limits");
    std::string words;
    for (const auto& [status, some] : platforms) {
      words.append(words.empty() ? "" : "; ") += status;
      if (is_wrong || platforms.size() > 1) words += fmt::format(" on {}", fmt::join(some, ", "));
    }
    const std::string past = link_to(address_of_test(first->subject.test_id), "");
    if (is_wrong)
      troubles.push_back({first->subject.test + ' ' + first->name, past, worst.colour, worst.words,
                          fmt::format("on {}", fmt::join(platforms[worst.words], ", "))});
    figures.push_back({{"test", first->subject.test},
                       {"past", past},
                       {"name", first->name},
                       {"platforms", fmt::format("{}", fmt::join(everywhere, " "))},
                       {"colour", worst.colour},
                       {"words", words},
                       {"run", run}});
  }
  const size_t wrong_figures = troubles.size();
  const history::Span month = questions_.days_before(latest, verdict_days);
  pages::Rows flaky;
  for (const history::Subject& subject : questions_.troubled(month)) {
    if (flaky.size() == max_flaky_rows) break;
    const std::string evidence = questions_.flakiness(subject, month);
    if (evidence.empty()) continue;
    const std::string past = link_to(address_of_test(subject.test_id), "");
    flaky.push_back(
        {{"test", subject.test}, {"past", past}, {"where", subject.where()}, {"evidence", evidence}});
    troubles.push_back({subject.test, past, "flaky", "flaky", "on " + subject.where()});
  }
  const size_t total = troubles.size();
  const auto unproved =
      std::ranges::stable_partition(troubles, [](const Trouble& it) { return it.colour != "amber"; });
  const char* colour = total == 0 ? "plain" : unproved.size() == total ? "amber" : "red";
  troubles.resize(std::min(total, max_troubles));
  const pages::Filter filter{"tbody > tr", "rows", {{"show", "Everything", {{"wrong", "went wrong"}}}}};
  return {"farm trends",
          pages::render(trends_form,
                        {{"colour", colour},
                         {"words", fmt::format("{} in trouble, {}", count_of(wrong_figures, "measurement"),
                                               count_of(flaky.size(), "flaky test"))},
                         {"troubles", trouble_list(troubles, total)},
                         {"filter", pages::filter_form(filter)},
                         {"verdict_days", verdict_days},
                         {"has_flaky", !flaky.empty()},
                         {"has_more", flaky.size() == max_flaky_rows},
                         {"flaky", flaky},
                         {"has_figures", !figures.empty()},
                         {"figures", figures}})};
}

}  // namespace manx::farm
