// page_parts.hpp: what the pages of stories share.
#pragma once
#include <functional>

#include "events/events.hpp"
#include "page/parts.hpp"
#include "tools/pages/page.hpp"
#include "tools/story/design/case.hpp"

namespace manx::story {

extern const char* const story_style;

// Turns a Graphviz graph into markup.
using Painter = std::function<pages::Html(const std::string& dot)>;
pages::Html inline_diagram(const std::string& dot);

// The id of its element in a page.
std::string anchor_of(const Source& source);

pages::Html table_html(const std::vector<Row>& table);
pages::Html steps_html(const Steps& steps);

pages::Choice priority_choice();

// The class that colours a tally of cases.
std::string_view colour_of(const Summary& cases, bool may_be_stale = false);

struct Trouble {
  Verdict verdict;
  std::string anchor;  // of its details
  std::string name;
  std::string why;
};

// The list that a page leads with, failures first.
pages::Html failures_html(std::vector<Trouble> troubles);

// Each epic's flow, with links to its stories.
pages::Html epics_html(const Backlog& backlog, const Painter& paint);

}  // namespace manx::story
