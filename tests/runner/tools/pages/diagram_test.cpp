#include "tools/pages/diagram.hpp"

#include <fmt/format.h>
#include <manx/test.h>

#include <pugixml.hpp>

#include "support/text.hpp"

using namespace manx;

namespace {

std::string shown_label(std::string_view text) {
  pugi::xml_document page;
  REQUIRE(page.load_string(draw_diagram(fmt::format("digraph {{ a [label={}] }}", dot_quote(text))).c_str()));
  CHECK_EQ(page.select_nodes("/div/svg//*[@class='node']").size(), 1);
  std::string shown;
  for (const pugi::xpath_node& line : page.select_nodes("//text"))
    shown += (shown.empty() ? "" : "\n") + std::string(line.node().text().get());
  return shown;
}

}  // namespace

TEST(diagram, shows_any_text_as_text) {
  for (const char* text : {R"("]; b [label="x)", "</svg><script>x</script>", R"(\N \G \l back\)",
                           "&lt; &#65; &", "two\nlines", "grün"}) {
    CHECK_EQ(shown_label(text), text);
  }
  CHECK_EQ(shown_label("\x1b\xff"), R"(\x1b\xff)");
  CHECK(shown_label(std::string(100'000, '"')).ends_with("\"..."));
}

TEST(diagram, says_why_there_is_none) {
  std::string dot = "digraph {";
  for (int node = 0; node <= max_diagram_nodes; ++node) dot += fmt::format("n{};", node);
  CHECK(contains(draw_diagram(dot + "}"), "over the limit of 300 nodes"));
  CHECK(contains(draw_diagram("digraph {"), "could not lay the graph out"));
}

TEST(diagram, one_that_fails_leaves_the_others) {
  const std::vector<std::string> drawn = draw_diagrams({"digraph { one }", "digraph {", "digraph { two }"});
  REQUIRE_EQ(drawn.size(), 3);
  CHECK(contains(drawn[0], ">one<") && !contains(drawn[1], "<svg") && contains(drawn[2], ">two<"));
}
