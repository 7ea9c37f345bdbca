// `manx story cases`: Cucumber's corpus, flows, limits and filters.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "tests/support/report.hpp"

using namespace tests;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

Outcome story_cases(const Words& words) { return call_manx(Words{"story", "cases"} + words); }

json cases_of(const Words& words) {
  const Outcome outcome = story_cases(words + Words{"--json", "cases.json"});
  if (outcome.status != 0) FAIL(outcome.output.c_str());
  return json::parse(file_text("cases.json"))["cases"];
}

Words column(const json& cases, const char* key) {
  Words values;
  for (const json& test : cases) values.push_back(test[key]);
  return values;
}

std::vector<json> json_lines(const Path& path) {
  const std::string text = file_text(path);
  std::vector<json> values;
  for (const std::string_view line : manx::split(text, "\n")) values.push_back(json::parse(line));
  return values;
}

void check_step(const json& step, const json& published) {
  CHECK_EQ(step["text"].dump(), published["text"].dump());
  CHECK_EQ(step["type"].dump(), published["type"].dump());
  json table;
  for (const json& row : published.value("/argument/dataTable/rows"_json_pointer, json()))
    table.push_back(column(row["cells"], "value"));
  CHECK_EQ(step.value("table", json()).dump(), table.dump());
  CHECK_EQ(step.value("doc_string", "-"), published.value("/argument/docString/content"_json_pointer, "-"));
  CHECK_EQ(step.value("media_type", "-"), published.value("/argument/docString/mediaType"_json_pointer, "-"));
}

// Its scenarios are KEY1, KEY2 and so on.
void write_story(const std::string& key, int scenarios, const std::string& tags = "") {
  std::string text = fmt::format("{}\nFeature: The {} story\n", tags, key);
  for (int number = 1; number <= scenarios; ++number)
    text += fmt::format("Scenario: {0}{1}\n When I do {0}{1}\n", key, number);
  write_file("s/" + key + ".feature", text);
}

void write_shop() {
  write_story("in", 1, "@must");
  write_story("add", 2, "@should @cart");
  write_story("help", 1, "@could");
  write_file("s/pay.feature",
             "@high\nFeature: Pay\nScenario Outline: pay\n When I pay by <way>\n Examples:\n |way|\n "
             "|card|\n |cash|\n"
             "@alone @low\nScenario: refused\n When I cannot pay\n");
  write_file("s/shop.dot", "digraph { start -> in -> add -> pay -> end; add -> add; in -> pay }");
}

}  // namespace

TEST(story_cases, are_the_published_ones_for_each_good_file, "@quick") {
  const Path corpus = shared_data("gherkin");
  const Scratch scratch;
  size_t count = 0;
  std::map<std::string, std::vector<json>> by_file;
  for (const json& test : cases_of({corpus / "good", "--keywords", corpus / "gherkin-languages.json"}))
    by_file[Path(test["path"][0]["file"].get<std::string>()).filename()].push_back(test);
  for (const auto& entry : fs::directory_iterator(corpus / "good")) {
    if (entry.path().extension() != ".feature") continue;
    const std::vector<json>& cases = by_file[entry.path().filename()];
    const std::vector<json> pickles = json_lines(entry.path().string() + ".pickles.ndjson");
    REQUIRE_EQ(cases.size(), pickles.size());
    for (size_t index = 0; index < cases.size(); ++index, ++count) {
      const json& pickle = pickles[index]["pickle"];
      CHECK_EQ(cases[index]["name"].dump(), pickle["name"].dump());
      CHECK_EQ(cases[index]["tags"].get<Words>(), column(pickle["tags"], "name"));
      CHECK_EQ(cases[index]["path"][0]["line"].dump(), pickle["location"]["line"].dump());
      REQUIRE_EQ(cases[index]["steps"].size(), pickle["steps"].size());
      for (size_t step = 0; step < pickle["steps"].size(); ++step)
        check_step(cases[index]["steps"][step], pickle["steps"][step]);
    }
  }
  CHECK_EQ(count, 199);
}

