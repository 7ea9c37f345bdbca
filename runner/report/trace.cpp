#include "report/trace.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "plan/pattern.hpp"
#include "report/doubts.hpp"
#include "report/result_text.hpp"
#include "report/test_index.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "verdict/verdict.hpp"

namespace manx {
namespace {

// Seeking the nearest ID for every tag would take the square of the time.
constexpr size_t max_suggestions = 20;
constexpr size_t max_noted_tags = 20;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Such as srs-4, SRS4, SRS-LOGIN or 4.2.1, but not slow, m3, cortex-m3 or I2C.
bool has_shape_of_id(std::string_view written) {
  const std::string tag = with_plain_signs(written);
  const auto is_separator = [](char c) { return contains("-_.:", {&c, 1}); };
  const auto starts_number = [&](char before, char c) { return is_separator(before) && is_digit(c); };
  const bool has_small_letters = std::ranges::any_of(tag, [](char c) { return c >= 'a' && c <= 'z'; });
  return std::ranges::adjacent_find(tag, starts_number) != tag.end() ||
         (!has_small_letters && !tag.empty() &&
          (is_digit(tag.back()) || std::ranges::any_of(tag, is_separator)));
}

// Tags such as @slow name no requirement, and are not meant to.
bool looks_like_an_id(std::string_view tag, const std::set<std::string>& known_series) {
  if (has_shape_of_id(tag)) return true;
  const std::string series = series_of(tag);
  if (series.empty()) return false;
  const auto is_misspelt = [&](const std::string& known) {
    return known.size() > 2 && is_slip_for(series, known);
  };
  return known_series.contains(series) ||
         (std::ranges::any_of(tag, is_digit) && std::ranges::any_of(known_series, is_misspelt));
}

bool is_ignored(std::string_view tag, const std::vector<std::string>& globs) {
  return std::ranges::any_of(globs, [&](const std::string& glob) {
    return matches_glob(requirement_key(glob), requirement_key(tag));
  });
}

// A test that is meant for other boards leaves nothing unproved on this one.
bool leaves_doubt(const Result& result) { return result.verdict != Verdict::pass && result.meant_for_board; }

}  // namespace

std::string_view name_of(Trace::Status status) {
  constexpr std::string_view names[] = {"verified",   "verified on some", "failed",
                                        "incomplete", "no test",          "no ID"};
  return names[static_cast<size_t>(status)];
}

Trace::Trace(std::vector<Requirement> requirements, std::string file, const MergedRun& run,
             const std::vector<std::string>& ignored_tags)
    : file_(std::move(file)),
      results_(run.results.begin(), run.results.end()),
      doubts_(doubts_about_images(run)) {
  add_tests_left_out(run.start.images);
  matrix_ = lay_out(run.start.images, results_);
  std::set<std::string_view> boards;
  for (const ImageInfo& image : run.start.images) boards.insert(image.board);
  board_count_ = boards.size();
  for (Requirement& requirement : requirements) items_.push_back({std::move(requirement)});
  link_tagged_tests(ignored_tags);
  link_named_tests();
  find_untraced_tests();
  has_faults_ = !stray_tags_.empty();
  const bool is_partial = lacks_results(run);
  for (Item& item : items_) {
    judge(item, run.start.images);
    has_faults_ |= !is_verified(item.status);
    // What is missing may be a test of any requirement.
    if (is_verified(item.status) && is_partial) {
      item.status = Status::incomplete;
      item.reason = "its tests passed, but the results are not complete";
    }
  }
  if (run.start.manx_version.empty() && untraced_tests_.size() == matrix_.rows.size())
    notes_.emplace_back("Manx 0.2.0 stored no tags, so its results trace to no requirement");
}

void Trace::add_tests_left_out(const std::vector<ImageInfo>& images) {
  for (size_t index = 0; index < images.size(); ++index) {
    for (const LeftOutTest& test : images[index].provenance.left_out) {
      Result& result = results_.emplace_back(
          Result{.image = index, .test = test.name, .file = test.file, .line = test.line});
      left_out_.insert(&result);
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

void Trace::link_tagged_tests(const std::vector<std::string>& ignored_tags) {
  std::unordered_map<std::string, Item*> by_key;
  std::set<std::string> series;
  for (Item& item : items_) {
    if (item.requirement.id.empty()) continue;
    by_key.emplace(requirement_key(item.requirement.id), &item);
    series.insert(series_of(item.requirement.id));
  }
  std::unordered_set<std::string_view> unknown;
  std::set<std::string_view> others;
  const auto take_unknown = [&](std::string_view tag, const Result& result) {
    if (!unknown.insert(tag).second) return;
    if (!looks_like_an_id(tag, series) || is_ignored(tag, ignored_tags)) return void(others.insert(tag));
    Nearest nearest(tag);
    for (size_t index = 0; stray_tags_.size() < max_suggestions && index < items_.size(); ++index)
      nearest.consider(items_[index].requirement.id);
    stray_tags_.push_back(
        {&result, fmt::format("the tag @{} of {} names no requirement", tag, result.test),
         fmt::format("add it to {}, correct it, or give --ignore-tag {}{}{}", file_, abridge(tag),
                     nearest.best().empty() ? "" : "; the nearest ID is ", abridge(nearest.best()))});
  };
  for (const Matrix::Row& row : matrix_.rows) {
    for (const Result* result : row.results) {
      for (const std::string_view tag : result->tags) {
        const auto found = by_key.find(requirement_key(tag));
        if (found == by_key.end()) {
          take_unknown(tag, *result);
          continue;
        }
        std::vector<const Matrix::Row*>& tests = found->second->tests;
        if (tests.empty() || tests.back() != &row) tests.push_back(&row);
      }
    }
  }
  if (others.empty()) return;
  const std::vector named(
      others.begin(),
      std::next(others.begin(), static_cast<std::ptrdiff_t>(std::min(others.size(), max_noted_tags))));
  notes_.push_back(fmt::format("these tags are not taken for requirements: @{}{}", fmt::join(named, " @"),
                               named.size() < others.size() ? " and more" : ""));
}

void Trace::link_named_tests() {
  if (std::ranges::all_of(items_, [](const Item& item) { return item.requirement.tests.empty(); })) return;
  const TestIndex index(matrix_);
  size_t unknown_count = 0;
  for (Item& item : items_) {
    for (const std::string& name : item.requirement.tests) {
      const std::vector<const Matrix::Row*> found = index.find(name);
      item.tests.insert(item.tests.end(), found.begin(), found.end());
      if (!found.empty() || !item.unknown_test.empty()) continue;
      const std::string nearest = ++unknown_count <= max_suggestions ? index.nearest(name) : "";
      item.unknown_test = fmt::format("no test matches '{}'{}{}", abridge(name),
                                      nearest.empty() ? "" : "; the nearest is ", abridge(nearest));
    }
    std::ranges::sort(item.tests);
    item.tests.erase(std::unique(item.tests.begin(), item.tests.end()), item.tests.end());
  }
}

void Trace::find_untraced_tests() {
  std::unordered_set<const Matrix::Row*> traced;
  for (const Item& item : items_) traced.insert(item.tests.begin(), item.tests.end());
  const auto is_left_out = [&](const Result* result) { return left_out_.contains(result); };
  for (const Matrix::Row& row : matrix_.rows) {
    if (!traced.contains(&row) && !std::ranges::all_of(row.results, is_left_out))
      untraced_tests_.push_back(&row);
  }
}

void Trace::judge(Item& item, const std::vector<ImageInfo>& images) const {
  if (item.requirement.id.empty()) {
    item.status = Status::no_id;
    item.reason = "its row has no ID; give it one, or move a heading to a column named Section";
  } else if (!item.tests.empty()) {
    judge_results(item, images);
    if (item.unknown_test.empty() || item.status == Status::failed) return;
    item.status = Status::incomplete;
    item.reason = item.unknown_test;
  } else if (!item.unknown_test.empty()) {
    item.reason = item.unknown_test;
  } else {
    std::string tag = item.requirement.id.substr(item.requirement.id.starts_with('@') ? 1 : 0);
    std::ranges::replace(tag, ' ', '_');
    item.reason = "no test has the tag @" + abridge(tag);
  }
}

void Trace::judge_results(Item& item, const std::vector<ImageInfo>& images) const {
  std::string_view doubt;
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
      if (doubt.empty()) doubt = doubts_[result->image];
      passed_on.insert(images[result->image].board);
    }
    if (!has_passed && never_run == nullptr) never_run = row;
  }
  item.worst = worst;
  if (worst != nullptr) {
    item.status = blames_test(worst->verdict) ? Status::failed : Status::incomplete;
    const std::string why = abridge(headline(*worst));
    item.reason =
        fmt::format("{} on {}: {}{}{}", worst->test, matrix_.columns[matrix_.column_of_image[worst->image]],
                    name_of(worst->verdict), why.empty() ? "" : ": ", why);
  } else if (never_run != nullptr) {
    item.status = Status::incomplete;
    item.reason = fmt::format("{} is meant for a board that has no results", never_run->results[0]->test);
  } else if (!doubt.empty()) {
    item.status = Status::incomplete;
    item.reason = fmt::format("its tests passed, but {}", doubt);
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
      {Status::no_test, "with no test"},
      {Status::no_id, "with no ID"}};
  for (const auto& [status, words] : others) {
    if (count(status) != 0) text += fmt::format(", {} {}", count(status), words);
  }
  if (!stray_tags_.empty())
    text += fmt::format("; {} {} no requirement", count_of(stray_tags_.size(), "tag"),
                        stray_tags_.size() == 1 ? "names" : "name");
  return text;
}

}  // namespace manx
