#include "report/trace.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "report/result_text.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "verdict/verdict.hpp"

namespace manx {
namespace {

// Seeking the nearest ID for every tag would take the square of the time.
constexpr size_t max_suggestions = 20;
constexpr size_t max_noted_tags = 20;

// Tags such as @slow name no requirement, and are not meant to.
bool looks_like_an_id(std::string_view tag, const std::set<std::string>& known_series) {
  const std::string series = series_of(tag);
  if (series.empty()) return false;
  return known_series.contains(series) || (tag.find_first_of("0123456789") != npos &&
                                           std::ranges::any_of(known_series, [&](const std::string& known) {
                                             return known.size() > 2 && is_slip_for(series, known);
                                           }));
}

// A test that is meant for other boards leaves nothing unproved on this one.
bool leaves_doubt(const Result& result) { return result.verdict != Verdict::pass && result.meant_for_board; }

}  // namespace

std::string_view name_of(Trace::Status status) {
  constexpr std::string_view names[] = {"verified", "verified on some", "failed", "incomplete", "no test"};
  return names[static_cast<size_t>(status)];
}

Trace::Trace(std::vector<Requirement> requirements, std::string file, const MergedRun& run)
    : file_(std::move(file)), results_(run.results.begin(), run.results.end()) {
  add_tests_left_out(run.start.images);
  matrix_ = lay_out(run.start.images, results_);
  std::set<std::string_view> boards;
  for (const ImageInfo& image : run.start.images) boards.insert(image.board);
  board_count_ = boards.size();
  for (Requirement& requirement : requirements) items_.push_back({std::move(requirement)});
  link_tests();
  has_faults_ = !stray_tags_.empty();
  for (Item& item : items_) {
    judge(item, run.start.images);
    has_faults_ |= !is_verified(item.status);
    // What is missing may be a test of any requirement.
    if (is_verified(item.status) && (!run.problems.empty() || run.was_interrupted)) {
      item.status = Status::incomplete;
      item.reason = "its tests passed, but the results are not complete";
    }
  }
  if (run.start.manx_version.empty() && untraced_tests_.size() == matrix_.rows.size())
    notes_.emplace_back("Manx 0.2.0 stored no tags, so its results trace to no requirement");
  for (const ImageInfo& image : run.start.images) {
    if (contains(image.provenance.sha256, " "))
      notes_.push_back(fmt::format("the results of {} come from more than one build of it", image.path));
  }
}

// Otherwise a run of only the tests that pass would verify a requirement.
void Trace::add_tests_left_out(const std::vector<ImageInfo>& images) {
  std::vector<std::unordered_set<std::string_view>> names(images.size());
  for (const Result& result : results_) {
    names[result.image].insert(result.test);
    names[result.image].insert(result.test.substr(0, result.test.find('(')));
  }
  for (size_t index = 0; index < images.size(); ++index) {
    for (const TaggedTest& test : images[index].provenance.tagged_tests) {
      if (names[index].contains(test.name)) continue;
      Result& result = results_.emplace_back(
          Result{.image = index, .test = test.name, .file = test.file, .line = test.line});
      result.suite = result.test.substr(0, result.test.find('.'));
      result.tags.assign(test.tags.begin(), test.tags.end());
      result.meant_for_board = test.meant_for_board;
      if (test.meant_for_board) {
        mark_not_run(result, "it was not selected, or its result is missing");
      } else {
        mark_skipped(result, "its on= option leaves out " + images[index].board);
      }
    }
  }
}

void Trace::link_tests() {
  std::unordered_map<std::string, Item*> by_key;
  std::set<std::string> series;
  for (Item& item : items_) {
    by_key.emplace(requirement_key(item.requirement.id), &item);
    series.insert(series_of(item.requirement.id));
  }
  std::unordered_set<std::string_view> unknown;
  std::set<std::string_view> others;
  const auto take_unknown = [&](std::string_view tag, const Result& result) {
    if (!unknown.insert(tag).second) return;
    if (!looks_like_an_id(tag, series)) return void(others.insert(tag));
    Nearest nearest(tag);
    for (size_t index = 0; stray_tags_.size() < max_suggestions && index < items_.size(); ++index)
      nearest.consider(items_[index].requirement.id);
    stray_tags_.push_back(
        {&result, fmt::format("the tag @{} of {} names no requirement", tag, result.test),
         fmt::format("add it to {}, or correct it{}{}", file_,
                     nearest.best().empty() ? "" : "; the nearest ID is ", abridge(nearest.best()))});
  };
  for (const Matrix::Row& row : matrix_.rows) {
    bool is_traced = false;
    for (const Result* result : row.results) {
      for (const std::string_view tag : result->tags) {
        const auto found = by_key.find(requirement_key(tag));
        if (found == by_key.end()) {
          take_unknown(tag, *result);
          continue;
        }
        std::vector<const Matrix::Row*>& tests = found->second->tests;
        if (tests.empty() || tests.back() != &row) tests.push_back(&row);
        is_traced = true;
      }
    }
    if (!is_traced) untraced_tests_.push_back(&row);
  }
  if (others.empty()) return;
  const std::vector named(
      others.begin(),
      std::next(others.begin(), static_cast<std::ptrdiff_t>(std::min(others.size(), max_noted_tags))));
  notes_.push_back(fmt::format("these tags are not taken for requirements: @{}{}", fmt::join(named, " @"),
                               named.size() < others.size() ? " and more" : ""));
}

void Trace::judge(Item& item, const std::vector<ImageInfo>& images) const {
  if (item.tests.empty()) {
    std::string tag = item.requirement.id.substr(item.requirement.id.starts_with('@') ? 1 : 0);
    std::ranges::replace(tag, ' ', '_');
    item.reason = "no test has the tag @" + abridge(tag);
    return;
  }
  const Result* worst = nullptr;
  const Matrix::Row* never_run = nullptr;
  std::set<std::string_view> passed_on;
  for (const Matrix::Row* row : item.tests) {
    bool has_passed = false;
    for (const Result* result : row->results) {
      if (leaves_doubt(*result) && (worst == nullptr || severity(result->verdict) > severity(worst->verdict)))
        worst = result;
      if (result->verdict != Verdict::pass) continue;
      has_passed = true;
      passed_on.insert(images[result->image].board);
    }
    if (!has_passed && never_run == nullptr) never_run = row;
  }
  if (worst != nullptr) {
    item.status = blames_test(worst->verdict) ? Status::failed : Status::incomplete;
    const std::string why = abridge(headline(*worst));
    item.reason =
        fmt::format("{} on {}: {}{}{}", worst->test, matrix_.columns[matrix_.column_of_image[worst->image]],
                    name_of(worst->verdict), why.empty() ? "" : ": ", why);
  } else if (never_run != nullptr) {
    item.status = Status::incomplete;
    item.reason = fmt::format("{} is meant for a board that has no results", never_run->results[0]->test);
  } else if (passed_on.size() < board_count_) {
    item.status = Status::verified_on_some;
    item.reason = fmt::format("it has tests only on {}", fmt::join(passed_on, ", "));
  } else {
    item.status = Status::verified;
  }
}

std::string Trace::summary() const {
  const auto count = [&](Status status) { return std::ranges::count(items_, status, &Item::status); };
  std::string text =
      fmt::format("{} of {} verified", count(Status::verified), count_of(items_.size(), "requirement"));
  constexpr std::pair<Status, std::string_view> others[] = {
      {Status::verified_on_some, "verified only on some platforms"},
      {Status::failed, "failed"},
      {Status::incomplete, "incomplete"},
      {Status::no_test, "with no test"}};
  for (const auto& [status, words] : others) {
    if (count(status) != 0) text += fmt::format(", {} {}", count(status), words);
  }
  if (!stray_tags_.empty())
    text += fmt::format("; {} {} no requirement", count_of(stray_tags_.size(), "tag"),
                        stray_tags_.size() == 1 ? "names" : "name");
  return text;
}

}  // namespace manx
