// certificate.hpp: the statistics of a random sample of a model's cases.
#pragma once
#include <chrono>
#include <cstdint>

#include "report/stored_run.hpp"
#include "tools/model/markov/reliability.hpp"

namespace manx::model {

struct FailedCase {
  std::string name;
  std::string image;
  size_t step = 0;  // from 1, or 0 in a fixture
  Index arc = 0;    // if it is in the sample
  std::string headline;
  std::string why;
};

// An image that gave verdicts, as one run recorded it.
struct Evidence {
  ImageInfo image;
  std::string manx_version;
  std::chrono::system_clock::time_point time;  // of its first run
};

struct Sample {
  Trials cases;
  std::vector<Trials> arcs;
  std::vector<FailedCase> failed;
  std::vector<std::string> images;  // with their boards
  std::vector<uint64_t> seeds;
  Trials others;  // results that are no random cases, and are not counted
  std::vector<FailedCase> failed_others;
  std::vector<Evidence> evidence;
};

// A case that ran several times, or on several images, counts once, and fails if it ever failed. Throws
// InputError unless there are random cases, they are of this model, and each that was drawn has a verdict.
Sample take_sample(const Model& model, const std::vector<StoredRun>& runs);

struct Certificate {
  Sample sample;
  Analysis analysis;
  double confidence = 0;
  double target = 0;
  Estimate single_use;
  double kullback = 0;
  double proven = 0;  // from whole cases
  size_t cases_needed = 0;
  std::chrono::system_clock::time_point date = std::chrono::system_clock::now();

  // A failure outside the sample does not move the figures, but it is known.
  [[nodiscard]] bool is_met() const { return cases_needed == 0 && sample.others.failures == 0; }
};

Certificate certify(const Model& model, Sample sample, double confidence, double target);

// The figures, each with its label.
std::vector<std::pair<std::string, std::string>> figures_of(const Model& model,
                                                            const Certificate& certificate);

std::string certificate_page(const Model& model, const Certificate& certificate);

}  // namespace manx::model
