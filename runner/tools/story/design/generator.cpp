#include "tools/story/design/generator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "tools/story/design/cover.hpp"

namespace manx::story {
namespace {

using Sequence = std::vector<const Unit*>;

double size_of(const Sequence& sequence) {
  size_t size = 0;
  for (const Unit* unit : sequence) size += unit->size;
  return static_cast<double>(size);
}

// Expands stories and epics into the sequences of unit cases that each stands for.
class Expander {
 public:
  explicit Expander(bool cover) : cover_(cover) {}

  // All paths are counted without building any. The count is negative if their cycles are too tangled.
  Amount count(const Member& member) {
    if (const auto known = amounts_.find(member.source()); known != amounts_.end()) return known->second;
    Amount amount;
    if (member.epic != nullptr && !cover_) {
      std::vector<Amount> parts;
      for (const Member& part : member.epic->members) parts.push_back(count(part));
      const AllPaths paths(flow_of(*member.epic));
      const bool is_unknown = paths.is_too_tangled() || std::ranges::min(parts, {}, &Amount::count).count < 0;
      amount = is_unknown ? Amount{-1, 0} : paths.count(parts);
    } else {
      for (const Sequence& choice : choices(member))
        amount = {amount.count + 1, amount.size + size_of(choice)};
    }
    return amounts_[member.source()] = amount;
  }

  // A cover is cut short once it is past the limit.
  const std::vector<Sequence>& choices(const Member& member) {
    const auto [entry, is_new] = choices_.try_emplace(member.source());
    std::vector<Sequence>& all = entry->second;
    if (!is_new) return all;
    if (member.epic != nullptr) {
      cover_ ? expand_cover(*member.epic, all) : expand_all(*member.epic, all);
    } else if (member.story == nullptr) {
      all.emplace_back();
    } else {
      for (const Unit& unit : member.story->units) {
        if (!unit.has_tag("@alone")) all.push_back({&unit});
      }
    }
    return all;
  }

 private:
  static Flow flow_of(const Epic& epic) { return {epic.members.size(), epic.sketch.edges}; }

  void expand_all(const Epic& epic, std::vector<Sequence>& all) {
    AllPaths(flow_of(epic)).for_each([&](const Path& path) {
      // An odometer, with a wheel for each node.
      std::vector<size_t> wheels(path.size());
      for (size_t turning = 1; turning != 0;) {
        Sequence& sequence = all.emplace_back();
        for (size_t at = 0; at < path.size(); ++at)
          append(choices(epic.members[path[at]])[wheels[at]], sequence);
        turning = path.size();
        while (turning != 0 && ++wheels[turning - 1] == choices(epic.members[path[turning - 1]]).size())
          wheels[--turning] = 0;
      }
    });
  }

  void expand_cover(const Epic& epic, std::vector<Sequence>& all) {
    std::vector<size_t> visits;
    for (const Member& member : epic.members) visits.push_back(choices(member).size());
    std::vector<size_t> turns(visits.size());
    double size = 0;
    for_each_covering_path(flow_of(epic), visits, [&](const Path& path) {
      Sequence& sequence = all.emplace_back();
      for (const size_t node : path) {
        const Sequence& choice = choices(epic.members[node])[turns[node]++ % visits[node]];
        size += size_of(choice);
        append(choice, sequence);
        if (size > max_story_bytes) return false;
      }
      return true;
    });
  }

  static void append(const Sequence& tail, Sequence& sequence) {
    sequence.insert(sequence.end(), tail.begin(), tail.end());
  }

  bool cover_;
  std::unordered_map<const Source*, Amount> amounts_;
  std::unordered_map<const Source*, std::vector<Sequence>> choices_;
};

struct Census {
  Amount total;
  const Epic* largest = nullptr;

