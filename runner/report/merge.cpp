#include "report/merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "events/manual_platform.hpp"
#include "report/gaps.hpp"
#include "report/shard_limits.hpp"
#include "support/text.hpp"
#include "verdict/verdict.hpp"

namespace manx {
namespace {

// A key whose value differs between runs keeps every value, with the file that gave it.
std::vector<std::pair<std::string, std::string>> merge_properties(const std::vector<StoredRun>& runs) {
  std::vector<std::pair<std::string, std::string>> merged;
  std::map<std::string_view, std::vector<std::pair<std::string_view, std::string_view>>> values;
  for (const StoredRun& run : runs) {
    for (const auto& [key, value] : run.start.properties) {
      if (!values.contains(key)) merged.emplace_back(key, value);
      values[key].emplace_back(value, run.path);
    }
  }
  for (auto& [key, text] : merged) {
    std::vector<std::string> parts;
    bool differs = false;
    for (const auto& [value, path] : values[key]) {
      differs |= value != text;
      parts.push_back(fmt::format("{} ({})", value, path));
    }
    if (differs) text = fmt::format("{}", fmt::join(parts, ", "));
  }
  return merged;
}

class Merger {
 public:
  explicit Merger(MergedRun& merged) : merged_(merged) {}

  void add(StoredRun& run) {
    std::vector<std::pair<size_t, Round>> places;  // of the run's images
    for (const ImageInfo& info : run.start.images) {
      const auto [found, is_new] = indexes_.try_emplace({info.path, info.board}, images_.size());
      if (is_new) {
        images_.emplace_back();
        merged_.start.images.push_back({info.path, info.board});
      }
      Provenance& kept = merged_.start.images[found->second].provenance;
      if (!is_new && kept.sha256.empty() != info.provenance.sha256.empty())
        merge_fact(kept.sha256, "unknown");
      for (const auto& [name, part] : provenance_parts) merge_fact(kept.*part, info.provenance.*part);
      for (const LeftOutTest& test : info.provenance.left_out) {
        // A story's case may be named twice, and have its tags only once.
        const auto [place, is_first] =
            images_[found->second].left_out.try_emplace(test.name, kept.left_out.size());
        if (is_first) kept.left_out.emplace_back();
        if (is_first || test.tags.size() > kept.left_out[place->second].tags.size())
          kept.left_out[place->second] = test;
      }
      const unsigned earlier = images_[found->second].runs[{run.start.shard_count, run.start.shard}]++;
      places.emplace_back(found->second, Round{run.start.shard_count, earlier});
    }
    for (Result& result : run.results) {
      const auto [image, round] = places[result.image];
      result.image = image;
      add(std::move(result), round);
    }
    run.results = std::vector<Result>();
    for (Problem& problem : run.problems) {
      if (problem.image) problem.image = places[*problem.image].first;
      merged_.problems.push_back(std::move(problem));
    }
  }

  // What one run left out, another may have. A test that takes arguments has its results under their names.
  void drop_left_out_with_results() {
    std::unordered_set<std::string_view> by_hand;
    std::vector<std::unordered_set<std::string_view>> names(images_.size());
    for (const Result& result : merged_.results) {
      if (merged_.start.images[result.image].board == manual_platform) by_hand.insert(result.test);
      if (images_[result.image].left_out.empty()) continue;
      names[result.image].insert({result.test, result.test.substr(0, result.test.find('('))});
    }
    for (size_t index = 0; index < images_.size(); ++index) {
      std::erase_if(merged_.start.images[index].provenance.left_out, [&](const LeftOutTest& test) {
        return names[index].contains(test.name) || by_hand.contains(test.name);
      });
    }
  }

 private:
  // One pass through an image's plan: the number of shards, and how many such passes came before.
  using Round = std::pair<unsigned, unsigned>;

  // A list may name a test several times. The Nth result of each round is merged with the Nth of the others.
  struct TestSeen {
    std::vector<size_t> results;
    std::map<Round, size_t> counts;
  };

  struct ImageSeen {
    std::map<std::pair<unsigned, unsigned>, unsigned> runs;  // by number of shards, and shard
    std::unordered_map<std::string_view, TestSeen> tests;
    std::unordered_map<std::string, size_t> left_out;  // the place of each in its provenance
  };

  void add(Result result, Round round) {
    TestSeen& test = images_[result.image].tests[result.test];
    const size_t nth = test.counts[round]++;
    if (nth < test.results.size()) return combine(test.results[nth], std::move(result));
    test.results.push_back(merged_.results.size());
    ImageInfo& image = merged_.start.images[result.image];
    if (!result.suite.empty()) image.selected = ++image.planned;
    has_passed_.push_back(result.verdict == Verdict::pass);
    merged_.results.push_back(std::move(result));
  }

  void combine(size_t index, Result later) {
    Result& kept = merged_.results[index];
    if (later.verdict == Verdict::pass || later.verdict == Verdict::flaky) has_passed_[index] = true;
    manx::combine(kept, std::move(later));
    if (has_passed_[index] && blames_test(kept.verdict) && kept.verdict != Verdict::flaky)
      mark_flaky(kept, fmt::format("its verdict was {} in one run, and it passed in another",
                                   name_of(kept.verdict)));
  }

  MergedRun& merged_;
  std::map<std::pair<std::string, std::string>, size_t> indexes_;  // of the images, by path and board
  std::vector<ImageSeen> images_;
  std::vector<bool> has_passed_;  // by result
};

}  // namespace

void merge_fact(std::string& kept, const std::string& later) {
  if (later.empty() || contains(" | " + kept + " | ", " | " + later + " | ")) return;
  kept.append(kept.empty() ? "" : " | ").append(later);
}

bool names_several_facts(std::string_view fact) { return contains(fact, " | "); }

bool names_several_values(std::string_view property) {
  return contains(property, "), ") && property.ends_with(')');
}

MergedRun merge_runs(std::vector<StoredRun> runs) {
  MergedRun merged;
  std::vector<std::string> gaps = find_gaps(runs);
  for (std::string& error : limits_met_by_no_shard(runs)) gaps.push_back(std::move(error));
  if (std::ranges::all_of(runs, [&](const StoredRun& run) { return run.start.seed == runs[0].start.seed; }))
    merged.start.seed = runs[0].start.seed;
  for (StoredRun& run : runs) {
    if (run.start.seed != merged.start.seed)
      run.start.properties.emplace_back("seed", std::to_string(*run.start.seed));
  }
  merged.start.properties = merge_properties(runs);
  merged.start.manx_version.clear();

  Merger merger(merged);
  for (StoredRun& run : runs) {
    // A file that was cut short in its first line has no time.
    if (merged.start.images.empty() || (!run.start.images.empty() && run.start.time < merged.start.time))
      merged.start.time = run.start.time;
    merge_fact(merged.start.manx_version, run.start.manx_version);
    merger.add(run);
    if (!run.summary) continue;
    merged.wire_bytes += run.summary->wire_bytes;
    merged.seconds += run.summary->seconds;
    merged.was_interrupted |= run.summary->exit_code == exit_interrupted;
  }
  merger.drop_left_out_with_results();
  for (const std::string& gap : gaps) merged.problems.push_back({std::nullopt, gap});
  return merged;
}

}  // namespace manx
