#include "tools/model/learn/observations.hpp"

#include <algorithm>

namespace manx::model {

void Observations::ask(std::vector<Sequence> sequences) {
  std::ranges::sort(sequences, std::greater());
  std::vector<Sequence> runs;
  for (Sequence& sequence : sequences) {
    const bool starts_another =
        !runs.empty() && std::ranges::mismatch(sequence, runs.back()).in1 == sequence.end();
    if (!starts_another && responses_to(sequence).size() < sequence.size())
      runs.push_back(std::move(sequence));
  }
  if (run_count_ + runs.size() > max_runs_) throw OutOfRuns();
  if (runs.empty()) return;
  run_count_ += runs.size();
  const std::vector<std::vector<Index>> answers = device_(runs);
  for (size_t at = 0; at < runs.size(); ++at) record(runs[at], answers[at]);
}

void Observations::record(const Sequence& sequence, const std::vector<Index>& responses) {
  uint64_t node = 0;
  for (size_t at = 0; at < responses.size(); ++at) {
    const auto [next, response] =
        children_.try_emplace(node << 32 | sequence[at], children_.size() + 1, responses[at]).first->second;
    if (response != responses[at])
      throw Inconstancy{
          {sequence.begin(), sequence.begin() + static_cast<ptrdiff_t>(at + 1)}, response, responses[at]};
    node = next;
  }
}

std::vector<Index> Observations::responses_to(const Sequence& sequence) const {
  std::vector<Index> responses;
  for (uint64_t node = 0; responses.size() < sequence.size();) {
    const auto child = children_.find(node << 32 | sequence[responses.size()]);
    if (child == children_.end()) break;
    node = child->second.first;
    responses.push_back(child->second.second);
    if (responses.back() == illegal_response) responses.resize(sequence.size(), illegal_response);
  }
  return responses;
}

}  // namespace manx::model