TEST(story_cases, give_each_published_error_its_line, "@quick") {
  const Path corpus = shared_data("gherkin/bad");
  const Outcome outcome = story_cases({corpus});
  CHECK_EQ(outcome.status, 2);
  std::set<std::string> published;
  for (const auto& entry : fs::directory_iterator(corpus)) {
    if (entry.path().extension() != ".feature") continue;
    for (const json& error : json_lines(entry.path().string() + ".errors.ndjson"))
      published.insert(entry.path().string() + ':' +
                       error["parseError"]["source"]["location"]["line"].dump());
  }
  std::set<std::string> found;
  for (const std::string_view line : manx::split(outcome.output, "\n")) {
    if (manx::contains(line, ": error: ")) found.emplace(line.substr(0, line.find(": error: ")));
  }
  CHECK_EQ(published.size(), 16);
  CHECK_EQ(Words(found.begin(), found.end()), Words(published.begin(), published.end()));
}

TEST(story_cases, follow_the_four_steps, "@quick") {
  const Scratch scratch;
  write_shop();
  CHECK(has(story_cases({"s"}).output,
            "4 stories, 1 epic: 3 paths, 6 unit cases, 9 logical cases, 16 physical cases\n"));
  const json cases = cases_of({"s"});
  CHECK_EQ(column(cases, "title").at(2), "shop: in1 > add1 > add1 > pay (way=card)");
  CHECK_EQ(column(cases[2]["steps"], "text"), Words{"I do in1", "I do add1", "I do add1", "I pay by card"});
  CHECK_EQ(column(cases_of({"s", "--priority", "low"}), "name"), Words{"help1", "refused"});
  CHECK_EQ(column(cases_of({"s", "--priority", "must"}), "title"),
           Words{"shop: in1 > pay (way=card)", "shop: in1 > pay (way=cash)"});
  CHECK_EQ(cases_of({"s", "--story", "The add story", "--story", "help"}).size(), 13);
  CHECK_EQ(cases_of({"s", "--story", "shop", "--tags", "not (@cart or @low)"}).size(), 2);
  CHECK_EQ(cases_of({"s", "-t", "shop: *", "-t", "!*cash*"}).size(), 7);
  CHECK(has(story_cases({"s", "--story", "halp"}).output, "did you mean 'help'?"));

  write_file("s/visit.gv", "digraph { a [label=\"The help story\"]; a -> Shop }");
  const json nested = cases_of({"s", "--story", "visit"});
  CHECK_EQ(nested.size(), 14);
  // Each scenario and row has a path that matters as much as it does.
  const Words priorities = column(nested, "priority");
  CHECK_EQ(std::ranges::count(priorities, "high"), 2);
  CHECK_EQ(std::ranges::count(priorities, "medium"), 2);
}

TEST(story_cases, of_a_priority_test_each_of_its_stories_in_any_epic) {
  const Scratch scratch;
  write_story("in", 2, "@must");
  write_story("ask", 3, "@could @slow");
  write_story("look", 1, "@could @manual");
  write_story("out", 1, "@could");
  write_file("s/e.dot", "digraph { in -> look; in -> ask; in -> out -> out }");
  const Words high = column(cases_of({"s", "--priority", "high", "--tags", "not @slow"}), "title");
  CHECK_EQ(high, Words{"e: in1 > out1", "e: in2 > out1"});
  const json unfiltered = cases_of({"s", "--priority", "high"});
  CHECK_EQ(column(unfiltered, "priority"), Words(2, "high"));
  CHECK(has(unfiltered.dump(), "I do in1") && has(unfiltered.dump(), "I do in2"));
  CHECK_FALSE(manx::contains(unfiltered.dump(), "@manual"));
}

TEST(story_cases, of_a_priority_reach_a_story_through_the_fewest_lesser_ones) {
  const Scratch scratch;
  write_story("pay", 1, "@must");
  for (const char* lesser : {"tour", "bye", "help"}) write_story(lesser, 1, "@could");
  write_file("s/e.dot", "digraph { start -> tour -> pay; start -> a -> bye -> help; a [label=pay] }");
  CHECK_EQ(column(cases_of({"s", "--priority", "high"}), "title"), Words{"e: pay1 > bye1 > help1"});
}

