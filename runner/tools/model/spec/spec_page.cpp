#include "tools/model/spec/spec_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/text.hpp"
#include "tools/pages/diagram.hpp"
#include "tools/pages/page.hpp"

namespace manx::model {
namespace {

using pages::Rows;

constexpr size_t max_page_cells = 100'000;

constexpr std::string_view spec_template = R"(<h1>Specification of {{name}}</h1>
{{#is_finished}}<p class="green">The enumeration is complete and consistent.</p>{{/is_finished}}
{{^is_finished}}<div class="problem"><p>The enumeration is not finished.</p>
<ul>{{#findings}}<li>Line {{line}}: {{text}}</li>{{/findings}}</ul></div>{{/is_finished}}
<h2>Diagram</h2>
<p class="dim">Each arrow has its stimulus and response. Illegal stimuli are left out.</p>
{{diagram}}
<h2>Requirements</h2>
<table id="requirements"><tr><th>Tag<th>Kind<th>Text
{{#requirements}}<tr><td class="code">{{tag}}<td>{{kind}}<td>{{text}}{{/requirements}}</table>
<h2>Stimuli and responses</h2>
<table id="signals"><tr><th>Name<th>Kind<th>Text<th>Instances
{{#signals}}<tr><td class="code">{{signal}}<td>{{kind}}<td>{{text}}<td class="code">{{#instances}}<div>{{steps}}</div>{{/instances}}
{{/signals}}</table>
<h2>Canonical sequences</h2>
<div class="scroll"><table id="canonical"><tr><th>Sequence{{#variables}}<th>{{variable}}{{/variables}}
{{#states}}<tr><td class="code">{{sequence}}{{#values}}<td>{{value}}{{/values}}{{/states}}</table></div>
<h2>Specification functions</h2>
{{#functions}}<h3 class="code">{{stimulus}}</h3>
<table class="function"><tr><th>After<th>State<th>Response<th>Equivalent to<th>New state<th>Traces to
{{#rows}}<tr class="{{look}}"><td class="code">{{before}}<td>{{state}}<td class="code">{{response}}<td class="code">{{after}}<td>{{new_state}}<td>{{tags}}
{{/rows}}</table>{{/functions}}
<h2>Trace matrix</h2>
<p class="dim">A cell has the canonical sequences after which that stimulus traces to that requirement.</p>
<div class="scroll"><table id="traces"><tr><th>Requirement<th>Rows{{#functions}}<th>{{stimulus}}{{/functions}}
{{#requirements}}<tr><td class="code">{{tag}}<td class="number {{look}}">{{count}}{{#cells}}<td class="code">{{#sequences}}<div>{{sequence}}</div>{{/sequences}}{{/cells}}
{{/requirements}}</table></div>
)";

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
  std::vector<std::vector<Rows>> cells(spec.requirements.size(), std::vector<Rows>(spec.stimuli.size()));
  for (const Row& row : spec.rows) {
    const std::string before = spec.spell({row.sequence.begin(), row.sequence.end() - 1});
    for (const Index requirement : row.requirements)
      cells[requirement][row.sequence.back()].push_back({{"sequence", before}});
  }
  Rows rows;
  for (const Requirement& requirement : spec.requirements) {
    Rows own;
    size_t count = 0;
    for (Rows& sequences : cells[rows.size()]) {
      count += sequences.size();
      own.push_back({{"sequences", std::move(sequences)}});
    }
    rows.push_back({{"tag", requirement.name},
                    {"kind", requirement.is_derived ? "derived" : "stated"},
                    {"text", requirement.text},
                    {"count", count},
                    {"look", count == 0 ? "red" : ""},
                    {"cells", std::move(own)}});
  }
  return rows;
}

Rows signal_rows(const Specification& spec) {
  Rows rows;
  for (const SpecStimulus& stimulus : spec.stimuli) {
    Rows instances;
    for (const Instance& steps : stimulus.instances)
      instances.push_back({{"steps", fmt::format("{}", fmt::join(steps, "; "))}});
    rows.push_back({{"signal", stimulus.name},
                    {"kind", stimulus.is_abstract ? "abstract stimulus" : "stimulus"},
                    {"text", stimulus.text},
                    {"instances", std::move(instances)}});
  }
  for (const Response& response : spec.responses)
    rows.push_back({{"signal", response.name}, {"kind", "response"}, {"text", response.text}});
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
  std::string tags;
  for (const Index tag : is_decided ? row->requirements : std::vector<Index>())
    tags += spec.requirements[tag].name + ' ';
  return {{"before", spec.spell(state.sequence)},
          {"state", spell_values(spec, state)},
          {"response", is_decided ? spec.spell_response(*row) : "not decided"},
          {"look", !is_decided       ? "red"
                   : row->is_illegal ? "dim"
                                     : ""},
          {"tags", tags},
          {"after", next == the_end ? "" : spec.spell(states[next].sequence)},
          {"new_state", next == the_end ? "" : spell_values(spec, states[next])}};
}

}  // namespace

std::string specification_page(const Specification& spec, const Enumeration& enumeration) {
  const std::vector<Canonical>& states = enumeration.states;
  if ((states.size() + spec.requirements.size()) * (spec.stimuli.size() + spec.variables.size()) >
      max_page_cells) {
    throw InputError({spec.file},
                     fmt::format("the page is over the limit of {} rows and cells", max_page_cells),
                     "split the specification");
  }
  Rows findings;
  for (const Finding& finding : enumeration.findings)
    findings.push_back({{"line", finding.line}, {"text", finding.text}});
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
  const pages::Fields fields{{"name", spec.name},
                             {"is_finished", findings.empty()},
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
