#include "tools/model/spec/spec_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "page/parts.hpp"
#include "support/text.hpp"
#include "tools/model/usage/model_page.hpp"
#include "tools/pages/diagram.hpp"
#include "tools/pages/page.hpp"

namespace manx::model {
namespace {

using pages::Rows;

constexpr size_t max_page_cells = 100'000;
constexpr size_t max_leading_findings = 8;

constexpr std::string_view spec_template =
    R"({{^problems}}<h1>Specification of {{name}}: <span class="green">complete and consistent</span></h1>{{/problems}}
{{#problems}}<h1>Specification of {{name}}: <span class="red">not finished, with {{problems}}</span></h1>
<ul class="failures">{{#findings}}<li>Line {{line}}: {{text}}</li>{{/findings}}</ul>{{/problems}}
{{#more}}<details><summary>and {{more}} more</summary>
<ul class="failures">{{#more_findings}}<li>Line {{line}}: {{text}}</li>{{/more_findings}}</ul></details>{{/more}}
<nav><a href="#requirements">Requirements</a><a href="#signals">Stimuli and responses</a><a href="#canonical">Canonical sequences</a>
<a href="#functions">Specification functions</a><a href="#traces">Trace matrix</a></nav>
<h2>Diagram</h2>
<p class="dim">Each arrow has its stimulus and response. Illegal stimuli and deleted sequences are left out.</p>
{{diagram}}
<h2>Requirements</h2>
<table id="requirements"><thead><tr><th>Tag<th>Kind<th>Text<tbody>
{{#requirements}}<tr id="r{{number}}"><td><a href="#t{{number}}">{{tag}}</a><td>{{kind}}<td>{{text}}{{/requirements}}</table>
<h2>Stimuli and responses</h2>
<table id="signals"><thead><tr><th>Name<th>Kind<th>Text<th>Steps<th>Traces to<tbody>
{{#signals}}<tr><td><code>{{signal}}</code><td>{{kind}}<td>{{text}}<td>{{#instances}}<div class="code">{{steps}}</div>{{/instances}}<td>{{tags}}
{{/signals}}</table>
<h2>Canonical sequences</h2>
<table id="canonical"><thead><tr><th>Sequence{{#variables}}<th>{{variable}}{{/variables}}<tbody>
{{#states}}<tr><td class="code">{{sequence}}{{#values}}<td>{{value}}{{/values}}{{/states}}</table>
<h2 id="functions">Specification functions</h2>
{{filter}}
{{#functions}}<h3 class="code">{{stimulus}}</h3>
<table class="function"><thead><tr><th>After{{#has_variables}}<th>State{{/has_variables}}<th>Response<th>Equivalent to{{#has_variables}}<th>New state{{/has_variables}}<th>Traces to<tbody>
{{#rows}}<tr class="{{look}}" data-kind="{{kind}}" data-search="{{stimulus}}{{search}}"><td class="code">{{before}}{{#has_variables}}<td>{{state}}{{/has_variables}}<td><code>{{response}}</code><td class="code">{{after}}{{#has_variables}}<td>{{new_state}}{{/has_variables}}<td>{{tags}}
{{/rows}}</table>{{/functions}}
<h2>Trace matrix</h2>
<p class="dim">No case takes an illegal row, so a requirement that has only those needs a test of its own.</p>
<table id="traces"><thead><tr><th>Requirement<th>Stimuli and responses<th>Legal rows<th class="number">Illegal rows<tbody>
{{#requirements}}<tr id="t{{number}}"><td><a href="#r{{number}}">{{tag}}</a>{{#is_untraced}} <span class="red">untraced</span>{{/is_untraced}}<td>{{names}}<td class="code">{{legal}}<td class="number">{{illegal}}
{{/requirements}}</table>
)";

pages::Html requirement_links(const Specification& spec, const std::vector<Index>& requirements) {
  pages::Html links;
  for (const Index number : requirements)
    links.markup +=
        fmt::format("<a href=\"#r{}\">{}</a> ", number, pages::escape(spec.requirements[number].name).markup);
  return links;
}

std::string machine_diagram(const Specification& spec, const std::vector<Canonical>& states) {
  std::string dot(diagram_head);
  for (size_t from = 0; from < states.size(); ++from) {
    const Canonical& state = states[from];
    dot += fmt::format("n{} [label={} penwidth={}]\n", from,
                       dot_quote(trim(spec.spell(state.sequence) + '\n' + spell_values(spec, state))),
                       from == 0 ? 2 : 1);
    std::map<Index, std::string> labels;
    for (size_t at = 0; at < state.next.size(); ++at) {
      if (state.next[at] != the_end)
        labels[state.next[at]] +=
            fmt::format(" {} / {} \n", spec.stimuli[at].name, spec.spell_response(*state.rows[at]));
    }
    for (const auto& [to, label] : labels)
      dot += fmt::format("n{} -> n{} [label={}]\n", from, to, dot_quote(label));
  }
  return draw_diagram(dot + '}');
}

Rows requirement_rows(const Specification& spec) {
  struct Traces {
    std::vector<std::string> names;
    std::vector<std::string> legal;
    size_t illegal = 0;
  };
  std::vector<Traces> traces(spec.requirements.size());
  const auto add_names = [&](const auto& declarations) {
    for (const Declaration& declaration : declarations) {
      for (const Index requirement : declaration.requirements)
        traces[requirement].names.push_back(declaration.name);
    }
  };
  add_names(spec.stimuli);
  add_names(spec.responses);
  add_names(spec.deletions);
  for (const Row& row : spec.rows) {
    for (const Index requirement : row.requirements) {
      if (row.is_illegal) ++traces[requirement].illegal;
      if (!row.is_illegal) traces[requirement].legal.push_back(spec.spell(row.sequence));
    }
  }
  Rows rows;
  for (const Requirement& requirement : spec.requirements) {
    const Traces& own = traces[rows.size()];
    rows.push_back({{"number", rows.size()},
                    {"tag", requirement.name},
                    {"kind", requirement.is_derived ? "derived" : "stated"},
                    {"text", requirement.text},
                    {"is_untraced", own.names.empty() && own.legal.empty() && own.illegal == 0},
                    {"names", fmt::format("{}", fmt::join(own.names, ", "))},
                    {"legal", fmt::format("{}", fmt::join(own.legal, "; "))},
                    {"illegal", own.illegal}});
  }
  return rows;
}

Rows signal_rows(const Specification& spec) {
  Rows rows;
  const auto add = [&](const Declaration& signal, const char* kind, const std::string& text, Rows instances) {
    rows.push_back({{"signal", signal.name},
                    {"kind", kind},
                    {"text", text},
                    {"instances", std::move(instances)},
                    {"tags", requirement_links(spec, signal.requirements)}});
  };
  for (const SpecStimulus& stimulus : spec.stimuli) {
    Rows instances;
    for (const Instance& steps : stimulus.instances)
      instances.push_back({{"steps", fmt::format("{}", fmt::join(steps, "; "))}});
    add(stimulus, stimulus.is_abstract ? "abstract stimulus" : "stimulus", stimulus.text,
        std::move(instances));
  }
  for (const Deletion& deletion : spec.deletions) {
    std::string places;
    for (const auto& place : deletion.places)
      places += (places.empty() ? "" : "; ") + spec.spell(place.second);
    add(deletion, "deleted sequence", places.empty() ? "Possible in every state" : "Possible after " + places,
        Rows(1, pages::Fields{{"steps", deletion.text}}));
  }
  for (const Response& response : spec.responses) add(response, "response", response.text, {});
  return rows;
}

pages::Fields state_row(const Specification& spec, const Canonical& state) {
  Rows values(spec.variables.size(), {{"value", state.values == nullptr ? "?" : "any"}});
  for (const auto& [variable, value] :
       state.values == nullptr ? std::map<Index, Index>() : state.values->values)
    values[variable] = {{"value", spec.variables[variable].values[value]}};
  return {{"sequence", spec.spell(state.sequence)}, {"values", std::move(values)}};
}

pages::Fields function_row(const Specification& spec, const std::vector<Canonical>& states,
                           const Canonical& state, size_t stimulus) {
  const Row* row = state.rows[stimulus];
  const bool is_decided = row != nullptr && row->is_decided;
  const Index next = state.next[stimulus];
  std::string search;
  for (const Index tag : is_decided ? spec.requirements_of(*row) : std::set<Index>())
    search += " @" + spec.requirements[tag].name;
  return {{"search", search},
          {"before", spec.spell(state.sequence)},
          {"state", spell_values(spec, state)},
          {"response", is_decided ? spec.spell_response(*row) : "not decided"},
          {"look", !is_decided       ? "red"
                   : row->is_illegal ? "dim"
                                     : ""},
          {"kind", !is_decided       ? "undecided"
                   : row->is_illegal ? "illegal"
                                     : "legal"},
          {"tags", is_decided ? requirement_links(spec, row->requirements) : pages::Html()},
          {"after", next == the_end ? "" : spec.spell(states[next].sequence)},
          {"new_state", next == the_end ? "" : spell_values(spec, states[next])}};
}

}  // namespace

std::string specification_page(const Specification& spec, const Enumeration& enumeration) {
  const std::vector<Canonical>& states = enumeration.states;
  if (states.size() * (spec.stimuli.size() + spec.variables.size()) + spec.requirements.size() >
      max_page_cells) {
    throw InputError({spec.file},
                     fmt::format("the page is over the limit of {} rows and cells", max_page_cells),
                     "split the specification");
  }
  Rows findings;
  Rows more_findings;
  for (const Finding& finding : enumeration.findings)
    (findings.size() < max_leading_findings ? findings : more_findings)
        .push_back({{"line", finding.line}, {"text", finding.text}});
  Rows variables;
  for (const Variable& variable : spec.variables) variables.push_back({{"variable", variable.name}});
  Rows state_rows;
  for (const Canonical& state : states) state_rows.push_back(state_row(spec, state));
  Rows functions;
  for (const SpecStimulus& stimulus : spec.stimuli) {
    Rows rows;
    for (const Canonical& state : states) rows.push_back(function_row(spec, states, state, functions.size()));
    functions.push_back({{"stimulus", stimulus.name}, {"rows", std::move(rows)}});
  }
  const pages::Fields fields{
      {"name", spec.name},
      {"problems", findings.empty() ? "" : count_of(enumeration.findings.size(), "problem")},
      {"more", more_findings.empty() ? "" : pages::count_text(more_findings.size())},
      {"more_findings", std::move(more_findings)},
      {"filter",
       pages::filter_form({"table.function > tbody > tr",
                           "rows",
                           {{"kind",
                             "All rows",
                             {{"legal", "legal"}, {"illegal", "illegal"}, {"undecided", "not decided"}}}}})},
      {"has_variables", !spec.variables.empty()},
      {"findings", std::move(findings)},
      {"diagram", pages::Html{machine_diagram(spec, states)}},
      {"variables", std::move(variables)},
      {"requirements", requirement_rows(spec)},
      {"signals", signal_rows(spec)},
      {"states", std::move(state_rows)},
      {"functions", std::move(functions)}};
  return pages::page_text(
      {.title = "Manx: specification of " + spec.name, .body = pages::render(spec_template, fields)});
}

}  // namespace manx::model
