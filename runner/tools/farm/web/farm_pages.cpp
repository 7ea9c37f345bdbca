#include "tools/farm/web/farm_pages.hpp"

#include <fmt/format.h>

#include <charconv>
#include <filesystem>

#include "report/result_text.hpp"
#include "support/text.hpp"
#include "system/output_file.hpp"
#include "tools/farm/boards/lease.hpp"
#include "tools/farm/folder.hpp"
#include "tools/farm/states.hpp"

namespace manx::farm {
namespace {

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
  if (!database_.integer("SELECT 1 FROM builds WHERE run = ?", run.id)) return {"amber", "could not run"};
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

std::set<int64_t> FarmPages::wrong_tests(int64_t run, size_t most) {
  std::set<int64_t> tests;
  history::Query row = database_.query(
      "SELECT test FROM results INDEXED BY results_by_run WHERE run = ? AND details != '' ORDER BY rowid "
      "LIMIT ?",
      run, most);
  while (row.next()) tests.insert(row.integer(0));
  return tests;
}

const std::string& FarmPages::stamp() {
  if (!stamp_.empty()) return stamp_;
  history::Query row = database_.query(
      "SELECT quote((SELECT max(rowid) FROM results)) || ' ' || quote((SELECT max(rowid) FROM problems)) || "
      "quote((SELECT group_concat(id || quote(exit_code)) FROM runs WHERE id >= ?1)) || "
      "quote((SELECT group_concat(state) FROM builds WHERE run = ?1)) || "
      "quote((SELECT group_concat(state || note) FROM boards WHERE run = ?1))",
      latest_.empty() ? 0 : latest_[0].id);
  row.next();
  return stamp_ = fmt::format("{:x}-{}", std::hash<std::string>()(row.text(0)), is_running_);
}

PageContent FarmPages::notice(const std::string& heading, const std::string& message) {
  return {lower_case(heading),
          pages::render(R"(<h1 class="amber">{{heading}}</h1>{{#message}}<pre>{{message}}</pre>{{/message}})",
                        {{"heading", heading}, {"message", pages::log_text(message)}})};
}

std::optional<PageContent> FarmPages::content_at(std::string_view address) {
  if (latest_.empty()) {
    if (address != "index.html" && address != "trends.html") return std::nullopt;
    return notice("The farm has not run yet");
  }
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

std::optional<std::string> FarmPages::file_at(std::string_view address) {
  if (address == chart_file) return std::string(pages::chart_library());
  if (address == news_file) return news_script(stamp(), !latest_.empty() && is_live(latest_[0]));
  const bool is_update = address.ends_with(update_suffix);
  const std::optional<PageContent> content =
      content_at(is_update ? address.substr(0, address.rfind(update_suffix)) : address);
  if (!content) return std::nullopt;
  return is_update ? update_script(*content) : whole_page(*content, address, stamp());
}

void FarmPages::write(const std::string& address) {
  if (const std::optional<PageContent> content = content_at(address))
    write_live_page(out_, address, *content, stamp());
}

void FarmPages::write_run(int64_t run, Written& written) {
  for (const BuildRow& build : builds_of(run)) {
    const std::pair progress(build.state, count_results(build.tally));
    if (std::exchange(written.builds[build.id], progress) != progress)
      write_live_page(out_, address_of_build(run, build.id), build_page(questions_.run(run), build), stamp());
  }
  write(folder::run(run) + "index.html");
}

// Last of all, since open pages then load what was written.
void FarmPages::write_front() {
  write("index.html");
  write_whole_file(out_ + news_file, news_script(stamp(), is_live(latest_.at(0))));
}

void FarmPages::write_at_start() {
  // The pages of a run that was killed still say that it is in progress.
  if (Written none; latest_.size() > 1 && !latest_[1].exit_code && has_file(folder::run(latest_[1].id)))
    write_run(latest_[1].id, none);
  write_whole_file(out_ + chart_file, pages::chart_library());
  std::filesystem::create_directories(out_ + "tests");
  // Should this run be killed, no page may show the last one's verdict as the latest.
  write_tests_and_trends({});
  Written none;
  write_news(none);
}

void FarmPages::write_news(Written& written) {
  for (const int64_t test : wrong_tests(latest_.at(0).id, max_troubles)) {
    if (written.tests.insert(test).second) write(address_of_test(test));
  }
  write_run(latest_.at(0).id, written);
  write_front();
}

void FarmPages::write_outcome() {
  is_running_ = false;
  write(folder::run(latest_.at(0).id) + "index.html");
  write_front();
}

void FarmPages::write_at_end() {
  Written written{.tests = wrong_tests(latest_.at(0).id, INT64_MAX)};
  write_tests_and_trends(written.tests);
  write_news(written);
}

void FarmPages::write_tests_and_trends(std::set<int64_t> tests) {
  const history::Run latest = questions_.latest_runs(1).at(0);
  for (const history::Subject& subject : questions_.troubled(questions_.days_before(latest, verdict_days)))
    tests.insert(subject.test_id);
  for (const history::Series& series : questions_.series(questions_.days_before(latest, trend_days)))
    tests.insert(series.subject.test_id);
  // The pages of earlier runs link to those that there are.
  const int64_t month = questions_.days_before(latest, verdict_days).first;
  for (const auto& entry : std::filesystem::directory_iterator(out_ + "tests")) {
    const std::string name = entry.path().filename();
    std::string_view rest = name;
    const std::optional<int64_t> test = take_number(rest, "");
    if (!test || !rest.starts_with(".html") || tests.contains(*test)) continue;
    const bool had_error = database_
                               .integer(
                                   "SELECT 1 FROM results INDEXED BY results_by_test "
                                   "WHERE test = ? AND run >= ? AND verdict = 'error'",
                                   *test, month)
                               .has_value();
    had_error ? void(tests.insert(*test)) : void(std::filesystem::remove(entry));
  }
  for (const int64_t test : tests) write(address_of_test(test));
  write("trends.html");
}

std::string FarmPages::link_to(const std::string& address, const std::string& root) const {
  const std::string file = address.substr(0, address.find('#'));
  return (is_served_ && file.ends_with(".html")) || (!file.empty() && has_file(file)) ? root + address : "";
}

std::string FarmPages::address_of_test(int64_t test) { return fmt::format("tests/{}.html", test); }

std::string FarmPages::address_of_build(int64_t run, int64_t build) {
  return fmt::format("{}build-{}.html", folder::run(run), build);
}

}  // namespace manx::farm
