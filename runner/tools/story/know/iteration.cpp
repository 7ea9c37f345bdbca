#include "tools/story/know/iteration.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/text.hpp"

namespace manx::story {

std::vector<StoredSource> snapshot_of(const Backlog& backlog, const std::vector<Case>& cases) {
  const FunctionalModel model(backlog);
  const auto lines_for = [&](const std::vector<const Unit*>& units) {
    return fmt::format("{}", fmt::join(model.keys_in(units), "\n"));
  };
  std::vector<StoredSource> sources;
  std::unordered_map<const Source*, size_t> indexes;
  const auto add = [&](const Source& source, bool is_epic, const std::vector<const Unit*>& units) {
    indexes[&source] = sources.size();
    sources.push_back({source.key, printable(source.name), source.file, is_epic, lines_for(units), {}});
  };
  for (const Story& story : backlog.stories()) {
    std::vector<const Unit*> units;
    for (const Unit& unit : story.units) units.push_back(&unit);
    add(story, false, units);
  }
  for (const Epic& epic : backlog.epics()) add(epic, true, {});
  for (const Case& test : cases) {
    sources[indexes.at(test.source)].cases.push_back(
        {test.id, test.title, std::string(name_of(test.priority)), static_cast<int64_t>(test.wording_hash()),
         lines_for(test.parts)});
  }
  return sources;
}

size_t count_of_kind(const std::set<std::string>& keys, FactKind kind) {
  const std::string_view word = fact_kind_names[static_cast<size_t>(kind)];
  return static_cast<size_t>(
      std::ranges::count_if(keys, [&](const std::string& key) { return key.starts_with(word); }));
}

std::set<std::string> keys_of(const std::string& lines) {
  const std::vector<std::string_view> keys = split(lines, "\n");
  return {keys.begin(), keys.end()};
}

Iteration::Iteration(std::string own_name, std::vector<StoredSource> own_sources,
                     const std::vector<StoredVerdict>& verdicts)
    : name(std::move(own_name)), sources(std::move(own_sources)) {
  std::unordered_map<std::string_view, int64_t> wordings;
  for (const StoredSource& source : sources) {
    for (const StoredCase& test : source.cases) wordings[test.id] = test.wording;
  }
  for (const StoredVerdict& later : verdicts) {
    const auto wording = wordings.find(later.case_id);
    if (wording == wordings.end() || wording->second != later.wording) continue;
    std::vector<StoredVerdict>& latest = latest_[later.case_id];
    std::erase_if(latest, [&](const StoredVerdict& earlier) { return earlier.platform == later.platform; });
    latest.push_back(later);
  }
  std::set<std::string> failing;
  for (const StoredSource& source : sources) {
    knowledge.known.merge(keys_of(source.facts));
    for (const StoredCase& test : source.cases) {
      const Verdict own = verdict(test.id);
      ++tally.counts[static_cast<size_t>(own)];
      if (own == Verdict::pass || own == Verdict::fail) knowledge.tested.merge(keys_of(test.facts));
      if (own == Verdict::fail) failing.merge(keys_of(test.facts));
    }
  }
  std::ranges::set_difference(knowledge.tested, failing,
                              std::inserter(knowledge.passing, knowledge.passing.end()));
}

size_t Iteration::story_count() const {
  return static_cast<size_t>(std::ranges::count(sources, false, &StoredSource::is_epic));
}

const std::vector<StoredVerdict>& Iteration::latest(const std::string& id) const {
  static const std::vector<StoredVerdict> none;
  const auto found = latest_.find(id);
  return found == latest_.end() ? none : found->second;
}

Verdict Iteration::verdict(const std::string& id) const {
  for (const Verdict grave : {Verdict::fail, Verdict::error, Verdict::pass}) {
    if (std::ranges::count(latest(id), grave, &StoredVerdict::verdict) != 0) return grave;
  }
  return Verdict::not_run;
}

}  // namespace manx::story
