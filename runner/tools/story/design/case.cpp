#include "tools/story/design/case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <tuple>
#include <unordered_set>

#include "report/result_text.hpp"
#include "support/bytes.hpp"
#include "support/text.hpp"

namespace manx::story {
namespace {

uint64_t hash_of_parts(const Case& test, uint64_t Unit::* member) {
  if (!test.is_end_to_end) return test.parts[0]->*member;
  uint64_t hash = stable_hash(stable_hash(0, test.source->key), test.source->name);
  for (const Unit* part : test.parts) hash = stable_hash(hash, bytes_of(part->*member));
  return hash;
}

std::string id_for(const Source& source, uint64_t hash) {
  return fmt::format("{}-{:012x}", source.key, hash >> 16);
}

}  // namespace

Case make_case(const Source& source, bool is_end_to_end, std::vector<const Unit*> parts) {
  Case test{&source, is_end_to_end, std::move(parts)};
  test.hash = hash_of_parts(test, &Unit::hash);
  test.id = id_for(source, test.hash);
  // Were it the highest, one @must story at the start of a flow would make all its paths high.
  test.priority = std::ranges::min(test.parts, {}, &Unit::priority)->priority;
  std::string title = source.name + ": ";
  for (const Unit* const& part : test.parts)
    title += (&part == test.parts.data() ? "" : " > ") + part->label();
  test.title = on_one_line(printable(title));
  return test;
}

Cases paths_for_untested(std::span<const Priority> priorities, const Cases& chosen, const Cases& candidates) {
  std::unordered_set<const Unit*> tested;
  for (const Case* test : chosen) {
    // A manual path does not run its other scenarios unless a person comes.
    if (test->is_end_to_end && !test->is_manual()) tested.insert(test->parts.begin(), test->parts.end());
  }
  const auto is_wanted = [&](const Unit* part) {
    return std::ranges::count(priorities, part->priority) != 0 && !tested.contains(part);
  };
  const auto is_needed = [&](const Case* test) {
    return test->is_end_to_end && std::ranges::any_of(test->parts, is_wanted);
  };
  // Each less important scenario on the way is one that could skip.
  const auto lesser_on_way = [&](const Case* test) {
    const auto last = std::find_if(test->parts.rbegin(), test->parts.rend(), is_wanted);
    return std::count_if(last, test->parts.rend(),
                         [&](const Unit* part) { return part->priority < (*last)->priority; });
  };
  std::vector<std::tuple<bool, ptrdiff_t, size_t, size_t>> best_first;
  for (size_t index = 0; index < candidates.size(); ++index) {
    const Case* test = candidates[index];
    if (is_needed(test))
      best_first.emplace_back(test->is_manual(), lesser_on_way(test), test->parts.size(), index);
  }
  std::ranges::sort(best_first);
  Cases added;
  for (const auto& [is_manual, lesser, length, index] : best_first) {
    if (!is_needed(candidates[index])) continue;
    added.push_back(candidates[index]);
    tested.insert(added.back()->parts.begin(), added.back()->parts.end());
  }
  return added;
}

std::string_view Case::test_name() const {
  constexpr size_t spare_digits = 6;
  return is_end_to_end ? std::string_view(id).substr(0, id.size() - (needs_whole_id ? 0 : spare_digits))
                       : title;
}

std::string Case::logical_id() const { return id_for(*source, hash_of_parts(*this, &Unit::logical_hash)); }

std::vector<std::string_view> Case::tags() const {
  std::vector<std::string_view> all;
  std::set<std::string_view> seen;
  for (const Unit* part : parts)
    std::ranges::copy_if(part->tags, std::back_inserter(all),
                         [&](std::string_view tag) { return seen.insert(tag).second; });
  return all;
}

bool Case::has_tag(std::string_view tag) const {
  return std::ranges::any_of(parts, [&](const Unit* part) { return part->has_tag(tag); });
}

bool Case::fits(const TagExpression& expression) const {
  return expression.holds([&](const std::string& tag) { return has_tag(tag) || has_tag('@' + tag); });
}

bool Case::is_manual() const { return std::ranges::any_of(parts, &Unit::is_manual); }

uint64_t Case::wording_hash() const {
  uint64_t wording = is_manual() ? 1 : 0;
  for (const Step& step : steps())
    wording = stable_hash(stable_hash(wording, step.sentence->text), attachments_text(*step.sentence));
  return wording;
}

size_t Case::step_count() const {
  size_t count = 0;
  for (const Unit* part : parts) count += part->steps.size();
  return count;
}

std::vector<Case::Step> Case::steps() const {
  std::vector<Step> all;
  all.reserve(step_count());
  for (const Unit* part : parts) {
    for (const Sentence& sentence : part->steps) all.push_back({part, &sentence});
  }
  return all;
}

}  // namespace manx::story
