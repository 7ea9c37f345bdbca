#include "report/disagreements.hpp"

#include <algorithm>

#include "report/result_text.hpp"

namespace manx {

void Disagreements::add(const Result& result) {
  if (!result.meant_for_board || is_unproved(result.verdict)) return;
  const std::string_view file = file_name(result.file);
  const auto [first, end] = by_name_.equal_range(result.test);
  auto found = std::find_if(first, end, [&](const auto& entry) { return tests_[entry.second].file == file; });
  if (found == end) {
    found = by_name_.emplace(result.test, tests_.size());
    tests_.push_back({result.test, file, {}});
  }
  // A list may run a test twice. Its worst verdict then stands for the image.
  auto& verdicts = tests_[found->second].verdicts;
  const auto same = std::ranges::find(verdicts, result.image, &std::pair<size_t, Verdict>::first);
  if (same == verdicts.end()) {
    verdicts.emplace_back(result.image, result.verdict);
  } else {
    same->second = std::max(same->second, result.verdict);
  }
}

std::vector<Disagreements::Test> Disagreements::find() const {
  std::vector<Test> differing;
  for (const Test& test : tests_) {
    const auto differs = [&](const auto& entry) { return entry.second != test.verdicts[0].second; };
    if (std::ranges::none_of(test.verdicts, differs)) continue;
    differing.push_back(test);
    std::ranges::sort(differing.back().verdicts);
  }
  return differing;
}

}  // namespace manx
