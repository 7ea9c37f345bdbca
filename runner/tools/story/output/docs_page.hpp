// docs_page.hpp: the living documentation: epics, stories, their verdicts, and the functional model.
#pragma once
#include <map>

#include "events/events.hpp"
#include "tools/story/know/functional_model.hpp"
#include "tools/story/output/page_parts.hpp"

namespace manx::story {

struct ScenarioVerdicts {
  Summary cases;     // what its own steps did, in each case that it is part of
  std::string note;  // of one that went wrong
};

struct Documentation {
  std::string title;
  const Backlog& backlog;
  const FunctionalModel& model;
  std::string iteration;  // empty if no verdicts are shown
  std::map<const Scenario*, ScenarioVerdicts> verdicts;
  Summary tally;       // of all the cases
  std::string caveat;  // about the verdicts, or empty
};

pages::Html documentation_html(const Documentation& documentation, const Painter& paint);

}  // namespace manx::story
