// --history, and manx history.
#include <fmt/format.h>

#include <csignal>
#include <list>
#include <nlohmann/json.hpp>

#include "history/database.hpp"
#include "tests/support/farms.hpp"
#include "tests/support/stored_results.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

Words record(const Words& options = {}) {
  return Words{runner_program(), "run", farm_image("moody", "pc"), "--history", "history.db"} + options;
}

std::string commit_all() {
  must_run({"git", "add", "--all", "--", ".", ":!history.db*"});
  must_run({"git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--allow-empty",
            "-m", "change"});
  return must_run({"git", "rev-parse", "HEAD"}).substr(0, 10);
}

std::string answer(const Words& question = {}) {
  return must_run(Words{runner_program(), "history"} + question);
}

void run_sql(const std::string& sql) {
  manx::history::Database("history.db", manx::history::Database::Access::write).execute_script(sql);
}

}  // namespace

TEST(history, leaves_no_older_answer_when_it_is_refused, "@quick") {
  const Scratch scratch;
  must_run(record());
  answer({"--failing", "--json", "failing.json"});
  CHECK_EQ(run({runner_program(), "history", "gone.db", "--failing", "--json", "failing.json"}).status, 2);
  CHECK(has(file_text("failing.json"), R"("error": "gone.db)"));
}

TEST(history, names_the_commit_since_which_a_test_fails, "@quick") {
  const Scratch scratch;
  must_run({"git", "init"});
  const std::string good = commit_all();
  must_run(record());
  write_file("fail", "");
  const std::string bad = commit_all();
  run(record());
  // Neither the rig's trouble nor a run without the test moves the answer.
  write_file("cannot-boot", "");
  CHECK_EQ(run(record()).status, 3);
  fs::remove("cannot-boot");
  commit_all();
  run(record());
  must_run(record({"-t", "moody.measures"}));
  const std::string failing = answer({"--failing"});
  CHECK(has(failing, "fails since commit " + bad + " (run 2,"));
  CHECK(has(failing, "in 2 runs; it last passed at commit " + good));
  CHECK(has(answer({"--flaky"}), "days: none"));
  fs::remove("fail");
  must_run(record());
  CHECK_EQ(answer({"--failing"}), "failing: none\n");
  CHECK(has(answer(), "-dirty (run 6"));
  CHECK(has(answer({"--flaky"}), "days: none"));
}

TEST(history, gives_the_evidence_that_a_test_is_flaky) {
  const Scratch scratch;
  write_file("waver", "");
  run(record({"--repeat", "3", "--property", "commit=v1"}));
  write_file("fail", "");
  run(record({"--property", "commit=v1"}));
  const std::string flaky = answer({"--flaky"});
  CHECK(has(flaky, "moody.fails_if_told on pc") && has(flaky, "flaky in 1 of 2 runs"));
  CHECK(has(answer({"--flaky", "-t", "*.fails_if_told"}), ") both passed and failed at commit v1"));
  CHECK_FALSE(manx::contains(flaky, "moody.measures"));
  CHECK(has(answer({"--flaky", "-t", "!*_if_told"}), "days: none"));
}

TEST(history, does_not_say_of_a_flaky_test_that_it_never_passed, "@quick") {
  const Scratch scratch;
  write_file("waver", "");
  run(record({"--repeat", "3"}));
  const std::string failing = answer({"--failing"});
  CHECK(has(failing, "is flaky since run 1") && has(failing, "it has passed some attempts"));
}

TEST(history, stops_listing_a_test_once_a_whole_run_lacks_it, "@quick") {
  const Scratch scratch;
  const auto failing_after = [](const char* image, const Words& options) {
    fs::copy_file(farm_image(image, "pc"), "image", fs::copy_options::overwrite_existing);
    call_manx(Words{"run", "image", "--history", "history.db"} + options);
    return answer({"--failing"});
  };
  write_file("fail", "");
  write_file("other.tests", "moody.measures\n");
  for (const Words& options : {Words{}, Words{"-t", "*.measures"}, Words{"--list", "other.tests"},
                               Words{"--shard", "1/4"}, Words{"--shard", "2/4"}})
    CHECK(has(failing_after("moody", options), "moody.fails_if_told"));
  CHECK_EQ(failing_after("steady", {}), "failing: none\n");
}

TEST(history, keeps_tags_and_what_was_tested, "@quick") {
  const Scratch scratch;
  must_run(record());
  answer({"-t", "@REQ-*", "--json", "tagged.json"});
  nlohmann::json verdicts = nlohmann::json::parse(file_text("tagged.json"))["verdicts"];
  REQUIRE_EQ(verdicts.size(), 1);
  CHECK_EQ(verdicts[0]["test"].dump() + verdicts[0]["tags"].dump(), R"("moody.fails_if_told"["REQ-101"])");
  CHECK(has(call_manx({"history", "-t", "@REQ-110"}).output, "did you mean '@REQ-101'"));
  answer({"--json", "all.json"});
  nlohmann::json image = nlohmann::json::parse(file_text("all.json"))["runs"][0]["images"][0];
  CHECK_EQ(image["sha256"].get<std::string>(),
           must_run({"sha256sum", farm_image("moody", "pc")}).substr(0, 64));
  CHECK(has(call_manx({"--version"}).output, image["manx_version"].get<std::string>() + '\n'));
}

TEST(history, holds_a_measurement_to_earlier_runs) {
  const Scratch scratch;
  const auto limits = [](const std::string& more, const std::string& top = "") {
    return Words{
        "--limits",
        write_file("limits.toml", top + "[pc.'moody.measures']\nlatency = { drift = '+20%'" + more + " }")};
  };
  const Words plain{"run", farm_image("moody", "pc")};
  CHECK(has(call_manx(plain + limits("")).output, "limits.toml:2: error: a drift needs earlier runs"));
  CHECK_EQ(call_manx(plain + limits("", "elsewhere = ['history']\n")).status, 0);
  const Outcome first = run(record(limits("")));
  CHECK_EQ(first.status, 3);
  CHECK(has(first.output, "limits.toml: error: the drift of moody.measures was not checked"));
  write_file("ms", "");
  CHECK(has(run(record(limits(""))).output, "'latency' was in 'us' in earlier runs"));
  fs::rename("ms", "slower");
  const Outcome drifted = run(record(limits("")));
  CHECK_EQ(drifted.status, 1);
  for (const char* part :
       {"at most 12, from the median of the last run", "since_run = 2", "--history history.db"})
    CHECK(has(drifted.output, part));
  CHECK_EQ(run(record(limits(", since_run = 30"))).status, 1);
  must_run(record(limits(", since_run = 2")));
  write_file("slow", "");
  CHECK(has(run(record(limits(", since_run = 2"))).output, "at most 18.72"));
}

TEST(history, catches_a_figure_that_creeps) {
  const Scratch scratch;
  for (int night = 1; night <= 7; ++night) must_run(record());
  // The figure has fallen by less than a tenth in each run.
  must_run({"sqlite3", "history.db", "UPDATE measurements SET least = 17.5 - run, most = 17.5 - run"});
  const std::string limit = "[pc.'moody.measures']\nlatency = { drift = '10%', runs = 1";
  const Outcome crept = run(record({"--limits", write_file("limits.toml", limit + " }")}));
  CHECK_EQ(crept.status, 1);
  CHECK(has(crept.output, "13.05 to 15.95, from the median of the first 5 runs"));
  must_run(record({"--limits", write_file("limits.toml", limit + ", since_run = 7 }")}));
}

TEST(history, shows_how_a_measurement_moved, "@quick") {
  const Scratch scratch;
  const Words limits{"--limits",
                     write_file("limits.toml", "[pc.'moody.measures']\nlatency = { max = 40 }\n")};
  must_run(record(limits));
  write_file("slow", "");
  run(record(limits + Words{"--repeat", "3"}));
  const std::string trend = answer({"--measurement", "latency"});
  for (const char* part : {"from 10 to 51 us (+410.0%)", "): 10 us, limits: at most 40",
                           "): 51 us (from 50 to 52), OUTSIDE its limits: at most 40"})
    CHECK(has(trend, part));
  const Outcome misspelt = call_manx({"history", "history.db", "--measurement", "latensy"});
  CHECK_EQ(misspelt.status, 2);
  CHECK(has(misspelt.output, "did you mean 'latency'"));
}

TEST(history, keeps_what_a_killed_run_had_finished) {
  const Scratch scratch;
  must_run(record());
  write_file("wait", "");
  Command runner(record());
  wait_until([] { return ask_history("SELECT count(*) FROM results WHERE run = 2", "history.db") == "3"; });
  runner.signal(SIGKILL);
  runner.wait();
  CHECK(has(answer(), "not finished; 3 passed"));
  CHECK(has(answer({"-t", "moody.*"}), "not-run in 1 run from run 2"));
  CHECK_FALSE(manx::contains(answer({"-t", "moody.measures"}), "not-run"));
}

TEST(history, warns_of_a_killed_partial_run_until_its_tests_have_run) {
  const Scratch scratch;
  must_run(record());
  write_file("wait", "");
  Command runner(record({"-t", "moody.waits_if_told"}));
  wait_until([] { return fs::exists("waiting"); });
  runner.signal(SIGKILL);
  runner.wait();
  fs::remove("wait");
  must_run(record({"-t", "!moody.waits_if_told"}));
  CHECK(answer({"--failing"}).starts_with("warning: run 2 is under way or was killed"));
  must_run(record({"-t", "moody.waits_if_told"}));
  CHECK_EQ(answer({"--failing"}), "failing: none\n");
}

TEST(history, shows_no_earlier_pass_as_the_latest_after_a_run_that_was_refused, "@quick") {
  const Scratch scratch;
  must_run({runner_program(), "run", farm_image("steady", "pc"), "--history", "history.db"});
  write_file("fail", "");
  run(record());
  CHECK_EQ(run(record({"--limits", "gone.toml"})).status, 2);
  CHECK(has(answer({"-t", "moody.measures"}), "not-run in 1 run from run 3"));
  CHECK_FALSE(manx::contains(answer({"-t", "steady.greets"}), "not-run"));
  const std::string failing = answer({"--failing"});
  CHECK(failing.starts_with("warning: the latest run, 3, ended with exit code 2"));
  CHECK(has(failing, "moody.fails_if_told"));
  // A run of other tests owes this one no verdict.
  run(record({"-t", "moody.fails_if_told"}));
  CHECK(has(answer({"-t", "moody.measures"}), "not-run in 1 run from run 3"));
}

TEST(history, takes_many_runs_at_once) {
  const Scratch scratch;
  const Words words = record();
  std::list<Command> runners;
  while (runners.size() < 8) runners.emplace_back(words);
  for (Command& runner : runners) CHECK_EQ(runner.wait().status, 0);
  CHECK_EQ(ask_history("SELECT count(*), count(DISTINCT run) FROM results", "history.db"), "32 8");
}

TEST(history, takes_a_stored_run_whole) {
  const Scratch scratch;
  call_manx({"report", stored_sample(), "--history", "history.db"});
  CHECK(
      has(answer(), "4 passed, 2 failed, 1 faulted, 1 timed out, 1 flaky, 1 skipped, 1 in error, 1 not run"));
}

TEST(history, leaves_a_file_that_it_does_not_know_as_it_was, "@quick") {
  const Scratch scratch;
  const auto refuses = [](std::string_view cause) {
    const std::string before = file_text("history.db");
    for (const Outcome& outcome : {run(record()), call_manx({"history", "history.db"})}) {
      CHECK_EQ(outcome.status, 2);
      CHECK(has(outcome.output, cause));
    }
    CHECK(file_text("history.db") == before);
    fs::remove("history.db");
  };
  write_file("history.db", std::string(200, 'x'));
  refuses("not a database");
  run_sql("CREATE TABLE recipes (name)");
  refuses("another program's database");
  must_run(record());
  run_sql("PRAGMA user_version = 3");
  refuses("has format 3");
  must_run(record());
  fs::resize_file("history.db", 20'000);
  refuses("history.db: error: cannot use the history: database disk image is malformed");
  CHECK(has(call_manx({"history", "history.db"}).output, "no such history"));
  CHECK_FALSE(fs::exists("history.db"));
  must_run(record());
  run_sql("DROP TABLE counts");
  CHECK_EQ(call_manx({"history"}).status, 2);
  fs::permissions("history.db", fs::perms::owner_read);
  if (geteuid() != 0) refuses("history.db: error: cannot use the history");
}

TEST(history, opens_and_migrates_format_1, "@quick") {
  const Scratch scratch;
  run_sql(file_text(source_folder() / "tests/runner/history/format_1.sql"));
  const std::string stored = file_text("history.db");
  const std::string overview = answer();
  // Reading it changes nothing, so 0.2.0 may go on using it.
  CHECK(file_text("history.db") == stored);
  for (const char* part : {"moody.measures on pc (moody: moody/moody) fails since commit bad (run 2,",
                           "flaky in 1 of 2 runs", "the build broken for pc failed", "from 11 to 51 us"}) {
    CHECK(has(overview, part));
  }
  fs::create_directory("farm-results");
  fs::rename("history.db", "farm-results/history.db");
  answer({"--json", "answer.json"});
  nlohmann::json facts = nlohmann::json::parse(file_text("answer.json"));
  CHECK_EQ(facts["runs"][0]["exit_code"].dump(), "1");
  CHECK_EQ(facts["failing"][0]["build"].dump(), R"("broken")");
  CHECK_EQ(facts["failing"].back()["since"]["commit"].dump(), R"("bad")");
  CHECK_EQ(facts["measurements"][0]["values"][1]["mean"].dump(), "51.0");
  fs::rename("farm-results/history.db", "history.db");
  const auto old_rows = [] {
    std::string rows;
    for (const char* table : {"results", "counts", "measurements", "builds", "boards", "properties"})
      rows += ask_history(fmt::format("SELECT * FROM {} WHERE run < 3", table), "history.db") + '\n';
    return rows;
  };
  const std::string before = old_rows();
  must_run(record());
  CHECK_EQ(ask_history("SELECT id, exit_code FROM runs", "history.db"), "1 1; 2 1; 3 0");
  CHECK_EQ(ask_history("SELECT user_version, run, tag FROM pragma_user_version, tags", "history.db"),
           "2 3 REQ-101");
  CHECK(has(before, "2 4 1 fail") && old_rows() == before);
  CHECK(has(answer(), "fails since commit bad (run 2,"));
}
