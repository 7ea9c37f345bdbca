#include "tools/model/certify/certificate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace manx::model {
namespace {

// A bound is never rounded up.
std::string at_least(double bound, double confidence) {
  return fmt::format("at least {:.6f} with {:g}% confidence", std::floor(bound * 1e6) / 1e6,
                     confidence * 100);
}

std::string outcome_of(const Certificate& certificate) {
  if (certificate.is_met()) return "met";
  const bool has_others_failed = certificate.sample.others.failures != 0;
  if (certificate.cases_needed == 0) return "not met, since tests outside the sample failed";
  const Trials& cases = certificate.sample.cases;
  const bool is_in_reach =
      static_cast<double>(cases.passes) > certificate.target * static_cast<double>(cases.count());
  return fmt::format("not met: {}needs {}{}", is_in_reach ? "" : "fix the failures; as it is, it ",
                     count_of(certificate.cases_needed, "more passing case"),
                     has_others_failed ? ", and tests outside the sample failed" : "");
}

}  // namespace

Certificate certify(const Model& model, Sample sample, double confidence, double target) {
  Certificate made{std::move(sample), analyze(model, Chances::none), confidence, target};
  made.single_use = single_use_reliability(model, made.sample.arcs);
  made.kullback = kullback_discriminant(model, made.analysis, made.sample.arcs);
  made.proven = proven_reliability(made.sample.cases, confidence);
  made.cases_needed = cases_needed(made.sample.cases, target, confidence);
  return made;
}

std::vector<std::pair<std::string, std::string>> figures_of(const Model& model,
                                                            const Certificate& certificate) {
  const Sample& sample = certificate.sample;
  const Estimate& use = certificate.single_use;
  std::vector<std::pair<std::string, std::string>> figures{
      {"random cases", fmt::format("{} passed, {} failed, from seed {}", sample.cases.passes,
                                   sample.cases.failures, fmt::join(sample.seeds, " and "))},
      {"run on", fmt::format("{}", fmt::join(sample.images, ", "))},
      {"arcs run",
       fmt::format("{} of {}", std::ranges::count_if(sample.arcs, &Trials::count), model.arcs.size())},
      {"single-use reliability",
       fmt::format("{:.6f} with the variance {:.3g}, from the arcs", use.mean, use.variance)},
      {"certified reliability", at_least(certificate.proven, certificate.confidence) + ", from whole cases"},
      {"Kullback discriminant", std::isinf(certificate.kullback)
                                    ? "infinite until every arc has run"
                                    : fmt::format("{:.6f} bits", certificate.kullback)},
      {fmt::format("target {}", certificate.target), outcome_of(certificate)}};
  if (sample.others.count() != 0) {
    figures.emplace_back("not counted",
                         fmt::format("{} not drawn at random, of which {} failed",
                                     count_of(sample.others.count(), "result"), sample.others.failures));
  }
  if (model.mean_length != 0)
    figures.emplace_back("a use",
                         fmt::format("stops by chance, after {} steps on average", model.mean_length));
  if (model.cut_chance > noticeable_cut_chance)
    figures.emplace_back("cut short", fmt::format("{:.2g}% of uses, whose variables were not explored",
                                                  model.cut_chance * 100));
  return figures;
}

}  // namespace manx::model
