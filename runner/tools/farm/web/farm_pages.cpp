#include "tools/farm/web/farm_pages.hpp"

#include <fmt/format.h>

#include <charconv>
#include <filesystem>
#include <set>

#include "report/result_text.hpp"
#include "support/text.hpp"
#include "system/output_file.hpp"
#include "tools/farm/boards/lease.hpp"
#include "tools/farm/folder.hpp"
#include "tools/farm/states.hpp"

namespace manx::farm {
namespace {

constexpr const char* chart_file = "chart.js";

constexpr std::string_view farm_style = R"css(
.matrix td { min-width: 8rem; border: 3px solid var(--page); }
.matrix td a { color: inherit; font-weight: 600; }
.matrix td small { display: block; }
.matrix td small a { font-weight: 400; }
.matrix tbody th { vertical-align: middle; }
.matrix td:empty { background: var(--panel); }
.note { white-space: pre-wrap; overflow-wrap: anywhere; }
.strip span { display: inline-block; width: 1.25em; margin: 0 1px 1px 0; text-align: center; font-size: 12px;
  background: var(--panel); }
.strip .pass { background: var(--green-wash); }
.strip :is(.fail, .fault, .timeout, .flaky) { background: var(--red-wash); }
.strip :is(.error, .not-run) { background: var(--amber-wash); }
tr:target { outline: 2px solid var(--blue); }
)css";

// A run that is killed cannot say so on its static pages, but one that lives writes them each minute.
constexpr std::string_view staleness_script = R"js(
const minutes = Math.floor((Date.now() - Date.parse(document.querySelector("time").textContent)) / 60000);
if (minutes >= 10 && document.querySelector("h1 .blue")) {
  document.querySelector("h1").after(Object.assign(document.createElement("p"), {className: "problem",
      textContent: `This page is ${minutes} minutes old. Unless it is a copy, its run was cut short.`}));
}
)js";

// Takes `prefix` and a number off the front of `address`.
std::optional<int64_t> take_number(std::string_view& address, std::string_view prefix) {
  if (!address.starts_with(prefix)) return std::nullopt;
  int64_t number = 0;
  const auto [end, error] = std::from_chars(address.begin() + prefix.size(), address.end(), number);
  if (error != std::errc()) return std::nullopt;
  address = {end, address.end()};
  return number;
}

}  // namespace

FarmPages::FarmPages(history::Database& database, std::string out, bool is_served)
    : database_(database),
      questions_(database),
      out_(std::move(out)),
      is_served_(is_served),
      // A run gets its exit code before it lets go of the lock.
      is_running_(Lease::holder(out_ + folder::lock).has_value()) {
  latest_ = questions_.latest_runs(30, true);
}

bool FarmPages::is_live(const history::Run& run) const {
  return is_running_ && !run.exit_code && run.id == latest_.at(0).id;
}

bool FarmPages::has_file(const std::string& address) const {
  std::error_code missing;
  return std::filesystem::exists(out_ + address, missing);
}

FarmPages::Status FarmPages::status_of(const history::Run& run) const {
  if (is_live(run)) return {"blue", "in progress"};
  if (!run.exit_code) return {"amber", "cut short"};
  return {run.exit_code == exit_passed   ? "green"
          : run.exit_code == exit_failed ? "red"
                                         : "amber",
          std::string(run.outcome())};
}

FarmPages::Status FarmPages::status_of(const history::Run& run, const BuildRow& build) const {
  const auto is = [&](BuildState state) { return build.state == state_name(state); };
  const size_t unproved = build.tally.count(Verdict::error) + build.tally.count(Verdict::not_run);
  const bool has_failures = count_wrong(build.tally) != unproved;
  if (is(BuildState::broken)) return {"red", "failed", "the build is broken"};
  if (is(BuildState::unbuilt)) return {"amber", "not built", std::string(first_line(build.note))};
  if (is(BuildState::refused)) return {"amber", "not tested", std::string(first_line(build.note))};
  if (is(BuildState::built)) return {"green", "passed", "built; it has no tests of its own"};
  if (!is(BuildState::tested)) {
    const size_t done = count_results(build.tally);
    const std::string detail =
        is(BuildState::testing)
            ? fmt::format("{} of {} tested: {}", done, std::max(done, build.planned), tally(build.tally))
            : build.state;
    if (is_live(run)) return {"blue", "in progress", detail};
    return {has_failures ? "red" : "amber", has_failures ? "failed, and cut short" : "cut short", detail};
  }
  if (has_failures) return {"red", "failed", tally(build.tally)};
  if (unproved != 0) return {"amber", "not complete", tally(build.tally)};
  if (build.tally.count(Verdict::pass) == 0) return {"amber", "nothing ran", tally(build.tally)};
  return {"green", "passed", tally(build.tally)};
}

