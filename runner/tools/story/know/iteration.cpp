#include "tools/story/know/iteration.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "support/text.hpp"

namespace manx::story {
namespace {

void add_keys(std::set<std::string>& keys, const std::string& lines) {
  for (const std::string_view key : split(lines, "\n")) keys.insert(std::string(key));
}

// The steps whose effect the one at `index` checks: the Whens before its Thens, or else the Givens.
std::span<const Case::Step> steps_checked_by(std::span<const Case::Step> steps, size_t index) {
  const auto role_of = [&](size_t at) { return steps[at].sentence->role; };
  if (role_of(index) == Role::context || role_of(index) == Role::action) return {};
  size_t end = index;
  while (end != 0 && role_of(end - 1) == Role::outcome && steps[end - 1].unit == steps[index].unit) --end;
  size_t begin = end;
  while (begin != 0 && role_of(begin - 1) != Role::outcome && role_of(begin - 1) == role_of(end - 1)) --begin;
  return steps.subspan(begin, end - begin);
}

}  // namespace

std::vector<StoredSource> snapshot_of(const Backlog& backlog, const FunctionalModel& model,
                                      const std::vector<Case>& cases) {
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

void blame_step(const FunctionalModel& model, const Case& test, size_t step, StoredVerdict& verdict) {
  const std::vector<Case::Step> steps = test.steps();
  std::set<std::string_view> reached;
  std::set<std::string_view> blamed;
  for (size_t index = 0; index < step; ++index) {
    const std::span<const std::string_view> keys = model.keys_in(*steps.at(index).sentence);
    reached.insert(keys.begin(), keys.end());
    // If the step gives no fact, the last that does stands for it. Otherwise all would seem to pass.
    if (!keys.empty()) blamed = {keys.begin(), keys.end()};
  }
  // An operation's own step seldom checks anything, so it goes wrong in the Then that follows.
  for (const Case::Step& checked : steps_checked_by(steps, step - 1)) {
    for (const std::string_view key : model.keys_in(*checked.sentence)) {
      if (key.starts_with(fact_kind_names[static_cast<size_t>(FactKind::operation)])) blamed.insert(key);
    }
  }
  verdict.step = step;
  verdict.blamed_facts = fmt::format("{}", fmt::join(blamed, "\n"));
  verdict.reached_facts = fmt::format("{}", fmt::join(reached, "\n"));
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
    const auto earlier = std::ranges::find(latest, later.platform, &StoredVerdict::platform);
    if (earlier != latest.end()) {
      // A case that did not run has lost its pass, but has not got over its failure.
      const bool has_run = later.verdict != Verdict::skip && later.verdict != Verdict::not_run;
      if (earlier->verdict == Verdict::fail && !has_run) continue;
      latest.erase(earlier);
    }
    if (later.verdict != Verdict::skip) latest.push_back(later);
  }
  std::set<std::string> failing;
  for (const StoredSource& source : sources) {
    add_keys(knowledge.known, source.facts);
    for (const StoredCase& test : source.cases) {
      const Verdict own = verdict(test.id);
      ++tally.counts[static_cast<size_t>(own)];
      if (own == Verdict::pass) add_keys(knowledge.tested, test.facts);
      for (const StoredVerdict& one : latest(test.id)) {
        if (one.verdict != Verdict::fail) continue;
        add_keys(knowledge.tested, one.step != 0 ? one.reached_facts : test.facts);
        add_keys(failing, one.step != 0 ? one.blamed_facts : test.facts);
      }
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
  const std::vector<StoredVerdict>& all = latest(id);
  const auto has = [&](Verdict verdict) {
    return std::ranges::count(all, verdict, &StoredVerdict::verdict) != 0;
  };
  if (has(Verdict::fail)) return Verdict::fail;
  if (has(Verdict::error)) return Verdict::error;
  // A person may stand in for an undefined step. Another platform may not.
  const bool lacks_code = has(Verdict::not_run) && std::ranges::none_of(all, &StoredVerdict::is_manual);
  return has(Verdict::pass) && !lacks_code ? Verdict::pass : Verdict::not_run;
}

Iteration::PartVerdict Iteration::verdict_of_part(const Case& test, size_t part) const {
  const Verdict whole = verdict(test.id);
  if (whole == Verdict::pass || latest(test.id).empty()) return {whole};
  size_t steps_before = 0;
  for (size_t index = 0; index < part; ++index) steps_before += test.parts[index]->steps.size();
  const auto own_verdict = [&](const StoredVerdict& one) {
    if (one.verdict != Verdict::fail || test.parts.size() == 1) return one.verdict;
    // A fixture or a hook failed, which proves nothing of any one scenario.
    if (one.step == 0) return Verdict::error;
    if (one.step <= steps_before) return Verdict::not_run;
    return one.step <= steps_before + test.parts[part]->steps.size() ? Verdict::fail : Verdict::pass;
  };
  const std::vector<StoredVerdict>& all = latest(test.id);
  for (const Verdict grave : {Verdict::fail, Verdict::error, Verdict::not_run}) {
    const auto found = std::ranges::find(all, grave, own_verdict);
    if (found != all.end())
      return {grave, grave == Verdict::not_run && test.parts.size() > 1 ? nullptr : &*found};
  }
  return {Verdict::pass};
}

}  // namespace manx::story
