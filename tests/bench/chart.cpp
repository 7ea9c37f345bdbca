#include "chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

namespace bench {
namespace {

constexpr double width = 840;
constexpr double left = 300;
constexpr double bars_width = 380;
constexpr double top = 56;
constexpr double row_height = 26;

using Attributes = std::initializer_list<std::pair<const char*, double>>;

pugi::xml_node add(pugi::xml_node parent, const char* name, const char* style, Attributes attributes) {
  pugi::xml_node node = parent.append_child(name);
  for (const auto& [key, value] : attributes)
    node.append_attribute(key) = fmt::format("{:.1f}", value).c_str();
  node.append_attribute("style") = style;
  return node;
}

}  // namespace

void write_chart(const std::vector<Ratio>& ratios, const Path& path) {
  double most = 1;
  for (const Ratio& row : ratios) most = std::max({most, row.ratio.high, row.goal});
  const auto x_of = [&](double ratio) { return left + ratio / most * bars_width; };
  const double bottom = top + row_height * static_cast<double>(ratios.size());

  pugi::xml_document document;
  pugi::xml_node svg =
      add(document, "svg", "font:13px sans-serif;fill:#1c2128", {{"width", width}, {"height", bottom + 34}});
  svg.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
  const auto write = [&](double x, double y, const char* style, const std::string& text) {
    add(svg, "text", style, {{"x", x}, {"y", y}}).text() = text.c_str();
  };
  const auto draw = [&](double x1, double y1, double x2, double y2, const char* style) {
    add(svg, "line", style, {{"x1", x1}, {"y1", y1}, {"x2", x2}, {"y2", y2}});
  };
  add(svg, "rect", "fill:#fff", {{"width", width}, {"height", bottom + 34}});
  write(16, 24, "font-size:16px;font-weight:bold", "Manx's cost as a share of its peer's");
  write(16, 43, "fill:#59636e",
        "Shorter is better. A thick mark is the goal; a thin line spans the middle half of the runs.");
  for (const double ratio : {0.0, 0.5, 1.0}) {
    draw(x_of(ratio), top, x_of(ratio), bottom + 4, "stroke:#c5ccd4");
    write(x_of(ratio), bottom + 20, "text-anchor:middle;fill:#59636e",
          ratio == 1 ? "1: the peer" : fmt::format("{:g}", ratio));
  }
  double y = top + row_height / 2;
  for (const Ratio& row : ratios) {
    write(left - 10, y + 4, "text-anchor:end", row.work);
    add(svg, "rect", row.ratio.middle <= row.goal ? "fill:#5b9bd5" : "fill:#e8943a",
        {{"x", left}, {"y", y - 8}, {"width", x_of(row.ratio.middle) - left}, {"height", 16}});
    draw(x_of(row.ratio.low), y, x_of(row.ratio.high), y, "stroke:#1c2128");
    draw(x_of(row.goal), y - 10, x_of(row.goal), y + 10, "stroke:#1c2128;stroke-width:3");
    write(left + bars_width + 14, y + 4, "", fmt::format("{:.2f} of {}", row.ratio.middle, row.peer));
    y += row_height;
  }
  std::ostringstream text;
  document.save(text, "  ");
  write_if_changed(path, text.str());
}

}  // namespace bench