std::vector<FarmPages::BuildRow> FarmPages::builds_of(int64_t run) {
  std::vector<BuildRow> builds;
  std::map<std::pair<std::string, std::string>, Summary> tallies;
  // States are read first, so that a build that is tested has all its counts.
  for (history::Query row = database_.query(
           "SELECT name, platform, state, planned, note FROM builds WHERE run = ? ORDER BY rowid", run);
       row.next();) {
    builds.push_back({static_cast<int64_t>(builds.size()) + 1, row.text(0), row.text(1), row.text(2),
                      static_cast<size_t>(row.integer(3)), row.text(4)});
  }
  for (history::Query row = database_.query(
           "SELECT build, platform, verdict, count FROM counts JOIN images ON id = image WHERE run = ?", run);
       row.next();) {
    tallies[{row.text(0), row.text(1)}].counts[static_cast<size_t>(history::verdict_named(row.text(2)))] +=
        static_cast<size_t>(row.integer(3));
  }
  for (BuildRow& build : builds) build.tally = tallies[{build.name, build.platform}];
  return builds;
}

std::string FarmPages::finish(const std::string& title, const pages::Html& body, const std::string& root,
                              unsigned refresh_seconds) {
  constexpr std::string_view frame = R"html(<nav><a href="{{root}}index.html">Latest run</a>
<a href="{{root}}trends.html">Trends and flaky tests</a></nav>
{{body}}
<p class="dim"><br>As of <time>{{now}}</time>. All times are UTC.</p>)html";
  return pages::page_text(
      {.title = "Manx: " + title,
       .body = pages::render(
           frame, {{"root", root}, {"body", body}, {"now", utc_text(std::chrono::system_clock::now())}}),
       .style = std::string(farm_style),
       .script = std::string(refresh_seconds != 0 ? staleness_script : ""),
       .chart_library_address = root + chart_file,
       .refresh_seconds = refresh_seconds});
}

std::string FarmPages::empty_page() {
  return finish("no farm run yet", {"<h1>The farm has not run yet</h1>"}, "", 3);
}

std::optional<std::string> FarmPages::page_at(std::string_view address) {
  if (address == chart_file) return std::string(pages::chart_library());
  if (latest_.empty())
    return address == "index.html" || address == "trends.html" ? std::optional(empty_page()) : std::nullopt;
  if (address == "index.html") return run_page(latest_[0], true);
  if (address == "trends.html") return trends_page(questions_.latest_runs(1).at(0));
  if (const auto test = take_number(address, "tests/"))
    return address == ".html" ? test_page(questions_.latest_runs(1).at(0), *test) : std::nullopt;
  const history::Run* run = questions_.find_run(take_number(address, "runs/").value_or(0));
  if (run == nullptr || !run->by_farm) return std::nullopt;
  if (address == "/index.html") return run_page(*run, false);
  const std::optional<int64_t> number = take_number(address, "/build-");
  for (const BuildRow& build : builds_of(run->id)) {
    if (build.id == number && address == ".html") return build_page(*run, build);
  }
  return std::nullopt;
}

void FarmPages::write(const std::string& address) {
  write_whole_file(out_ + address, page_at(address).value());
}

void FarmPages::write_run(int64_t run) {
  for (const BuildRow& build : builds_of(run))
    write_whole_file(fmt::format("{}{}build-{}.html", out_, folder::run(run), build.id),
                     build_page(questions_.run(run), build));
  write(folder::run(run) + "index.html");
}

void FarmPages::write_at_start() {
  // The pages of a run that was killed still say that it is in progress.
  if (latest_.size() > 1 && !latest_[1].exit_code && has_file(folder::run(latest_[1].id)))
    write_run(latest_[1].id);
  write(chart_file);
  if (!has_file("trends.html")) write("trends.html");
  write_news();
}

void FarmPages::write_news() {
  write_run(latest_.at(0).id);
  write("index.html");
}

void FarmPages::write_outcome() {
  write(folder::run(latest_.at(0).id) + "index.html");
  write("index.html");
}

void FarmPages::write_at_end() {
  std::set<int64_t> tests;
  const history::Run latest = questions_.latest_runs(1).at(0);
  for (const history::Subject& subject : questions_.troubled(questions_.days_before(latest, verdict_days)))
    tests.insert(subject.test_id);
  for (const history::Series& series : questions_.series(questions_.days_before(latest, trend_days)))
    tests.insert(series.subject.test_id);
  std::filesystem::create_directories(out_ + "tests");
  for (const auto& entry : std::filesystem::directory_iterator(out_ + "tests")) {
    const std::string name = entry.path().filename();
    std::string_view rest = name;
    const std::optional<int64_t> test = take_number(rest, "");
    if (test && rest == ".html" && !tests.contains(*test)) std::filesystem::remove(entry);
  }
  for (const int64_t test : tests) write(fmt::format("tests/{}.html", test));
  write("trends.html");
  write_news();
}

pages::Html FarmPages::link_to_test(int64_t test, const std::string& name, const std::string& root) const {
  const std::string address = fmt::format("tests/{}.html", test);
  if (!is_served_ && !has_file(address)) return pages::escape(name);
  return {fmt::format(R"(<a href="{}{}">{}</a>)", root, address, pages::escape(name).markup)};
}

}  // namespace manx::farm
