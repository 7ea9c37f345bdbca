// analyze_command.cpp: `manx model analyze` gives the figures of a usage model.
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/outputs.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "tools/model/commands/commands.hpp"
#include "tools/model/commands/json_reports.hpp"
#include "tools/model/commands/model_choice.hpp"

namespace manx::model {
namespace {

constexpr size_t max_table_rows = 60;
constexpr size_t fewest_estimating_cases = 1000;

struct AnalyzeOptions {
  ModelChoice model;
  std::string json;
  bool is_exact = false;
};

// `share_and_name` gives the first and last cells of a row.
template <class Describe>
std::string table_of(std::string_view share, std::string_view kind, const std::vector<Occurrence>& rows,
                     const Describe& share_and_name) {
  std::string text = fmt::format("\n{:>11}   in a case       times    variance  {}\n", share, kind);
  for (size_t at = 0; at < std::min(rows.size(), max_table_rows); ++at) {
    const auto [first, last] = share_and_name(at);
    text += fmt::format("{:11.6f} {:11.6f} {:11.6f} {:11.6f}  {}\n", first, rows[at].chance, rows[at].mean,
                        rows[at].variance, last);
  }
  if (rows.size() > max_table_rows)
    text += fmt::format("and {} more, which --json gives\n", rows.size() - max_table_rows);
  return text;
}

std::string analysis_text(const Model& model, const Analysis& analysis) {
  std::string text = fmt::format(
      "{}\nexpected length  {:.7g} steps\nits variance     {:.7g}\nentropy          {:.6g} bits a "
      "step, {:.6g} a case\n",
      size_remark(model), analysis.expected_length, analysis.length_variance, analysis.entropy,
      analysis.case_entropy());
  if (analysis.estimating_cases != 0) {
    text += fmt::format("the chances and variances below are estimated from {}; --exact solves for them\n",
                        count_of(analysis.estimating_cases, "random case"));
  }
  text += table_of("occupancy", "state", analysis.states, [&](size_t at) {
    return std::pair(analysis.occupancy(analysis.states[at]), '[' + abridge(model.states[at].name) + ']');
  });
  return text + table_of("probability", "arc", analysis.arcs, [&](size_t at) {
           return std::pair(analysis.probabilities[at], model.describe(model.arcs[at]));
         });
}

ExitCode analyze_model(const AnalyzeOptions& options) {
  const Model model = options.model.load();
  const Outputs outputs({options.json}, model.files());
  const Analysis analysis = analyze(model, options.is_exact ? Chances::exact : Chances::exact_if_quick);
  Outputs::write(options.json, [&] { return analysis_json(model, analysis); });
  outputs.say(analysis_text(model, analysis));
  if (analysis.estimating_cases != 0 && analysis.estimating_cases < fewest_estimating_cases)
    warn({options.model.path}, "its cases are so long that the estimated variances are rough",
         "give --exact");
  return exit_passed;
}

}  // namespace

Command analyze_command() {
  const auto options = std::make_shared<AnalyzeOptions>();
  return options->model.added_to(
      {"analyze",
       "Give a usage model's expected length, occupancy and entropy",
       "manx model analyze lamp.tml --json lamp.json",
       {file_option("--json", "Write every figure as JSON", options->json),
        flag_option("--exact", "Estimate nothing, even if that takes minutes", options->is_exact)},
       [options] { return analyze_model(*options); }});
}

}  // namespace manx::model
