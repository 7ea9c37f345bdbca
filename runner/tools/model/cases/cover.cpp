#include "tools/model/cases/cover.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plan/pattern.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "tools/model/cases/search.hpp"

namespace manx::model {
namespace {

// Each kind of random attempt goes on for about so many steps.
constexpr size_t steps_of_attempts = 100'000;
constexpr size_t max_attempts = 500;

std::vector<std::string> names_of(const Model& model, const Arc& arc) {
  std::vector<std::string> names = arc.requirements;
  if (!arc.id.empty()) names.push_back(arc.id);
  names.push_back(model.stimuli[arc.stimulus].name);
  names.push_back(model.states[arc.from].name + '/' + names.back());
  return names;
}

std::vector<bool> choose_arcs(const Model& model, const std::vector<std::string>& patterns) {
  std::vector<bool> is_chosen(model.arcs.size(), patterns.empty());
  for (const std::string& pattern : patterns) {
    const auto fits = [&](const std::string& name) { return name == pattern || matches_glob(pattern, name); };
    bool has_matched = false;
    for (size_t arc = 0; arc < model.arcs.size(); ++arc) {
      if (std::ranges::any_of(names_of(model, model.arcs[arc]), fits)) is_chosen[arc] = has_matched = true;
    }
    if (has_matched) continue;
    Nearest nearest(pattern);
    for (const Arc& arc : model.arcs) {
      for (const std::string& name : names_of(model, arc)) nearest.consider(name);
    }
    throw InputError({model.states[0].place.file}, fmt::format("no arc matches '{}'", abridge(pattern)),
                     nearest.advice("give a stimulus, or STATE/STIMULUS"));
  }
  return is_chosen;
}

// The shortest circuit of the flow, or greedy walk, that the guards allow.
std::vector<Case> best_attempt(const Model& model, std::span<const Need> needs, const Flow& flow,
                               const Size& bound) {
  std::mt19937_64 random;
  const size_t attempts = std::min(steps_of_attempts / (flow.size.steps + 1) + 1, max_attempts);
  std::vector<Case> best;
  for (size_t attempt = 0; attempt < attempts && best.empty(); ++attempt) {
    best = cases_of(model, flow, attempt == 0 ? nullptr : &random);
    if (!can_walk(model, best)) best.clear();
  }
  for (size_t attempt = 0; attempt < attempts && size_of(best) != bound; ++attempt) {
    std::vector<Case> cases = greedy_cover(model, needs, random);
    if (best.empty() || size_of(cases).cost_in(model) < size_of(best).cost_in(model)) best = std::move(cases);
    if (attempt * model.chain.moves().size() > 10 * steps_of_attempts) break;
  }
  return best;
}

}  // namespace

Cover find_cover(const Model& model, const std::vector<std::string>& patterns) {
  const std::vector<bool> is_chosen = choose_arcs(model, patterns);
  const std::vector<bool> is_live = find_live_arcs(model);
  const auto is_cut = [](const Move& move) { return move.kind == Move::Kind::cut; };
  const bool is_explored = std::ranges::none_of(model.chain.moves(), is_cut);
  Cover cover;
  std::vector<Need> needs;
  for (Index arc = 0; arc < model.arcs.size(); ++arc) {
    const bool is_wanted = is_chosen[arc] && !model.arcs[arc].is_taken_at_start;
    // Past the explored nodes a guard may yet open, and the lower bound must allow for that.
    const Need if_not_live = is_explored ? Need::closed : Need::open;
    needs.push_back(!is_live[arc] ? if_not_live : is_wanted ? Need::wanted : Need::open);
    if (is_wanted) is_live[arc] ? void(++cover.arc_count) : cover.missed.push_back(arc);
  }
  if (cover.arc_count == 0) return cover;

  const Flow least = least_flow(model, needs);
  const Flow whole = joined(model, needs, least);
  cover.lower_bound = least.size;
  cover.cases = best_attempt(model, needs, whole, least.size);
  if (size_of(cover.cases) == least.size) return cover;
  cover.has_guards_in_way = whole.size == least.size || !can_walk(model, cases_of(model, whole));
  if (auto shortest = exhaustive_cover(model, needs)) {
    if (size_of(*shortest).cost_in(model) < size_of(cover.cases).cost_in(model))
      cover.cases = std::move(*shortest);
    if (is_explored) cover.lower_bound = size_of(cover.cases);
  }
  return cover;
}

}  // namespace manx::model
