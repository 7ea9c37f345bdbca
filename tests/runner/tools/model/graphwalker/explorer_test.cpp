#include "tests/runner/tools/model/samples.hpp"
#include "tools/model/cases/cover.hpp"
#include "tools/model/graphwalker/drawing.hpp"
#include "tools/model/markov/analysis.hpp"

namespace {

// "ab" is an edge from the vertex a to b. Each stands on a line of its own.
std::string edge(std::string_view ends, std::string_view name, std::string_view more = "") {
  return fmt::format(
      ",\n{{\"id\":\"{0}\",\"name\":\"{0}\",\"sourceVertexId\":\"{1}\",\"targetVertexId\":\"{2}\"{3}{4}}}",
      name, ends[0], ends[1], more.empty() ? "" : ",", more);
}

std::string walker_model(std::string_view vertices, std::string_view edges, std::string_view action = "",
                         bool has_start = true) {
  std::string list;
  for (const char id : vertices)
    list += fmt::format(R"(,{{"id":"{}"{}}})", id, id == 's' ? R"(,"sharedState":"S")" : "");
  return fmt::format(R"({{"startElementId":"{}","actions":["{}"],"vertices":[{}],"edges":[{}]}})",
                     vertices.substr(0, has_start ? 1 : 0), action, list.substr(1), edges.substr(1));
}

Model walker(const std::string& models, const ModelOptions& options = {}) {
  return read_graphwalker("{\"models\":[" + models + "]}", "m.json", options);
}

std::string counting_model(int least) {
  return walker_model(
      "az",
      edge("aa", "u", R"("actions":["n++"])") + edge("az", "x", fmt::format(R"("guard":"n >= {}")", least)),
      "var n = 0");
}

}  // namespace

TEST(graphwalker, open_edges_share_what_the_weights_leave) {
  const std::string text = walker_model(
      "az", edge("aa", "p", R"("weight":0.5)") + edge("az", "q") + edge("az", "r", R"("weight":0)"));
  const Analysis found = analyze(walker(text), Chances::exact);
  CHECK_NEAR(found.expected_length, 2, 1e-12);
  CHECK_NEAR(found.probabilities[2], 0.25, 1e-12);
  CHECK(has(error_of([&] { walker(edited(text, "\"weight\":0}", "\"weight\":0.6}")); }),
            "m.json:1: error: the weights of the edges from [a] add up to 1.1"));
  CHECK(has(error_of([&] { walker(edited(text, "0.5", "50")); }),
            "m.json:2: error: the weight 50 is not a probability"));
}

TEST(graphwalker, a_counter_without_a_bound_is_explored_far_enough) {
  const Model model = walker(counting_model(3));
  CHECK_NEAR(analyze(model, Chances::none).expected_length, 5, 1e-9);
  const Cover cover = find_cover(model, {});
  CHECK_EQ(spelt(model, cover.cases.at(0)), "uuux");
  CHECK_EQ(cover.lower_bound.steps, 2);
  CHECK(cover.has_guards_in_way);
}

TEST(graphwalker, chances_count_an_arc_once_over_all_its_variables) {
  const Model model = walker(walker_model("az",
                                          edge("aa", "u", R"("guard":"n < 2","actions":["n++"])") +
                                              edge("az", "x") + edge("aa", "never", R"("guard":"n > 2")"),
                                          "n = 0"));
  const Analysis found = analyze(model, Chances::exact);
  CHECK_NEAR(found.arcs[0].mean, 0.75, 1e-12);
  CHECK_NEAR(found.arcs[0].chance, 0.5, 1e-12);
  CHECK_NEAR(found.arcs[0].variance, 11.0 / 16, 1e-12);
  CHECK_NEAR(found.states[0].variance, 11.0 / 16, 1e-12);
  CHECK_NEAR(found.arcs[1].chance, 1, 1e-12);
  CHECK(find_cover(model, {}).missed == std::vector<Index>{2});
}

TEST(graphwalker, shared_states_join_models_that_keep_their_variables) {
  const Model model = walker(
      walker_model("as",
                   edge("as", "i", R"("actions":["n = 1; function f() { return n }", "global.key = 2"])") +
                       edge("sa", "closed", R"x("guard":"f() != 1")x")) +
      ',' +
      walker_model("sz",
                   edge("sz", "o", R"("guard":"global.key == 2")") + edge("sz", "p", R"("guard":"n == 5")"),
                   "n = 5", false));
  const Cover cover = find_cover(model, {});
  REQUIRE_EQ(cover.cases.size(), 2);
  CHECK_EQ(spelt(model, cover.cases[0]) + spelt(model, cover.cases[1]), "ioip");
  CHECK_EQ(cover.missed.size(), 1);
}

