// certificate_page.cpp: a certificate as one HTML page, with the model drawn in the colours of its results.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "support/text.hpp"
#include "tools/model/certify/certificate.hpp"
#include "tools/pages/diagram.hpp"
#include "tools/pages/page.hpp"

namespace manx::model {
namespace {

constexpr size_t max_page_rows = 1000;

constexpr std::string_view certificate_template =
    R"(<h1>Certificate of {{name}}: <span class="{{colour}}">target {{target}} {{outcome}}</span></h1>
<dl id="figures">{{#figures}}<dt>{{label}}<dd>{{value}}{{/figures}}</dl>
<p class="dim">The figures hold for use as {{file}} describes it, and for the failures that the steps can see.</p>
<h2>The model</h2>
<p class="dim">A green arc always passed, a bold red one has failed, and a dashed grey one has not run.</p>
{{diagram}}
<h2>Arcs, the least reliable first</h2>
<table id="arcs"><tr><th>Arc<th>Result<th class="number">Probability<th class="number">Passes<th class="number">Failures<th class="number">Reliability<th class="number">At least
{{#arcs}}<tr><td class="code">{{arc}}<td class="{{look}}">{{result}}<td class="number">{{probability}}<td class="number">{{passes}}<td class="number">{{fails}}<td class="number">{{reliability}}<td class="number">{{bound}}
{{/arcs}}</table>
{{#more_arcs}}<p class="dim">{{more_arcs}} more are in the JSON report.</p>{{/more_arcs}}
{{#has_failures}}<h2>Failures</h2>
{{#failures}}<h3>{{case}} <small>on {{image}}, {{where}}</small></h3><pre>{{why}}</pre>
{{/failures}}{{#more_failures}}<p class="dim">{{more_failures}} more are in the JSON report.</p>{{/more_failures}}{{/has_failures}}
)";

struct Look {
  const char* word;
  const char* style;
  const char* attributes;
};

Look look_of(Trials trials) {
  if (trials.failures != 0)
    return {"failed", "red", R"(color="#c62828" fontcolor="#c62828" penwidth=3 class=failed)"};
  if (trials.passes != 0) return {"passed", "green", R"(color="#2e7d32" class=passed)"};
  return {"not run", "amber", R"(color="#757575" fontcolor="#757575" style=dashed class=unrun)"};
}

std::string coverage_diagram(const Model& model, std::span<const Trials> trials) {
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
    const std::string count = trials[at].failures == 0
                                  ? fmt::format("{}", trials[at].passes)
                                  : fmt::format("{} of {} failed", trials[at].failures, trials[at].count());
    labels[fmt::format("n{} -> n{} [{}", arc.from, arc.to, look_of(trials[at]).attributes)] +=
        fmt::format(" {} ({}) \n", abridge(model.stimuli[arc.stimulus].name), count);
  }
  for (const auto& [arrow, label] : labels) dot += fmt::format("{} label={}]\n", arrow, dot_quote(label));
  return draw_diagram(dot + '}');
}

pages::Rows arc_rows(const Model& model, const Certificate& certificate) {
  const std::vector<Trials>& trials = certificate.sample.arcs;
  std::vector<size_t> order(trials.size());
  std::iota(order.begin(), order.end(), size_t{0});
  std::ranges::stable_sort(order, {}, [&](size_t at) {
    return std::pair(trials[at].failures == 0, arc_reliability(trials[at]).mean);
  });
  order.resize(std::min(order.size(), max_page_rows));
  pages::Rows rows;
  for (const size_t at : order) {
    rows.push_back({{"arc", model.describe(model.arcs[at])},
                    {"result", look_of(trials[at]).word},
                    {"look", look_of(trials[at]).style},
                    {"probability", fmt::format("{:.4g}", certificate.analysis.probabilities[at])},
                    {"passes", trials[at].passes},
                    {"fails", trials[at].failures},
                    {"reliability", fmt::format("{:.6f}", arc_reliability(trials[at]).mean)},
                    {"bound", fmt::format("{:.6f}", arc_lower_bound(trials[at], certificate.confidence))}});
  }
  return rows;
}

std::string count_past_page(size_t count) {
  return count > max_page_rows ? std::to_string(count - max_page_rows) : "";
}

}  // namespace

std::string certificate_page(const Model& model, const Certificate& certificate) {
  const Sample& sample = certificate.sample;
  pages::Rows figures;
  for (const auto& [label, value] : figures_of(model, certificate))
    figures.push_back({{"label", label}, {"value", value}});
  pages::Rows failures;
  for (const FailedCase& failed :
       std::span(sample.failed).first(std::min(sample.failed.size(), max_page_rows))) {
    failures.push_back(
        {{"case", failed.name},
         {"image", failed.image},
         {"why", failed.why},
         {"where", failed.step == 0 ? "outside its steps" : "at " + model.describe(model.arcs[failed.arc])}});
  }
  const pages::Fields fields{{"name", model.name},
                             {"target", fmt::format("{}", certificate.target)},
                             {"outcome", certificate.is_met() ? "met" : "not met"},
                             {"colour", certificate.is_met()                                  ? "green"
                                        : sample.cases.failures + sample.others.failures != 0 ? "red"
                                                                                              : "amber"},
                             {"file", model.states[0].place.file},
                             {"figures", figures},
                             {"diagram", pages::Html{coverage_diagram(model, sample.arcs)}},
                             {"has_failures", !failures.empty()},
                             {"failures", failures},
                             {"more_failures", count_past_page(sample.failed.size())},
                             {"arcs", arc_rows(model, certificate)},
                             {"more_arcs", count_past_page(model.arcs.size())}};
  return pages::page_text(
      {.title = "Manx: certificate of " + model.name, .body = pages::render(certificate_template, fields)});
}

}  // namespace manx::model
