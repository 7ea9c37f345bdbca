#include "report/gaps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "support/error.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

constexpr size_t max_named_shards = 20;

std::string gap_message(std::string_view file, std::string_view cause, std::string_view next) {
  return diagnostic({file}, "error", cause, next);
}

// Empty if the run is whole.
std::string gap_in(const StoredRun& run) {
  if (!run.summary) return "the file is cut short after " + count_of(run.results.size(), "result");
  Summary found;
  std::vector<size_t> by_image(run.start.images.size());
  for (const Result& result : run.results) {
    ++found.counts[static_cast<size_t>(result.verdict)];
    // A crash outside any test has no suite, and was not planned.
    if (!result.suite.empty()) ++by_image[result.image];
  }
  for (size_t index = 0; index < by_image.size(); ++index) {
    const ImageInfo& image = run.start.images[index];
    if (by_image[index] < image.planned)
      return fmt::format("it has {} of the {} results planned for {}", by_image[index], image.planned,
                         image.path);
  }
  if (found.counts != run.summary->counts) return "its results do not add up to its summary";
  const bool is_explained =
      !run.problems.empty() || found.count(Verdict::error) + found.count(Verdict::not_run) != 0;
  return run.summary->exit_code == exit_rig && !is_explained ? "its run ended with a failure of the rig" : "";
}

// Shards of different selections do not make a whole.
struct ShardSet {
  std::string_view image;
  std::string_view board;
  unsigned count = 1;
  size_t selected = 0;
  size_t selection = 0;  // a hash

  bool operator<(const ShardSet& other) const {
    return std::tie(image, board, count, selected, selection) <
           std::tie(other.image, other.board, other.count, other.selected, other.selection);
  }
};

// The shards of one selection leave out the same tests, apart from each other's tagged ones.
size_t hash_of_selection(const ImageInfo& image) {
  size_t sum = 0;
  for (const LeftOutTest& test : image.provenance.left_out)
    sum += test.tags.empty() ? std::hash<std::string>()(test.name) : 0;
  return sum;
}

// `planned` is by shard. Empty if the set is whole.
std::string gap_in(const ShardSet& set, const std::map<unsigned, size_t>& planned) {
  std::vector<std::string> missing;
  for (size_t shard = 1; shard <= set.count && missing.size() <= max_named_shards; ++shard) {
    if (!planned.contains(static_cast<unsigned>(shard)))
      missing.push_back(missing.size() < max_named_shards ? fmt::format("{}/{}", shard, set.count) : "...");
  }
  if (!missing.empty()) {
    return fmt::format("of its {} on {}, {} {} {} missing", count_of(set.selected, "test"), set.board,
                       missing.size() == 1 ? "shard" : "shards", fmt::join(missing, ", "),
                       missing.size() == 1 ? "is" : "are");
  }
  size_t total = 0;
  for (const auto& [shard, count] : planned) total += count;
  return total < set.selected
             ? fmt::format("its shards hold {} of the {} tests selected", total, set.selected)
             : "";
}

}  // namespace

std::vector<std::string> find_gaps(const std::vector<StoredRun>& runs) {
  std::vector<std::string> gaps;
  std::map<ShardSet, std::map<unsigned, size_t>> sets;
  // Manx 0.2.0 did not store what it left out.
  const bool know_selections =
      std::ranges::none_of(runs, [](const StoredRun& run) { return run.start.manx_version.empty(); });
  for (const StoredRun& run : runs) {
    if (const std::string gap = gap_in(run); !gap.empty())
      gaps.push_back(gap_message(run.path, gap, "run these tests again, and give the new file in its place"));
    // Alone it gives the code for nothing to do. The others' passes must not hide it.
    if (runs.size() > 1 && run.summary && run.summary->exit_code == exit_nothing_ran && run.results.empty())
      gaps.push_back(gap_message(run.path, "its run had no tests", "see why, or leave the file out"));
    for (const ImageInfo& image : run.start.images) {
      ShardSet set{image.path, image.board, run.start.shard_count, image.selected};
      if (know_selections && set.count > 1) set.selection = hash_of_selection(image);
      sets[set][run.start.shard] = image.planned;
    }
  }
  for (const auto& [set, planned] : sets) {
    if (const std::string gap = gap_in(set, planned); !gap.empty())
      gaps.push_back(gap_message(set.image, gap,
                                 "give every shard's file; all must use one image path and one selection"));
  }
  return gaps;
}

}  // namespace manx
