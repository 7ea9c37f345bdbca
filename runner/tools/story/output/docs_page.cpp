#include "tools/story/output/docs_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "page/parts.hpp"
#include "report/result_text.hpp"
#include "support/text.hpp"
#include "tools/story/output/diagrams.hpp"

namespace manx::story {
namespace {

constexpr const char* docs_template = R"html(<h1>{{title}}</h1>
{{#iteration}}<p id="verdict" class="{{colour}}">Iteration {{iteration}}: {{verdict}}</p>
{{#caveat}}<p class="problem">Warning: {{caveat}}.</p>{{/caveat}}{{failures}}{{/iteration}}
<p>{{summary}}</p>
<ul id="contents">{{#contents}}<li><a href="#{{anchor}}">{{name}}</a></li>{{/contents}}
<li><a href="#model">Functional model</a></li></ul>
{{epics}}
<h2 id="stories">Stories</h2>
{{stories}}
<h2 id="model">Functional model</h2>
<p>{{tally}}, from {{used}} of {{sentences}} sentences{{#gap}}; {{gap}}{{/gap}}.</p>
{{#has_concepts}}{{diagram}}
<table id="concepts"><thead><tr><th>Concept</th><th>Attributes</th><th>Relationships</th><th>Operations</th></tr></thead>
{{#concepts}}<tr><td>{{name}}</td><td>{{attribute}}</td><td>{{relationship}}</td><td>{{operation}}</td></tr>
{{/concepts}}</table>{{/has_concepts}}
{{#has_unused}}<h3>Sentences that the model could not use</h3>
<ul id="unused">{{#unused}}<li><span class="dim">{{place}}:</span> {{sentence}}</li>{{/unused}}</ul>{{/has_unused}})html";

pages::Html lines_html(const std::vector<std::string>& lines) {
  std::string markup;
  for (const std::string& line : lines) markup += (markup.empty() ? "" : "<br>") + pages::escape(line).markup;
  return {markup};
}

class StoryWriter {
 public:
  explicit StoryWriter(const Documentation& documentation) : documentation_(documentation) {}

  pages::Html write_all() {
    for (const Story& story : documentation_.backlog.stories()) {
      story_ = &story;
      markup_ += fmt::format(R"(<h3 id="{}">{}</h3>)", anchor_of(story), pages::escape(story.name).markup);
      add_remark("dim", fmt::format("{}, {} priority", story.file, name_of(story.priority)));
      add_about(story.feature);
      add_section(story.feature, 4);
      for (const Section& rule : story.feature.rules) {
        add_heading(rule, 4);
        add_section(rule, 5);
      }
    }
    return {std::move(markup_)};
  }

  std::vector<Trouble> troubles;

 private:
  void add_remark(std::string_view style, std::string_view text) {
    const std::vector<std::string_view> lines = split(text, "\n");
    if (!lines.empty())
      markup_ +=
          fmt::format("<p class=\"{}\">{}</p>\n", style, lines_html({lines.begin(), lines.end()}).markup);
  }

  void add_about(const Heading& heading) {
    add_remark("dim", fmt::format("{}", fmt::join(heading.tags, " ")));
    add_remark("", heading.description);
  }

  void add_heading(const Heading& heading, int level) {
    const std::string text = heading.keyword + (heading.name.empty() ? "" : ": ") + heading.name;
    markup_ += fmt::format("<h{0}>{1}</h{0}>", level, pages::escape(text).markup);
    add_about(heading);
  }

  void add_section(const Section& section, int level) {
    if (section.background) add_scenario(*section.background, level);
    for (const Scenario& scenario : section.scenarios) add_scenario(scenario, level);
  }

  void add_scenario(const Scenario& scenario, int level) {
    add_heading(scenario, level);
    if (const auto found = documentation_.verdicts.find(&scenario); found != documentation_.verdicts.end()) {
      const auto& [cases, note] = found->second;
      add_remark(colour_of(cases), "Its runs: " + tally(cases));
      if (!note.empty()) {
        const std::string anchor = fmt::format("{}-{}", anchor_of(*story_), scenario.line);
        markup_ +=
            fmt::format(R"(<pre id="{}">{}</pre>)", anchor, pages::escape(pages::log_text(note)).markup);
        troubles.push_back({cases.count(Verdict::fail) != 0 ? Verdict::fail : Verdict::error, anchor,
                            story_->name + ": " + scenario.name, note});
      }
    }
    markup_ += steps_html({scenario.steps.begin(), scenario.steps.end()}).markup;
    for (const Examples& examples : scenario.examples) {
      add_heading(examples, 5);
      markup_ += table_html(examples.table).markup;
    }
  }

  const Documentation& documentation_;
  const Story* story_ = nullptr;
  std::string markup_;
};

pages::Rows concept_rows(const FunctionalModel& model) {
  pages::Rows rows;
  for (const Fact* noun : model.facts_of_kind(FactKind::noun)) {
    pages::Fields& row = rows.emplace_back(pages::Fields{{"name", noun->subject}});
    for (const FactKind kind : {FactKind::attribute, FactKind::relationship, FactKind::operation}) {
      std::vector<std::string> lines;
      for (const Fact* member : model.members_of(noun->subject)) {
        if (member->kind == kind) lines.push_back(member->declaration());
      }
      row.emplace_back(fact_kind_names[static_cast<size_t>(kind)], lines_html(lines));
    }
  }
  return rows;
}

}  // namespace

pages::Html documentation_html(const Documentation& documentation, const Painter& paint) {
  const Backlog& backlog = documentation.backlog;
  const FunctionalModel& model = documentation.model;
  pages::Rows contents;
  for (const Epic& epic : backlog.epics())
    contents.push_back({{"anchor", anchor_of(epic)}, {"name", epic.name}});
  for (const Story& story : backlog.stories())
    contents.push_back({{"anchor", anchor_of(story)}, {"name", story.name}});
  pages::Rows unused;
  for (const Case::Step& step : model.unused()) {
    unused.push_back({{"place", fmt::format("{}:{}", step.unit->story->file, step.sentence->line)},
                      {"sentence", step.sentence->whole()}});
  }
  const bool has_concepts = !model.facts_of_kind(FactKind::noun).empty();
  StoryWriter writer(documentation);
  pages::Html stories = writer.write_all();
  return pages::render(docs_template,
                       {{"title", documentation.title},
                        {"summary", fmt::format("{} and {}.", count_of_stories(backlog.stories().size()),
                                                count_of(backlog.epics().size(), "epic"))},
                        {"iteration", documentation.iteration},
                        {"contents", std::move(contents)},
                        {"epics", epics_html(backlog, paint)},
                        {"colour", colour_of(documentation.tally, !documentation.caveat.empty())},
                        {"caveat", documentation.caveat},
                        {"verdict", tally(documentation.tally)},
                        {"failures", failures_html(std::move(writer.troubles))},
                        {"stories", std::move(stories)},
                        {"used", pages::count_text(model.sentence_count() - model.unused().size())},
                        {"sentences", pages::count_text(model.sentence_count())},
                        {"gap", class_diagram_gap(model)},
                        {"tally", model.tally()},
                        {"has_concepts", has_concepts},
                        {"diagram", has_concepts ? paint(class_diagram(model)) : pages::Html{}},
                        {"concepts", concept_rows(model)},
                        {"has_unused", !model.unused().empty()},
                        {"unused", std::move(unused)}});
}

}  // namespace manx::story
