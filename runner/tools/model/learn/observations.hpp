// observations.hpp: every response that a device has given, as a tree, so that nothing runs twice.
#pragma once
#include <cstdint>

#include "tools/model/learn/learner.hpp"

namespace manx::model {

class Observations {
 public:
  struct OutOfRuns {};

  Observations(const Device& device, size_t max_runs) : device_(device), max_runs_(max_runs) {}

  // Runs those that are not known yet. Throws OutOfRuns and Inconstancy.
  void ask(std::vector<Sequence> sequences);

  // One for each stimulus. Fewer if the sequence is not known.
  [[nodiscard]] std::vector<Index> responses_to(const Sequence& sequence) const;

  [[nodiscard]] size_t run_count() const { return run_count_; }

 private:
  void record(const Sequence& sequence, const std::vector<Index>& responses);

  const Device& device_;
  size_t max_runs_;
  size_t run_count_ = 0;
  // By a node of the tree and a stimulus: the next node, and the response.
  std::unordered_map<uint64_t, std::pair<Index, Index>> children_;
};

}  // namespace manx::model