  [[nodiscard]] bool fits(size_t max_cases) const {
    return total.count >= 0 && total.count <= static_cast<double>(max_cases) && total.size <= max_story_bytes;
  }
};

bool stands_alone(const Backlog& backlog, const Unit& unit) {
  return !backlog.is_in_flow(*unit.story) || unit.has_tag("@alone");
}

Census take_census(const Backlog& backlog, Expander& expander) {
  Census census;
  double largest = 0;
  for (const Story& story : backlog.stories()) {
    for (const Unit& unit : story.units) {
      if (stands_alone(backlog, unit))
        census.total = {census.total.count + 1, census.total.size + size_of({&unit})};
    }
  }
  for (const Epic& epic : backlog.epics()) {
    if (backlog.is_in_flow(epic)) continue;
    const Amount amount = expander.count({nullptr, &epic});
    if (amount.count < 0) return {amount, &epic};
    census.total = {census.total.count + amount.count, census.total.size + amount.size};
    if (amount.count > largest) census.largest = &epic;
    largest = std::max(largest, amount.count);
  }
  return census;
}

InputError too_many(const Backlog& backlog, const Census& census, size_t max_cases) {
  const double count = census.total.count;
  std::string cause = fmt::format("the text of the cases is over the limit of {} MiB", max_story_bytes >> 20);
  std::string next = "give fewer stories at once";
  if (count < 0) cause = "the flow has too many paths to count";
  if (count > static_cast<double>(max_cases)) {
    cause = fmt::format("the stories give {} cases, and the limit is {}",
                        count < 1e15 ? fmt::format("{:.0f}", count) : "more than 10^15", max_cases);
    next += ", or raise --max-cases";
  }
  Expander expander(true);
  if (const Census cover = take_census(backlog, expander); cover.fits(max_cases)) {
    next = fmt::format("add --cover, to cover every edge, scenario and example row with {}",
                       count_of(static_cast<size_t>(cover.total.count), "case"));
  }
  return {{census.largest != nullptr ? std::string_view(census.largest->file) : ""}, cause, next};
}

void tell_cases_apart(std::vector<Case>& cases) {
  const std::hash<std::string_view> hash;
  std::unordered_map<size_t, size_t> uses;
  for (const Case& test : cases) {
    ++uses[hash(test.title)];
    if (test.is_end_to_end) ++uses[hash(test.test_name())];
  }
  for (Case& test : cases) {
    test.needs_whole_id = uses[hash(test.test_name())] > 1;
    if (uses[hash(test.title)] > 1) test.title += fmt::format(" [{}]", test.id);
  }
}

// So that each scenario is part of a case that matters as much as it does, in every export too.
void raise_priorities(std::vector<Case>& cases) {
  for (const Priority priority : {Priority::high, Priority::medium}) {
    Cases as_high;
    Cases lower;
    for (const Case& test : cases) (test.priority >= priority ? as_high : lower).push_back(&test);
    for (const Case* test : paths_for_untested({&priority, 1}, as_high, lower))
      cases[static_cast<size_t>(test - cases.data())].priority = priority;
  }
}

void tally(Design& design, const Backlog& backlog) {
  std::unordered_set<uint64_t> paths;
  std::unordered_set<std::string> logical;
  for (const Case& test : design.cases) {
    logical.insert(test.logical_id());
    if (!test.is_end_to_end) continue;
    uint64_t path = stable_hash(0, test.source->file);
    for (const Unit* part : test.parts) path = stable_hash(path, part->story->file);
    paths.insert(path);
  }
  design.path_count = paths.size();
  design.logical_count = logical.size();
  for (const Story& story : backlog.stories()) {
    design.unit_count += story.feature.scenarios.size();
    for (const Section& rule : story.feature.rules) design.unit_count += rule.scenarios.size();
  }
}

}  // namespace

Design generate_cases(const Backlog& backlog, bool cover, size_t max_cases) {
  Expander expander(cover);
  const Census census = take_census(backlog, expander);
  if (!census.fits(max_cases)) throw too_many(backlog, census, max_cases);

  Design design;
  design.cases.reserve(static_cast<size_t>(census.total.count));
  for (const Story& story : backlog.stories()) {
    for (const Unit& unit : story.units) {
      if (stands_alone(backlog, unit)) design.cases.push_back(make_case(story, false, {&unit}));
    }
  }
  // Two ways through a flow may pass the same stories, and one may pass none.
  std::unordered_set<uint64_t> seen;
  Progress progress(design.cases.capacity());
  for (const Epic& epic : backlog.epics()) {
    if (backlog.is_in_flow(epic)) continue;
    for (const Sequence& sequence : expander.choices({nullptr, &epic})) {
      if (sequence.empty()) continue;
      progress.show(design.cases.size(), epic.file);
      Case test = make_case(epic, true, sequence);
      if (seen.insert(test.hash).second) design.cases.push_back(std::move(test));
    }
  }
  tell_cases_apart(design.cases);
  raise_priorities(design.cases);
  tally(design, backlog);
  return design;
}

}  // namespace manx::story
