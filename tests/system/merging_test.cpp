// `manx report`: what it merges, and what it refuses to call green.
#include <nlohmann/json.hpp>

#include "tests/support/builds.hpp"
#include "tests/support/stored_results.hpp"

using namespace tests;

namespace {

const Words& passing() {
  static const Words words{"-t", "steady.passes", "-t", "stuck.first", "-t", "stuck.last"};
  return words;
}

std::string store(const std::string& file, const Words& options) {
  call_manx(Words{"run", fixture("running"), "--json", file} + options);
  return file;
}

std::string store_shard(const std::string& shard, const Words& options = passing()) {
  return store("shard" + shard.substr(0, 1) + ".jsonl", options + Words{"--shard", shard});
}

Report merge(const Words& words) {
  return read_report("merged.jsonl", call_manx(Words{"report", "--json", "merged.jsonl"} + words));
}

std::string replaced(std::string text, const std::string& part, const std::string& other) {
  return text.replace(text.find(part), part.size(), other);
}

}  // namespace

TEST(merging, opens_format_1_whole, "@quick") {
  const Scratch scratch;
  CHECK_EQ(merge({stored_sample()}).status, 1);
  const std::string stored = file_text(stored_sample());
  const std::string merged = file_text("merged.jsonl");
  const auto before = manx::split(stored, "\n");
  const auto after = manx::split(merged, "\n");
  REQUIRE_EQ(after.size(), before.size());
  for (size_t index = 0; index < before.size(); ++index) {
    using Json = nlohmann::json;
    for (const Json& change : Json::diff(Json::parse(before[index]), Json::parse(after[index]))) {
      if (change.at("op") != "add") CHECK_EQ(change.dump(), "nothing lost");
    }
  }
}

TEST(merging, makes_shards_a_whole, "@quick") {
  const Scratch scratch;
  // The last shard is empty.
  const Report report =
      merge({store_shard("1/4"), store_shard("2/4"), store_shard("3/4"), store_shard("4/4")});
  CHECK_EQ(report.status, 0);
  CHECK_EQ(report.names(), "steady.passes stuck.first stuck.last");
  write_file("joined.jsonl", must_run({"sh", "-c", "cat shard*.jsonl"}));
  CHECK_EQ(merge({"joined.jsonl"}).status, 0);
}

TEST(merging, is_not_green_without_a_shard, "@quick") {
  const Scratch scratch;
  const Report report = merge(
      {store_shard("1/3"), store_shard("1/3"), store_shard("3/3"), "--junit", "r.xml", "--tap", "r.tap"});
  CHECK_EQ(report.status, 3);
  CHECK(has(report.output, "shard 2/3 is missing"));
  CHECK(has(xpath("string(//error)"), "shard 2/3 is missing"));
  CHECK_NE(run({"prove", "--norc", "--exec", "cat", "r.tap"}).status, 0);
  CHECK_EQ(call_manx({"report", "merged.jsonl"}).status, 3);
}

TEST(merging, is_not_green_with_shards_of_different_selections) {
  const Scratch scratch;
  CHECK_EQ(merge({store_shard("1/2"), store_shard("2/2", {"-t", "stuck.first", "-t", "stuck.last"})}).status,
           3);
}

TEST(merging, is_not_green_wherever_a_file_is_cut) {
  const Scratch scratch;
  const std::string whole = file_text(store("whole.jsonl", passing()));
  for (size_t size = 0; size < whole.size() - 1; ++size) {
    if (size % 29 != 0 && whole[size] != '\n' && whole[size - 1] != '\n') continue;
    const Outcome outcome =
        call_manx({"report", "whole.jsonl", write_file("cut.jsonl", whole.substr(0, size))});
    CHECK_EQ(outcome.status, 3);
    CHECK(has(outcome.output, "cut.jsonl: error: the file is cut short"));
  }
}

TEST(merging, is_not_green_with_a_result_taken_out) {
  const Scratch scratch;
  store("whole.jsonl", passing() + Words{"-t", "steady.fails"});
  const Report report =
      merge({write_file("x.jsonl", must_run({"grep", "-v", "steady.fails", "whole.jsonl"}))});
  CHECK_EQ(report.status, 3);
  CHECK(has(report.output, "3 of the 4 results planned"));
}

