#include "tools/model/commands/json_reports.hpp"

#include <functional>
#include <nlohmann/json.hpp>

#include "report/result_text.hpp"

namespace manx::model {
namespace {

using Json = nlohmann::ordered_json;

constexpr int model_json_format = 1;

std::string dump(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

// Adds a list an item at a time, one to a line, so that 100,000 arcs are never all in memory as Json.
void add_list(std::string& text, std::string_view key, size_t count,
              const std::function<void(size_t, Json&)>& make_item) {
  text.erase(text.rfind("\n}")).append(",\n \"").append(key).append("\": [");
  Json item = Json::object();
  for (size_t at = 0; at < count; ++at) {
    make_item(at, item);
    text.append(at == 0 ? "\n  " : ",\n  ").append(dump(item, -1));
  }
  text += "\n ]\n}\n";
}

void set_arc(Json& item, const Model& model, size_t number) {
  const Arc& arc = model.arcs[number];
  item["from"] = model.states[arc.from].name;
  item["stimulus"] = model.stimuli[arc.stimulus].name;
  item["to"] = model.states[arc.to].name;
  item["line"] = arc.place.line;
}

Json assumed_length(const Model& model) { return model.mean_length == 0 ? Json() : Json(model.mean_length); }

}  // namespace

std::string analysis_json(const Model& model, const Analysis& analysis) {
  std::string text =
      dump({{"format", model_json_format},
            {"model", model.name},
            {"expected_length", analysis.expected_length},
            {"length_variance", analysis.length_variance},
            {"assumed_length", assumed_length(model)},
            {"entropy", analysis.entropy},
            {"case_entropy", analysis.case_entropy()},
            {"estimating_cases", analysis.estimating_cases == 0 ? Json() : Json(analysis.estimating_cases)}},
           1);
  add_list(text, "states", model.states.size(), [&](size_t at, Json& item) {
    item["name"] = model.states[at].name;
    item["occupancy"] = analysis.occupancy(analysis.states[at]);
    item["mean_visits"] = analysis.states[at].mean;
    item["visits_variance"] = analysis.states[at].variance;
    item["chance"] = analysis.states[at].chance;
  });
  add_list(text, "arcs", model.arcs.size(), [&](size_t at, Json& item) {
    set_arc(item, model, at);
    item["probability"] = analysis.probabilities[at];
    item["mean_uses"] = analysis.arcs[at].mean;
    item["uses_variance"] = analysis.arcs[at].variance;
    item["chance"] = analysis.arcs[at].chance;
  });
  add_list(text, "stimuli", model.stimuli.size(), [&](size_t at, Json& item) {
    item["name"] = model.stimuli[at].name;
    item["occupancy"] = analysis.stimuli[at];
  });
  return text;
}

std::string certificate_json(const Model& model, const Certificate& certificate) {
  const Sample& sample = certificate.sample;
  std::string text = dump({{"format", model_json_format},
                           {"model", model.name},
                           {"date", utc_text(certificate.date)},
                           {"manx_version", own_version()},
                           {"met", certificate.is_met()},
                           {"images", sample.images},
                           {"seeds", sample.seeds},
                           {"passed", sample.cases.passes},
                           {"failed", sample.cases.failures},
                           {"not_counted", sample.others.count()},
                           {"assumed_length", assumed_length(model)},
                           {"confidence", certificate.confidence},
                           {"single_use_reliability", certificate.single_use.mean},
                           {"single_use_variance", certificate.single_use.variance},
                           {"certified_reliability", certificate.proven},
                           {"kullback", certificate.kullback},
                           {"target", certificate.target},
                           {"cases_needed", certificate.cases_needed}},
                          1);
  add_list(text, "arcs", model.arcs.size(), [&](size_t at, Json& item) {
    const Estimate estimate = arc_reliability(sample.arcs[at]);
    set_arc(item, model, at);
    item["passes"] = sample.arcs[at].passes;
    item["failures"] = sample.arcs[at].failures;
    item["reliability"] = estimate.mean;
    item["variance"] = estimate.variance;
    item["lower_bound"] = arc_lower_bound(sample.arcs[at], certificate.confidence);
  });
  add_list(text, "failures", sample.failed.size(), [&](size_t at, Json& item) {
    const FailedCase& failed = sample.failed[at];
    item = {{"test", failed.name},
            {"image", failed.image},
            {"step", failed.step},
            {"arc", failed.arc},
            {"message", failed.why}};
  });
  add_list(text, "other_failures", sample.failed_others.size(), [&](size_t at, Json& item) {
    const FailedCase& failed = sample.failed_others[at];
    item = {{"test", failed.name}, {"image", failed.image}, {"step", failed.step}, {"message", failed.why}};
  });
  add_list(text, "evidence", sample.evidence.size(), [&](size_t at, Json& item) {
    const auto& [image, version, time] = sample.evidence[at];
    item = {
        {"path", image.path}, {"board", image.board}, {"time", utc_text(time)}, {"manx_version", version}};
    for (const auto& [name, part] : provenance_parts) item[name] = image.provenance.*part;
  });
  return text;
}

std::string error_json(const std::string& error) {
  return dump({{"format", model_json_format}, {"error", error}}, 2) + '\n';
}

}  // namespace manx::model