TEST(graphwalker, a_model_without_an_end_stops_by_chance_or_where_it_is_told) {
  const std::string ring = walker_model("abc", edge("ab", "p") + edge("bc", "q") + edge("ca", "r"));
  CHECK_NEAR(analyze(walker(ring), Chances::none).expected_length, 50, 1e-9);
  CHECK_NEAR(analyze(walker(ring, {.length = 4}), Chances::exact).arcs[2].chance, 0.75 * 0.75, 1e-12);
  CHECK_NEAR(analyze(walker(ring, {.ends = {"c"}}), Chances::none).expected_length, 2, 1e-12);
}

TEST(graphwalker, the_start_is_in_the_first_model_that_has_it) {
  const std::string menu =
      edited(walker_model("sz", edge("sz", "q")), R"("startElementId":"s")", R"("startElementId":"a")");
  const Model model = walker(menu + ',' + walker_model("as", edge("as", "p")));
  CHECK_EQ(spelt(model, find_cover(model, {}).cases.at(0)), "pq");
  CHECK(has(error_of([&] { walker(menu); }), "m.json:1: error: the start 'a' is no vertex or edge"));
  CHECK_EQ(walker(menu, {.start = "s"}).states.at(0).name, "s");
  CHECK(has(error_of([&] { walker(menu, {.start = "x"}); }), "--start names 'x'"));
  const std::string by_edge =
      edited(walker_model("z", edge("?z", "p")), R"("startElementId":"z")", R"("startElementId":"p")");
  CHECK_EQ(walker(by_edge).arcs.size(), 1);
  CHECK(
      has(error_of([&] { walker(edited(by_edge, R"("name")", R"("properties":{"blocked":true},"name")")); }),
          "the start 'p' is blocked"));
}

TEST(graphwalker, passes_over_comments_and_keeps_the_lines) {
  const std::string text = "/* \"a\n[ */ {// }\n\"x\":{/**/},\"models\":[" +
                           walker_model("az", edge("az", "p/*q*/r", "/* c */\"x\":1")) + "]} // end";
  const Model model = read_graphwalker(text, "m.json", {});
  CHECK_EQ(model.stimuli.at(0).name, "p/*q*/r");
  CHECK_EQ(model.arcs.at(0).place.line, 4);
  CHECK(has(error_of([] { read_graphwalker("{\n/* ", "m.json", {}); }),
            "m.json:2: error: the comment is never closed"));
}

TEST(graphwalker, names_the_line_at_fault) {
  const auto error = [](std::string_view vertices, const std::string& edges) {
    return error_of([&] { walker(walker_model(vertices, edges)); });
  };
  CHECK(has(error("abz", edge("az", "p")), "m.json:1: error: the state [b] is unreachable"));
  CHECK(has(error("abz", edge("az", "p") + edge("ab", "q") + edge("bb", "r")),
            "the state [b] has no way to the end"));
  CHECK(has(error("az", edge("az", "p") + edge("ay", "q")), "m.json:3: error: \"targetVertexId\" is 'y'"));
  CHECK(has(error("az", edge("az", "p", "\n\nnot")), "m.json:4: error: the file is not JSON"));
  CHECK(has(error("az", edge("az", "p", R"("guard":"n > 0")")),
            "m.json:2: error: the script \"n > 0\" failed: ReferenceError"));
  CHECK(has(error_of([] { walker(std::string(100'000, '[')); }), "limit of 100 levels"));
  CHECK(has(error_of([] { walker(std::string(5'000'000, ',')); }), "limit of 5000000 values"));
}

TEST_WITH(graphwalker, scripts_get_nothing_but_their_variables, (const char*, script),
          (const char*, message)) {
  CHECK(has(error_of([&] { walker(walker_model("az", edge("az", "p"), script)); }), message));
}
CASE(graphwalker, scripts_get_nothing_but_their_variables, "require('fs')", "ReferenceError");
CASE(graphwalker, scripts_get_nothing_but_their_variables, "Duktape.gc()", "ReferenceError");
CASE(graphwalker, scripts_get_nothing_but_their_variables, "n = Date.now()", "ReferenceError");
CASE(graphwalker, scripts_get_nothing_but_their_variables, "n = Math.random()", "give the edges weights");
CASE(graphwalker, scripts_get_nothing_but_their_variables, "n = new Uint8Array(1e8)", "limit of 64 MiB");

TEST(graphwalker, survives_damage) {
  const std::string text =
      "{\"models\":[" +
      walker_model("asz", edge("as", "p", R"("weight":0.5)") + edge("sz", "q") + edge("az", "r")) + "]}";
  check_damaged_copies(edited(text, "[\"\"]", "[]"),
                       [](const std::string& copy) { read_graphwalker(copy, "m.json", {}); });
}
