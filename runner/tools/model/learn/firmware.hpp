// firmware.hpp: an image as a device to learn from. Each sequence is a scenario, so SETUP is the fresh start.
#pragma once
#include "image/image.hpp"
#include "run/image_run.hpp"
#include "tools/model/learn/learner.hpp"

namespace manx::model {

constexpr size_t max_learning_runs = 1'000'000;

// The suite that has steps, or the one that is named. Throws InputError.
std::string choose_suite(const Image& image, const std::string& named);

// Each step of the suite that takes nothing but the expected response. Warns of the others.
std::vector<SpecStimulus> stimuli_of(const Image& image, const std::string& suite);

class Firmware {
 public:
  // `spec` gives the stimuli, and its name is the suite's. Throws InputError.
  Firmware(const Image& image, const Board& board, const Specification& spec, RunSettings settings);

  // A Device. Throws InputError and RigError.
  std::vector<std::vector<Index>> run(const std::vector<Sequence>& sequences);

  // By number. The first is "illegal".
  [[nodiscard]] const std::vector<std::string>& responses() const { return responses_; }

  // Why each sequence that failed, faulted or hung did so. It counts as illegal.
  [[nodiscard]] const std::map<Sequence, std::string>& mishaps() const { return mishaps_; }

 private:
  std::vector<Index> read_responses(const Sequence& sequence, const Result& result);

  const Specification& spec_;
  std::vector<std::vector<Step>> steps_;  // by stimulus
  std::vector<std::string> responses_{"illegal"};
  std::unordered_map<std::string, Index> numbers_{{"illegal", illegal_response}};
  std::map<Sequence, std::string> mishaps_;
  std::vector<Result> results_;
  std::string trouble_;
  Plan plan_;
  RunSettings settings_;
  EventStream events_;
  std::optional<ImageRunner> runner_;
};

}  // namespace manx::model
