// certify_command.cpp: `manx model certify` states the reliability that the results of random cases show.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <memory>
#include <set>

#include "cli/failed_reports.hpp"
#include "cli/outputs.hpp"
#include "report/result_text.hpp"
#include "support/text.hpp"
#include "system/output_file.hpp"
#include "tools/model/commands/commands.hpp"
#include "tools/model/commands/json_reports.hpp"
#include "tools/model/commands/model_choice.hpp"

namespace manx::model {
namespace {

constexpr double usual_target = 0.99;
constexpr size_t max_shown_failures = 20;

struct CertifyOptions {
  ModelChoice model;
  std::vector<std::string> results;
  double confidence = 0.95;
  std::optional<double> target;
  std::string json;
  std::string html;
};

double read_share(std::string_view text, std::string_view option) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  const std::string_view unit(end, text.end());
  if (unit == "%") value = std::round(value * 1e10) / 1e12;
  if (error == std::errc() && (unit.empty() || unit == "%") && value > 0 && value <= 1 - 1e-9) return value;
  throw InputError({}, fmt::format("{} cannot be '{}'", option, abridge(text)),
                   "give a share between 0 and 1, like 0.95 or 95%");
}

std::string failing_arcs(const Model& model, const Sample& sample) {
  std::string text;
  std::set<Index> seen;
  for (const FailedCase& failed : sample.failed) {
    if (!seen.insert(failed.arc).second || seen.size() > max_shown_failures) continue;
    const Arc& arc = model.arcs[failed.arc];
    const Trials& trials = sample.arcs[failed.arc];
    text += fmt::format("{}:{}: {} failed {} of {}, so its reliability is {:.4f}\n  first in '{}', {}\n",
                        arc.place.file, arc.place.line, model.describe(arc), trials.failures,
                        count_of(trials.count(), "time"), arc_reliability(trials).mean, failed.name,
                        failed.step == 0 ? "outside its steps" : fmt::format("step {}", failed.step));
  }
  return seen.size() <= max_shown_failures
             ? text
             : text + fmt::format("{} more arcs failed\n", seen.size() - max_shown_failures);
}

std::string failing_others(const Sample& sample) {
  std::string text;
  const size_t shown = std::min(sample.failed_others.size(), max_shown_failures);
  for (const FailedCase& failed : std::span(sample.failed_others).first(shown))
    text += fmt::format("'{}' failed on {}, outside the sample: {}\n", failed.name, failed.image,
                        failed.headline);
  if (shown < sample.failed_others.size())
    text += fmt::format("{} more failed outside the sample\n", sample.failed_others.size() - shown);
  return printable(text);
}

std::string evidence_text(const Certificate& certificate) {
  std::string text =
      fmt::format("{:23} {}, by Manx {}\n", "issued", utc_text(certificate.date), own_version());
  for (const auto& [image, version, time] : certificate.sample.evidence) {
    text += fmt::format("{:23} {} ({}), run at {}{}\n", "image", image.path, image.board, utc_text(time),
                        version.empty() ? "" : " by Manx " + version);
    for (const auto& [name, part] : provenance_parts) {
      if (!(image.provenance.*part).empty())
        text += fmt::format("  {:21} {}\n", name, image.provenance.*part);
    }
  }
  return printable(text);
}

ExitCode certify_results(const CertifyOptions& options) {
  const Model model = options.model.load();
  std::vector<std::string> inputs = model.files();
  inputs.insert(inputs.end(), options.results.begin(), options.results.end());
  const Outputs outputs({options.json, options.html}, inputs);
  TextPool pool;
  std::vector<StoredRun> runs;
  for (const std::string& path : options.results)
    std::ranges::move(read_stored_runs(path, pool), std::back_inserter(runs));
  for (const StoredRun& run : runs) {
    if (!run.summary)
      throw InputError({run.path}, "the file is cut short, and may have lost a failure",
                       "run its cases again");
  }
  const Certificate certificate =
      certify(model, take_sample(model, runs), options.confidence, options.target.value_or(usual_target));
  Outputs::write(options.json, [&] { return certificate_json(model, certificate); });
  Outputs::write(options.html, [&] { return certificate_page(model, certificate); });
  std::string text = failing_arcs(model, certificate.sample) + failing_others(certificate.sample) +
                     evidence_text(certificate);
  for (const auto& [label, value] : figures_of(model, certificate))
    text += fmt::format("{:23} {}\n", label, value);
  outputs.say(text);
  return options.target && !certificate.is_met() ? exit_failed : exit_passed;
}

}  // namespace

Command certify_command() {
  const auto options = std::make_shared<CertifyOptions>();
  Command command = options->model.added_to(
      {"certify",
       "State the reliability that the results of random cases show",
       "manx model certify lamp.tml results.jsonl --target 0.99 --html certificate.html",
       {{"RESULTS...", "", "Files from 'manx run --json'",
         [options](const std::string& path) { options->results.push_back(path); }},
        {"--confidence", "N", "Of each lower bound (0.95)",
         [options](const std::string& text) { options->confidence = read_share(text, "--confidence"); }},
        {"--target", "N", "Exit with 1 unless this reliability is certified",
         [options](const std::string& text) { options->target = read_share(text, "--target"); }},
        file_option("--json", "Write every figure as JSON", options->json),
        file_option("--html", "Write a page with the model, its coverage and failures", options->html)},
       [options] { return certify_results(*options); }});
  // An older certificate must not pass for this one.
  command.on_error = [options](const std::string& error, ExitCode code) {
    std::vector<std::string> inputs = options->results;
    inputs.push_back(options->model.path);
    if (is_plain_file(options->html)) write_failed_reports({.html = options->html}, inputs, error, code);
    if (!is_plain_file(options->json)) return;
    replace_report(options->json, inputs, [&] { write_whole_file(options->json, error_json(error)); });
  };
  return command;
}

}  // namespace manx::model
