#include "report/doubts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "events/manual_platform.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

// What a user's own main does outside its tests has a result of that name.
bool is_outside_tests(const Result& result) { return result.suite.empty() || result.test.ends_with(".main"); }

std::string doubt_about_build(const ImageInfo& image) {
  if (names_several_facts(image.provenance.sha256))
    return fmt::format("the results of {} come from more than one build of it", image.path);
  if (image.provenance.sha256.empty() && image.board != manual_platform)
    return fmt::format("the results of {} do not say which build was tested, as those of Manx 0.2.0 do not",
                       image.path);
  return "";
}

}  // namespace

std::vector<std::string> doubts_about_images(const MergedRun& run) {
  const std::vector<ImageInfo>& images = run.start.images;
  std::vector<std::string> doubts;
  for (const ImageInfo& image : images) doubts.push_back(doubt_about_build(image));
  for (const auto& [key, value] : run.start.properties) {
    if (key == "commit" && names_several_values(value))
      std::ranges::fill(doubts, "the results come from more than one commit");
  }
  // Any of the image's tests may have been the cause, as with a leak or a mock that is checked at the end.
  for (const Result& result : run.results) {
    if (severity(result.verdict) <= severity(Verdict::pass) || !is_outside_tests(result)) continue;
    doubts[result.image] = fmt::format("{} went wrong outside its tests: {} in {}", images[result.image].path,
                                       name_of(result.verdict), result.test);
  }
  return doubts;
}

bool lacks_results(const MergedRun& run) {
  // A farm's build that gave no image stands in the place of one, as a result of the same name.
  const auto is_lost_build = [&](const Result& result) {
    return result.verdict != Verdict::pass && result.test == run.start.images[result.image].path;
  };
  return !run.problems.empty() || run.was_interrupted || std::ranges::any_of(run.results, is_lost_build);
}

}  // namespace manx