TEST(story_cases, read_a_flow_as_it_is_drawn) {
  const Scratch scratch;
  write_story("a", 1);
  write_story("b", 1);
  const auto paths_of = [](const std::string& flow) {
    write_file("s/e.dot", "digraph { " + flow + " }");
    return column(cases_of({"s"}), "title");
  };
  CHECK_EQ(paths_of("a -> b [dir=back]"), Words{"e: b1 > a1"});
  CHECK_EQ(paths_of("start -> a; b -> end; a -> b [dir=both]"), Words{"e: a1 > b1 > a1 > b1", "e: a1 > b1"});
  CHECK_EQ(paths_of(R"(label="Two\nlines"; n0 [label=Start]; n1 [label="The a\nstory\l"]; n0 -> n1 -> b)"),
           Words{"Two lines: a1 > b1"});
}

TEST(story_cases, keep_their_ids_when_other_things_change) {
  const Scratch scratch;
  write_shop();
  const Words before = column(cases_of({"s"}), "id");
  // Histories and TestLink hold ids, so no release may change them.
  CHECK_EQ(before.at(0), "help-c32db118265d");
  CHECK_EQ(std::set(before.begin(), before.end()).size(), before.size());
  write_story("aaa", 3);
  write_story("add", 3, "# moved down\n\n@low");
  fs::rename("s", "elsewhere");
  const Words after = column(cases_of({fs::absolute("elsewhere")}), "id");
  for (const std::string& id : before) CHECK_EQ(std::ranges::count(after, id), 1);

  write_file("twins/a/x.feature", "Feature: X\nScenario: s\nScenario: s\n");
  fs::copy("twins/a", "twins/b");
  const Words twins = column(cases_of({"twins", "twins/a"}), "id");
  CHECK_EQ(std::set(twins.begin(), twins.end()).size(), 4);
  CHECK_EQ(twins.size(), 4);
}

TEST(story_cases, refuse_too_many_and_offer_a_cover, "@quick") {
  const Scratch scratch;
  std::string flow = "digraph { start";
  for (int number = 0; number < 12; ++number) {
    write_story(fmt::format("n{}_", number), 10);
    flow += fmt::format(" -> n{}_", number);
  }
  write_file("s/long.dot", flow + " }");
  const Outcome refusal = story_cases({"s", "--json", "cases.json"});
  CHECK_EQ(refusal.status, 2);
  CHECK(has(refusal.output,
            "s/long.dot: error: the stories give 1000000000000 cases, and the limit is 100000"));
  CHECK(has(refusal.output, "add --cover, to cover every edge, scenario and example row with 10 cases"));
  CHECK_FALSE(fs::exists("cases.json"));
  std::set<std::string> steps;
  for (const json& test : cases_of({"s", "--cover"})) {
    for (const std::string& text : column(test["steps"], "text")) steps.insert(text);
  }
  CHECK_EQ(steps.size(), 120);

  const std::string all = "{ n0_ n1_ n2_ n3_ n4_ n5_ n6_ n7_ n8_ n9_ }";
  write_file("s/long.dot", "digraph { " + all + " -> " + all + " }");
  CHECK(has(story_cases({"s"}).output, "too many paths to count\n  next: add --cover"));
}

