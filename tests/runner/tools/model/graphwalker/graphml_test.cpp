#include "tests/runner/tools/model/samples.hpp"
#include "tests/support/paths.hpp"
#include "tools/model/cases/cover.hpp"
#include "tools/model/graphwalker/documents.hpp"
#include "tools/model/graphwalker/drawing.hpp"

namespace {

// Each element stands on a line of its own, from line 2.
std::string yed_file(const std::string& elements) {
  return "<?xml version=\"1.0\"?><graphml><graph>\n" + elements + "</graph></graphml>";
}

std::string yed_node(char id, std::string_view label, std::string_view shape = "ShapeNode") {
  return fmt::format(
      "<node id='{0}'><data><y:{2}><y:NodeLabel>{1}<y:LabelModel/></y:NodeLabel></y:{2}></data></node>\n", id,
      label, shape);
}

std::string yed_edge(std::string_view ends, std::string_view label) {
  return fmt::format(
      "<edge id='{}' source='{}' "
      "target='{}'><data><y:ArcEdge><y:EdgeLabel>{}</y:EdgeLabel></y:ArcEdge></data></edge>\n",
      ends, ends[0], ends[1], label);
}

const std::string counter_graphml =
    yed_file(yed_node('s', "Start") + yed_node('a', "v_A INIT: n = 0; REQTAG=R 1") + "<node id='g'><graph>" +
             yed_node('z', "v_Z") + "</graph></node>" + yed_node('n', "Just a note", "UMLNoteNode") +
             yed_edge("na", "") + yed_edge("sa", "go [never]") + yed_edge("aa", "up[n &lt; 2]/n++;") +
             yed_edge("az", "out [n == 2]"));

}  // namespace

TEST(graphml, reads_a_model_with_groups_notes_and_variables) {
  const Model model = read_graphwalker(counter_graphml, "counter.graphml", {});
  CHECK_EQ(model.name, "counter");
  CHECK_EQ(model.states.size(), 3);
  CHECK_EQ(spelt(model, find_cover(model, {}).cases.at(0)), "goupupout");
  CHECK_EQ(model.arcs.at(0).requirements.at(0), "R 1");
  CHECK_EQ(model.arcs.back().place.line, 9);
}

TEST_WITH(graphml, reads_an_edges_label, (const char*, label), (const char*, members)) {
  nlohmann::json edge =
      parse_graphml(yed_file(yed_node('a', "v") + yed_edge("aa", label)), "m")["models"][0]["edges"][0];
  for (const char* key : {"id", "@line", "sourceVertexId", "targetVertexId"}) edge.erase(key);
  CHECK_EQ(edge.dump(), members);
}
CASE(graphml, reads_an_edges_label, "", "{}");
CASE(graphml, reads_an_edges_label, "e[a[0]]\n/ weight = 4 / 2; b++;\nWeight = .3 dependency=65",
     R"({"actions":[" weight = 4 / 2; b++;"],"guard":"a[0]","name":"e","weight":".3"})");
CASE(graphml, reads_an_edges_label, "/* why */ weight // how\nBLOCKED\nREQTAG: R 1, R2",
     R"({"name":"weight","properties":{"blocked":true},"requirements":["R 1","R2"]})");

TEST_WITH(graphml, refuses_for_the_real_cause, (const char*, part), (const char*, replacement),
          (const char*, message)) {
  CHECK(has(error_of([&] { read_graphwalker(edited(counter_graphml, part, replacement), "m.graphml", {}); }),
            message));
}
CASE(graphml, refuses_for_the_real_cause, "v_Z", "v_Z BLOKED",
     "m.graphml:4: error: the label \"v_Z BLOKED\" has 'BLOKED', which is no");
CASE(graphml, refuses_for_the_real_cause, "2]/", "2/",
     "m.graphml:8: error: the label \"up[n < 2/n++;\" has a guard that is never closed");
CASE(graphml, refuses_for_the_real_cause, "v_Z", "v_Z SHARED:", "gives SHARED no value");
CASE(graphml, refuses_for_the_real_cause, "v_Z", "start",
     "m.graphml:4: error: a second vertex is named Start");
CASE(graphml, refuses_for_the_real_cause, "Start", "v_S", "no model has a start");
CASE(graphml, refuses_for_the_real_cause, "target='z'", "target='g'",
     "m.graphml:9: error: the edge is joined to a group");
CASE(graphml, refuses_for_the_real_cause, "</edge>", "</egde>", "m.graphml:6: error: the file is not XML");

TEST(graphml, other_xml_is_refused_as_what_it_is) {
  CHECK(has(error_of([] { parse_graphml("<svg/>", "m"); }), "is XML, but not GraphML"));
  CHECK(has(error_of([] { parse_graphml(yed_file("<node id='a'/>"), "m"); }), "none of yEd's labels"));
}

TEST(graphml, files_are_joined_at_their_shared_states) {
  const tests::Scratch scratch;
  tests::write_file("first.graphml",
                    yed_file(yed_node('s', "Start") + yed_node('a', "SHARED:in") + yed_edge("sa", "p")));
  const std::string second =
      yed_file(yed_node('a', "v\nSHARED : in") + yed_node('z', "v_Z") + yed_edge("az", "q"));
  const Model model = read_graphwalker(second, "second.graphml", {.others = {"first.graphml"}});
  CHECK_EQ(spelt(model, find_cover(model, {}).cases.at(0)), "pq");
  CHECK_EQ(model.arcs.at(0).place.file, "first.graphml");
  const std::string misspelt = error_of(
      [&] { read_graphwalker(edited(second, ": in", ": inn"), "m", {.others = {"first.graphml"}}); });
  CHECK(has(misspelt, "m:2: error: the shared state 'inn' is unreachable, since no other model has it"));
  CHECK(has(misspelt, "did you mean 'in'?"));
}

TEST(graphml, survives_damage) {
  const std::string text = yed_file(yed_node('s', "Start") + yed_node('z', "v SHARED:x REQTAG=a,b") +
                                    yed_edge("sz", "e /* c */ weight=1"));
  check_damaged_copies(text, [](const std::string& copy) { read_graphwalker(copy, "m.graphml", {}); });
}
