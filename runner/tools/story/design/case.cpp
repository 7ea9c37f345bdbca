#include "tools/story/design/case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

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
  // A path matters no more than its least important story: dropping that story drops the path.
  test.priority = std::ranges::min(test.parts, {}, &Unit::priority)->priority;
  std::string title = source.name + ": ";
  for (const Unit* const& part : test.parts)
    title += (&part == test.parts.data() ? "" : " > ") + part->label();
  test.title = on_one_line(printable(title));
  return test;
}

std::string Case::name() const {
  if (!is_end_to_end) return parts[0]->name;
  std::string text = source->name + ": ";
  for (const Unit* const& part : parts) text += (&part == parts.data() ? "" : " > ") + part->name;
  return text;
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

bool Case::is_manual() const {
  return has_tag("@manual") ||
         std::ranges::any_of(parts, [](const Unit* part) { return part->steps.empty(); });
}

uint64_t Case::wording_hash() const {
  uint64_t wording = is_manual() ? 1 : 0;
  for (const Step& step : steps())
    wording = stable_hash(stable_hash(wording, step.sentence->text), attachments_text(*step.sentence));
  return wording;
}

std::vector<Case::Step> Case::steps() const {
  std::vector<Step> all;
  for (const Unit* part : parts) {
    for (const Sentence& sentence : part->steps) all.push_back({part, &sentence});
  }
  return all;
}

}  // namespace manx::story
