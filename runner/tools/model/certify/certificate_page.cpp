// certificate_page.cpp: a certificate as one HTML page, with the model drawn in the colours of its results.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "report/html_parts.hpp"
#include "support/text.hpp"
#include "tools/model/certify/certificate.hpp"
#include "tools/model/usage/model_page.hpp"
#include "tools/pages/page.hpp"

namespace manx::model {
namespace {

constexpr size_t max_leading_failures = 4;  // in the sample, and as many outside it

constexpr std::string_view certificate_template =
    R"(<h1>Certificate of {{name}}: <span class="{{colour}}">target {{target}} {{outcome}}</span></h1>
<p class="dim">Issued on {{date}} by Manx {{version}}</p>
{{#has_failures}}<ul class="failures">{{#leads}}<li><a href="#f{{number}}">{{what}}</a> {{how}}: {{headline}}</li>
{{/leads}}{{#more_leads}}<li><a href="#failures">and {{more_leads}} more</a></li>{{/more_leads}}</ul>{{/has_failures}}
<dl id="figures">{{#figures}}<dt>{{label}}<dd>{{value}}{{/figures}}</dl>
<p class="dim">The figures hold for use as {{file}} describes it, and for the failures that the steps can see.</p>
<section id="evidence"><h2>What was tested</h2>
{{#evidence}}{{provenance}}<p class="dim">Run on {{time}}.</p>
{{#lacks_hash}}<p class="problem">These results do not record the image's SHA-256. Run the cases again to add it.</p>{{/lacks_hash}}{{/evidence}}</section>
<h2>The model</h2>
<p class="dim">A bold red arc has failed in the sample, and a dashed grey one has not run.
{{#has_others}}No arc is green, since the failures outside the sample may lie on any of them.{{/has_others}}{{^has_others}}A green one always passed.{{/has_others}}</p>
{{diagram}}
<h2>Arcs in the sample, the least reliable first</h2>
{{filter}}
<table id="arcs"><thead><tr><th>Arc<th>Result<th class="number">Probability<th class="number">Passes<th class="number">Failures<th class="number">Reliability<th class="number">At least<tbody>
{{#arcs}}<tr data-result="{{result}}"><td class="code">{{arc}}<td class="{{look}}">{{result}}<td class="number">{{probability}}<td class="number">{{passes}}<td class="number">{{fails}}<td class="number">{{reliability}}<td class="number">{{bound}}
{{/arcs}}</table>
{{#more_arcs}}<p class="dim">{{more_arcs}} more are in the JSON report.</p>{{/more_arcs}}
{{#has_failures}}<h2 id="failures">Failures</h2>
{{#failures}}<h3 id="f{{number}}">{{case}} <small>on {{image}}, {{where}}</small></h3><pre>{{why}}</pre>
{{/failures}}{{#more_failures}}<p class="dim">{{more_failures}} more are in the JSON report.</p>{{/more_failures}}{{/has_failures}}
)";

struct ArcResult {
  const char* word;
  const char* style;
  const char* attributes;
};

ArcResult result_of(const Sample& sample, size_t arc) {
  if (sample.arcs[arc].failures != 0) return {"failed", "red", "penwidth=3 class=failed"};
  if (sample.arcs[arc].passes == 0) return {"not run", "amber", "style=dashed class=unrun"};
  return sample.failed_others.empty() ? ArcResult{"passed", "green", "class=passed"}
                                      : ArcResult{"passed", "", ""};
}

std::string failed_share(Trials trials) {
  return fmt::format("{} of {} failed", trials.failures, trials.count());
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
                    {"result", result_of(certificate.sample, at).word},
                    {"look", result_of(certificate.sample, at).style},
                    {"probability", fmt::format("{:.4g}", certificate.analysis.probabilities[at])},
                    {"passes", pages::count_text(trials[at].passes)},
                    {"fails", pages::count_text(trials[at].failures)},
                    {"reliability", fmt::format("{:.6f}", arc_reliability(trials[at]).mean)},
                    {"bound", fmt::format("{:.6f}", arc_lower_bound(trials[at], certificate.confidence))}});
  }
  return rows;
}

// The page leads with the first failure of each arc, and with those outside the sample. Their details come
// first too, so that no link points past the limit of rows.
void add_failures(const Model& model, const Sample& sample, pages::Fields& fields) {
  pages::Rows leads;
  std::vector<std::pair<const FailedCase*, std::string>> details;  // each with where it failed
  const auto add = [&](const FailedCase& failed, const std::string& where, bool leads_page,
                       const std::string& what, const std::string& how) {
    details.emplace(leads_page ? details.begin() + static_cast<ptrdiff_t>(leads.size()) : details.end(),
                    &failed, where);
    if (!leads_page) return;
    leads.push_back({{"number", leads.size()},
                     {"what", what},
                     {"how", how},
                     {"headline", abridge(pages::log_text(failed.headline))}});
  };
  std::set<Index> arcs;
  for (const FailedCase& failed : sample.failed) {
    const std::string arc = model.describe(model.arcs[failed.arc]);
    add(failed, failed.step == 0 ? "outside its steps" : "at " + arc,
        arcs.insert(failed.arc).second && arcs.size() <= max_leading_failures, arc,
        fmt::format("failed {} of {}", sample.arcs[failed.arc].failures,
                    count_of(sample.arcs[failed.arc].count(), "time")));
  }
  for (size_t number = 0; const FailedCase& failed : sample.failed_others)
    add(failed, "outside the sample", number++ < max_leading_failures, abridge(failed.name),
        "failed outside the sample");
  pages::Rows failures;
  for (const auto& [failed, where] : std::span(details).first(std::min(details.size(), max_page_rows))) {
    failures.push_back({{"number", failures.size()},
                        {"case", failed->name},
                        {"image", failed->image},
                        {"where", where},
                        {"why", pages::log_text(failed->why)}});
  }
  const size_t more = arcs.size() + sample.failed_others.size() - leads.size();
  fields.insert(fields.end(), {{"has_failures", !details.empty()},
                               {"has_others", !sample.failed_others.empty()},
                               {"leads", std::move(leads)},
                               {"more_leads", more == 0 ? "" : pages::count_text(more)},
                               {"failures", std::move(failures)},
                               {"more_failures", count_past_page(details.size())}});
}

pages::Rows evidence_rows(const Sample& sample) {
  pages::Rows rows;
  for (const Evidence& evidence : sample.evidence) {
    rows.push_back(
        {{"provenance", provenance_html({.images = {evidence.image}, .manx_version = evidence.manx_version})},
         {"time", pages::time_html(evidence.time)},
         {"lacks_hash", evidence.image.provenance.sha256.empty()}});
  }
  return rows;
}

}  // namespace

std::string certificate_page(const Model& model, const Certificate& certificate) {
  const Sample& sample = certificate.sample;
  pages::Rows figures;
  for (const auto& [label, value] : figures_of(model, certificate))
    figures.push_back({{"label", label}, {"value", value}});
  const auto look_of = [&](size_t at) {
    const Trials trials = sample.arcs[at];
    return ArcLook{trials.failures == 0 ? std::to_string(trials.passes) : failed_share(trials),
                   result_of(sample, at).attributes};
  };
  const pages::Choice results{
      "result", "All results", {{"failed", "failed"}, {"not run", "not run"}, {"passed", "passed"}}};
  pages::Fields fields{{"name", abridge(model.name)},
                       {"target", fmt::format("{}", certificate.target)},
                       {"outcome", certificate.is_met() ? "met" : "not met"},
                       {"colour", certificate.is_met()                                  ? "green"
                                  : sample.cases.failures + sample.others.failures != 0 ? "red"
                                                                                        : "amber"},
                       {"date", pages::time_html(certificate.date)},
                       {"version", own_version()},
                       {"file", model.states[0].place.file},
                       {"figures", std::move(figures)},
                       {"evidence", evidence_rows(sample)},
                       {"diagram", model_diagram(model, look_of)},
                       {"filter", pages::filter_form({"#arcs > tbody > tr", "arcs", {results}})},
                       {"arcs", arc_rows(model, certificate)},
                       {"more_arcs", count_past_page(model.arcs.size())}};
  add_failures(model, sample, fields);
  return pages::page_text(
      {.title = "Manx: certificate of " + model.name, .body = pages::render(certificate_template, fields)});
}

}  // namespace manx::model
