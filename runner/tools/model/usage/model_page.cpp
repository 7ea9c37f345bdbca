#include "tools/model/usage/model_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "page/parts.hpp"
#include "support/text.hpp"
#include "tools/model/cases/case_list.hpp"
#include "tools/pages/diagram.hpp"
#include "tools/pages/page.hpp"

namespace manx::model {
namespace {

constexpr std::string_view model_template = R"(<h1>Usage model {{name}}</h1>
<dl id="figures"><dt>Read from<dd>{{files}}
<dt>Size<dd>{{state_count}} and {{arc_count}}
<dt>Length of a case<dd>{{length}} steps on average, with the variance {{variance}}{{#stops_by_chance}}; cases stop by chance{{/stops_by_chance}}
<dt>Entropy<dd>{{entropy}} bits a step</dl>
{{#estimating_cases}}<p class="dim">The chances of being in a case are estimated from {{estimating_cases}} random cases.</p>{{/estimating_cases}}
<h2>Diagram</h2>
<p class="dim">Each arrow has its stimulus and probability. A case starts in the bold state, and ends in a double one.</p>
{{diagram}}
<h2>States</h2>
<table id="states"><thead><tr><th>State<th class="number">Occupancy<th class="number">Chance in a case<th class="number">Visits in a case<tbody>
{{#states}}<tr><td class="code">{{state}}<td class="number">{{share}}<td class="number">{{chance}}<td class="number">{{mean}}
{{/states}}</table>
{{#more_states}}<p class="dim">{{more_states}} more are in the JSON of <code>manx model analyze</code>.</p>{{/more_states}}
<h2>Arcs</h2>
{{filter}}
<table id="arcs"><thead><tr><th>Arc<th class="number">Probability<th class="number">Chance in a case<th class="number">Uses in a case<th>Requirements<tbody>
{{#arcs}}<tr data-search="{{tags}}"><td class="code">{{arc}}<td class="number">{{share}}<td class="number">{{chance}}<td class="number">{{mean}}<td>{{requirements}}
{{/arcs}}</table>
{{#more_arcs}}<p class="dim">{{more_arcs}} more are in the JSON of <code>manx model analyze</code>.</p>{{/more_arcs}}
)";

std::string four_digits(double value) { return fmt::format("{:.4g}", value); }

pages::Fields occurrence_row(const char* key, const std::string& name, double share,
                             const Occurrence& occurrence) {
  return {{key, name},
          {"share", four_digits(share)},
          {"chance", four_digits(occurrence.chance)},
          {"mean", four_digits(occurrence.mean)}};
}

}  // namespace

pages::Html model_diagram(const Model& model, const std::function<ArcLook(size_t)>& look_of) {
  std::string dot(diagram_head);
  for (size_t at = 0; at < model.states.size(); ++at) {
    dot += fmt::format("n{} [label={} penwidth={} peripheries={}]\n", at,
                       dot_quote(abridge(model.states[at].name)), at == 0 ? 2 : 1,
                       model.states[at].is_end ? 2 : 1);
  }
  // Parallel arcs that look alike share one arrow.
  std::map<std::string, std::string> labels;
  for (size_t at = 0; at < model.arcs.size(); ++at) {
    const Arc& arc = model.arcs[at];
    const ArcLook look = look_of(at);
    labels[fmt::format("n{} -> n{} [{}", arc.from, arc.to, look.attributes)] +=
        fmt::format(" {} ({}) \n", abridge(model.stimuli[arc.stimulus].name), look.remark);
  }
  for (const auto& [arrow, label] : labels) dot += fmt::format("{} label={}]\n", arrow, dot_quote(label));
  return {draw_diagram(dot + '}')};
}

std::string count_past_page(size_t count) {
  return count > max_page_rows ? pages::count_text(count - max_page_rows) : "";
}

std::string model_page(const Model& model, const Analysis& analysis) {
  pages::Rows states;
  for (size_t at = 0; at < std::min(model.states.size(), max_page_rows); ++at) {
    const Occurrence& state = analysis.states[at];
    states.push_back(
        occurrence_row("state", abridge(model.states[at].name), analysis.occupancy(state), state));
  }
  pages::Rows arcs;
  for (size_t at = 0; at < std::min(model.arcs.size(), max_page_rows); ++at) {
    const Arc& arc = model.arcs[at];
    arcs.push_back(occurrence_row("arc", model.describe(arc), analysis.probabilities[at], analysis.arcs[at]));
    arcs.back().emplace_back("tags", tags_of(model, {static_cast<Index>(at)}));
    arcs.back().emplace_back("requirements", fmt::format("{}", fmt::join(arc.requirements, ", ")));
  }
  std::vector<std::string> files = model.files();
  std::ranges::reverse(files);
  const auto look_of = [&](size_t at) {
    return ArcLook{fmt::format("{:.3g}", analysis.probabilities[at]), ""};
  };
  const pages::Fields fields{
      {"name", abridge(model.name)},
      {"files", fmt::format("{}", fmt::join(files, ", "))},
      {"state_count", count_of(model.states.size(), "state")},
      {"arc_count", count_of(model.arcs.size(), "arc")},
      {"length", four_digits(analysis.expected_length)},
      {"variance", four_digits(analysis.length_variance)},
      {"stops_by_chance", model.mean_length != 0},
      {"entropy", four_digits(analysis.entropy)},
      {"estimating_cases",
       analysis.estimating_cases == 0 ? "" : pages::count_text(analysis.estimating_cases)},
      {"diagram", model_diagram(model, look_of)},
      {"states", std::move(states)},
      {"more_states", count_past_page(model.states.size())},
      {"filter", pages::filter_form({"#arcs > tbody > tr", "arcs"})},
      {"arcs", std::move(arcs)},
      {"more_arcs", count_past_page(model.arcs.size())}};
  return pages::page_text(
      {.title = "Manx: usage model " + model.name, .body = pages::render(model_template, fields)});
}

}  // namespace manx::model
