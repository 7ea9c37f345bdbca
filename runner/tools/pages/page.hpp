// page.hpp: a whole page of a tool, with its charts. page/shared_style.hpp names the classes of its style.
#pragma once
#include <cstdint>

#include "page/markup.hpp"
#include "page/parts.hpp"

namespace manx::pages {

struct Series {
  std::string name;
  std::vector<double> values;  // one for each label; NaN leaves a gap
};

struct Chart {
  enum class Kind : uint8_t { lines, bars, stacked_bars };

  Kind kind = Kind::lines;
  std::string title;
  std::string x_title;
  std::string y_title;  // a unit such as "uV" or "s" goes on each label instead, with the prefix that suits
  std::vector<std::string> labels;
  std::vector<Series> series;
  // A shaded band, with one value of each for each label, or none. NaN leaves that side open. A value outside
  // it is marked.
  std::vector<double> low;
  std::vector<double> high;
};

Html draw(const Chart& chart);

struct Page {
  std::string title;
  Html body;
  std::string style;   // more CSS, which must hold no user's text
  std::string script;  // the same for JavaScript, which runs after the body
  // Where a file with chart_library() lies. If empty, a page with a chart holds the library itself.
  std::string chart_library_address;
  bool is_live = false;  // so its script may ask its server for news, or load the scripts beside it
};

// A whole document, which needs no network.
std::string page_text(const Page& page);

// Whole or not at all. Throws InputError or RigError.
void write_page(const std::string& path, const Page& page);

// Chart.js.
std::string_view chart_library();

}  // namespace manx::pages