TEST(merging, never_lets_a_pass_erase_a_failure, "@quick") {
  const Scratch scratch;
  store("bad.jsonl", {"-t", "state.*", "--property", "serial=A17", "--property", "rig=2"});
  store("good.jsonl", {"-t", "state.reads", "--property", "serial=B4", "--property", "rig=2"});
  for (const Words& files :
       {Words{"bad.jsonl", "good.jsonl"}, Words{"good.jsonl", "bad.jsonl", "good.jsonl"}}) {
    const Report report = merge(files);
    CHECK_EQ(report.status, 1);
    CHECK_EQ(report.results.size(), 2);
    CHECK_EQ(report["state.reads"].verdict, "flaky");
    CHECK_EQ(report["state.reads"].failures.size(), 1);
    for (const char* part : {"A17 (bad.jsonl)", "B4 (good.jsonl)", "property rig=2"})
      CHECK(has(report.output, part));
  }
}

TEST(merging, keeps_a_test_that_a_list_names_twice) {
  const Scratch scratch;
  const Words list{"--list", write_file("x.tests", "steady.passes\nsteady.passes\nsteady.passes")};
  CHECK_EQ(merge({store_shard("1/2", list), store_shard("2/2", list)}).verdicts(), "pass pass pass");
  CHECK_EQ(merge({"shard1.jsonl", "shard2.jsonl", store("all.jsonl", list)}).verdicts(), "pass pass pass");
}

TEST(merging, gives_the_exit_codes_of_a_run) {
  const Scratch scratch;
  CHECK_EQ(merge({store("x.jsonl", {"-t", "steady.skips"})}).status, 4);
  const std::string whole = file_text(store("x.jsonl", passing()));
  CHECK_EQ(merge({write_file("x.jsonl", replaced(whole, "\"exit_code\":0", "\"exit_code\":130"))}).status,
           130);
  CHECK_EQ(merge({write_file("x.jsonl", replaced(whole, "\"exit_code\":0", "\"exit_code\":3"))}).status, 3);
}

TEST(merging, reads_a_file_that_windows_saved_or_a_later_release_wrote) {
  const Scratch scratch;
  std::string text = "\xef\xbb\xbf";
  for (const char c : file_text(stored_sample()))
    text += c == '\n' ? "\r\n{\"event\":\"new\"}\r\n\r\n" : std::string(1, c);
  merge({stored_sample()});
  const std::string clean = file_text("merged.jsonl");
  merge({write_file("x.jsonl", replaced(text, "\"verdict\"", "\"new\":[1],\"verdict\""))});
  CHECK_EQ(file_text("merged.jsonl"), clean);
}

TEST(merging, refuses_deep_nesting_but_not_brackets_in_text) {
  const Scratch scratch;
  const auto report_with = [](const std::string& value) {
    const std::string line = R"({"event":"later","value":)" + value + "}\n";
    return call_manx({"report", write_file("x.jsonl", "\n" + line + file_text(stored_sample()))});
  };
  CHECK_EQ(report_with(std::string(99, '[') + std::string(99, ']')).status, 1);
  CHECK_EQ(report_with("\"\\\"" + std::string(200, '[') + '"').status, 1);
  CHECK(has(report_with(std::string(100, '[') + std::string(100, ']')).output,
            "x.jsonl:2: error: the JSON is nested over the limit of 100 levels"));
}

TEST_WITH(merging, refuses_a_bad_file, (const char*, part), (const char*, other), (const char*, message)) {
  const Scratch scratch;
  write_file("r.xml", "earlier");
  const Outcome outcome =
      call_manx({"report", write_file("x.jsonl", replaced(file_text(stored_sample()), part, other)),
                 "--junit", "r.xml"});
  CHECK_EQ(outcome.status, 2);
  CHECK(has(outcome.output, message));
  CHECK(has(file_text("r.xml"), "the command was refused"));
}
CASE(merging, refuses_a_bad_file, "\"format\":1", "\"format\":2", "x.jsonl:1: error: the file has format 2");
CASE(merging, refuses_a_bad_file, "\"pass\"", "\"fine\"", "x.jsonl:2: error: there is no verdict 'fine'");
CASE(merging, refuses_a_bad_file, "\"line\":5", "\"line\":\"5\"", "x.jsonl:3: error: \"line\" must be");
CASE(merging, refuses_a_bad_file, "\"line\":5", "<", "x.jsonl:3: error: this line is not a JSON object");
CASE(merging, refuses_a_bad_file, "build/pc", "other", "x.jsonl:2: error: the start event does not list");

TEST(merging, keeps_stored_text_from_driving_the_terminal) {
  const Scratch scratch;
  write_file("x.jsonl", replaced(file_text(stored_sample()), "is_off()", "\\u001b[2J"));
  CHECK(has(call_manx({"report", "x.jsonl"}).output, "CHECK(\\x1b[2J)"));
  CHECK_EQ(call_manx({"report", "x.jsonl", "--json", "./x.jsonl"}).status, 2);
  CHECK_EQ(call_manx({"report", "missing.jsonl"}).status, 2);
}