TEST(story_cases, refuse_what_would_fill_the_memory) {
  const Scratch scratch;
  const auto times = [](int count, const char* format) {
    std::string text;
    for (int number = 0; number < count; ++number) text += fmt::format(fmt::runtime(format), number);
    return text;
  };
  const auto refusal = [](const std::string& file, const std::string& text) {
    const Outcome outcome = story_cases({"s", write_file(file, text)});
    CHECK_EQ(outcome.status, 2);
    return outcome.output;
  };
  write_file("s/a.feature", "Feature: A\nBackground:\n Given " + std::string(100'000, 'x') +
                                times(9, "\nScenario: {}\n* x"));
  write_file("s/e.dot", "digraph { a -> p; p [shape=point]; " + times(9'999, "a -> p;") + "}");
  CHECK_EQ(cases_of({"s"}).size(), 9);
  CHECK(has(refusal("f.dot", "digraph { " + times(5, "{} [label=a];") + "0 -> 1 -> 2 -> 3 -> 4 }"),
            "the text of the cases is over the limit"));
  const std::string nodes = '{' + times(999, "n{} ") + '}';
  for (const std::string& flow :
       {nodes + "->" + nodes, nodes + "x y", std::string(33, '{') + std::string(33, '}')})
    CHECK(has(refusal("f.dot", "digraph { " + flow + " }"), "f.dot: error: the flow is over the limit"));
  CHECK(has(refusal("b.feature", std::string(4'000'000, '\n')), "b.feature: error: the stories expand past"));
  CHECK(has(refusal("b.feature", "Feature: B\nScenario: s\n* x\n" + std::string(1'002, '|')),
            ":4: error: the row is over"));
}

TEST(story_cases, warn_of_what_gives_no_case_or_no_value) {
  const Scratch scratch;
  write_file("s/empty.feature", "");
  write_file(
      "s/o.feature",
      "Feature: O\nScenario: s\n When I set <Level>\nExamples:\n|level|\n|1|\nExamples:\n level\n 2\n");
  const std::string output = story_cases({"s"}).output;
  CHECK(has(output, "s/empty.feature: warning: the file holds no feature"));
  CHECK(has(
      output,
      "s/o.feature:3: warning: <Level> is no column, so it stays as it is\n  next: did you mean <level>?"));
  CHECK(has(output, "s/o.feature:7: warning: the examples have no row"));
}

TEST(story_cases, explain_a_wrong_flow, "@quick") {
  const Scratch scratch;
  write_shop();
  const auto error_for = [](const char* flow) {
    write_file("s/shop.dot", flow);
    const Outcome outcome = story_cases({"s"});
    CHECK_EQ(outcome.status, 2);
    return outcome.output;
  };
  CHECK(has(error_for("digraph {\n in -> add\n add -> pai }"),
            "s/shop.dot:3: error: 'pai' is no story or epic\n  next: did you mean 'pay'?"));
  CHECK(has(error_for("digraph {\n in -> \n }"), "s/shop.dot:3: error: the flow is not a Graphviz graph"));
  CHECK(
      has(error_for("digraph { n1 [label=pai] }"), "'pai' is no story or epic\n  next: did you mean 'pay'?"));
  CHECK(has(error_for("digraph { “in” }"), "a curly quote"));
  CHECK(has(error_for("graph { in -- add }"), "no direction"));
  CHECK(has(error_for("digraph { in } digraph { add }"), "several graphs"));
  CHECK(has(error_for("digraph { in -> shop }"), "'shop' is part of itself"));
  write_story("help", 0);
  CHECK(has(error_for("digraph { in -> help }"), "has no scenario"));
}

TEST(story_cases, explain_a_wrong_keyword_file) {
  const Scratch scratch;
  const auto error_for = [](const std::string& text) {
    return story_cases({write_file("a.feature", ""), "--keywords", write_file("k.json", text)}).output;
  };
  CHECK(has(error_for("{\n\"fr\": {},}"),
            "k.json: error: the keyword file is not JSON: parse error at line 2"));
  CHECK(has(error_for(R"({"fr": {}})"), "language 'fr' has no list of \"feature\" keywords"));
  CHECK(has(error_for(std::string(300'000, ' ')), "over the limit of 256 KiB"));
}

TEST(story_cases, never_overwrite_a_story) {
  const Scratch scratch;
  write_shop();
  const std::string story = file_text("s/pay.feature");
  CHECK_EQ(story_cases({"s", "--html", "s/pay.feature"}).status, 2);
  CHECK_EQ(file_text("s/pay.feature"), story);
}
