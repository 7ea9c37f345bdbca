#include "plan/pattern.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <algorithm>
#include "support/text.hpp"
#include "support/typed_text.hpp"

namespace manx {
namespace {

bool matches(const std::string& pattern, const Job& job) {
  if (!job.is_scenario())
    return manx::matches(pattern, *job.test) ||
           (!job.own_name.empty() && matches_glob(pattern, job.own_name));
  if (pattern.starts_with('@')) {
    return std::ranges::any_of(job.tags, [&](std::string_view tag) { return matches_glob(pattern, tag); }) ||
           std::ranges::any_of(job.steps,
                               [&](const Step& step) { return manx::matches(pattern, *step.test); });
  }
  return matches_glob(pattern, job.name()) ||
         matches_glob(pattern, fmt::format("{}.{}", job.test->suite->name, job.name()));
}

// "@longrun" of "@Long-run". Between two digits, a hyphen distinguishes @req-1-12 from @req-11-2.
std::string normalised_tag(std::string_view tag) {
  const auto is_digit = [&](size_t at) { return at < tag.size() && tag[at] >= '0' && tag[at] <= '9'; };
  std::string letters;
  for (size_t at = 0; at < tag.size(); ++at) {
    if (!contains("-_", tag.substr(at, 1)) || (is_digit(at - 1) && is_digit(at + 1))) letters += tag[at];
  }
  return lower_case(letters);
}

}  // namespace

// A star inside a string argument is only a star.
bool is_glob_or_tag(std::string_view text) {
  const bool is_whole_name = text.ends_with(')') && text.find('"') != npos;
  return text.starts_with('@') ||
         text.substr(0, is_whole_name ? text.find('(') : text.size()).find_first_of("*?[") != npos;
}

bool matches_glob(const std::string& glob, std::string_view text) {
  return fnmatch(glob.c_str(), std::string(text).c_str(), FNM_NOESCAPE) == 0;
}

bool matches_board(std::string_view glob, std::string_view board) {
  return matches_glob(lower_case(glob), lower_case(board));
}

std::string_view without_type(std::string_view name) {
  return name.ends_with('>') ? name.substr(0, name.find('<')) : name;
}

bool is_certain_tag_typo(std::string_view tag, std::string_view meant) {
  const std::string a = normalised_tag(tag);
  const std::string b = normalised_tag(meant);
  if (a == b) return tag != meant;
  const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto at = static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  // Another first letter makes another word, as in @adc and @dac.
  if (!is_slip_for(a, b) || (at < 2 && (a.size() != 3 || b.size() != 3))) return false;
  if (a.size() == b.size()) return a[at + 1] != b[at + 1] && (is_letter(a[at]) || is_letter(b[at]));
  const std::string& longer = a.size() > b.size() ? a : b;
  return longer[at] == longer[at - 1] && is_letter(longer[at]);
}

bool is_possible_tag_typo(std::string_view tag, std::string_view meant) {
  if (tag == meant || is_certain_tag_typo(tag, meant)) return tag != meant;
  const std::string a = lower_case(tag);
  const std::string b = lower_case(meant);
  const bool is_numbered = (a + b).find_first_of("0123456789") != npos;
  // As in @port-a and @port-b.
  const bool is_lettered = b.size() > 2 && contains("-_", b.substr(b.size() - 2, 1)) && a.back() != b.back();
  return b.size() > 4 && a.size() > 1 && a[1] == b[1] && !is_numbered && !is_lettered && is_slip_for(a, b);
}

bool matches(const std::string& pattern, const Test& test) {
  if (pattern.starts_with('@')) {
    return std::ranges::any_of(test.options->tags,
                               [&](std::string_view tag) { return matches_glob(pattern, tag); });
  }
  const std::string_view shortest = without_type(test.base_name);
  return matches_glob(pattern, test.name) ||
         (test.name.size() != shortest.size() && matches_glob(pattern, shortest));
}

void PatternSet::add(std::string text, Place place, bool is_name) {
  if (by_text_.contains(text)) return;
  Pattern& pattern = patterns_.emplace_back(Pattern{std::move(text), place});
  by_text_.emplace(pattern.text, &pattern);
  if (!is_name && is_glob_or_tag(pattern.text)) globs_and_tags_.push_back(&pattern);
}

bool PatternSet::select(const Job& job) {
  bool selected = false;
  const auto note = [&](Pattern* pattern) { selected = pattern->has_matched = true; };
  for (const std::string_view name :
       {job.name(), job.is_scenario() ? job.name() : without_type(job.test->base_name)}) {
    if (const auto found = by_text_.find(name); found != by_text_.end()) note(found->second);
  }
  for (Pattern* pattern : globs_and_tags_) {
    if (matches(pattern->text, job)) note(pattern);
  }
  return selected;
}

const PatternSet::Pattern* PatternSet::find_exact(std::string_view name) const {
  const auto found = by_text_.find(name);
  return found == by_text_.end() ? nullptr : found->second;
}

}  // namespace manx
