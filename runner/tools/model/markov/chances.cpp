// chances.cpp: the chance that a case holds a state or an arc at least once, and the variance of how often.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "system/notices.hpp"
#include "tools/model/markov/analysis.hpp"
#include "tools/model/markov/near_visits.hpp"
#include "tools/model/markov/walker.hpp"

namespace manx::model {
namespace {

constexpr double max_exact_work = 1.5e9;
constexpr double max_near_work = 2e8;
constexpr size_t max_kept_visits = 10'000'000;
constexpr size_t estimating_steps = 4'000'000;

// The moves that count as one state or arc, and the nodes that they lead to, with the end last.
struct MoveGroup {
  Occurrence* occurrence;
  std::vector<const Move*> moves;
  std::vector<Index> targets{the_end};
};

std::vector<MoveGroup> group_moves(const Model& model, Analysis& analysis) {
  std::vector<MoveGroup> groups;
  for (auto* list : {&analysis.arcs, &analysis.states}) {
    for (Occurrence& occurrence : *list) groups.push_back({&occurrence});
  }
  for (const Move& move : model.chain.moves()) {
    for (const size_t group : {size_t{move.arc}, model.arcs.size() + model.arcs[move.arc].to}) {
      groups[group].moves.push_back(&move);
      groups[group].targets.push_back(move.to);
    }
  }
  for (MoveGroup& group : groups) {
    std::ranges::sort(group.targets);
    group.targets.erase(std::unique(group.targets.begin(), group.targets.end()), group.targets.end());
  }
  std::ranges::stable_sort(groups, {}, [](const MoveGroup& group) { return group.targets[0]; });
  return groups;
}

class ExactChances {
 public:
  ExactChances(Solver& solver, std::span<const double> visits, const std::optional<NearVisits>& near)
      : solver_(solver), visits_(visits), near_(near) {}

  // Every use of the group is the first, or follows the first from one of its targets. That gives one
  // equation for the chance that the first use leads to each target.
  void fill_in(const MoveGroup& group) {
    const size_t size = group.targets.size();
    std::vector<double> uses(size);
    add_uses(group, uses, [&](Index node) { return visits_[node]; });
    double pairs = 0;  // of uses in one case
    std::vector<double> later(size * size);
    for (size_t first = 0; first < size; ++first) {
      const std::span<double> column = std::span(later).subspan(first * size, size);
      if (first + 1 < size) add_uses_after(group, group.targets[first], column);
      pairs += uses[first] * total_of(column);
      column[first] += 1;
    }
    const double mean = total_of(uses);
    group.occurrence->chance = std::clamp(total_of(solve_dense(later, uses)), 0.0, 1.0);
    group.occurrence->variance = std::max(2 * pairs + mean - mean * mean, 0.0);
  }

 private:
  static double total_of(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
  }

  template <class VisitsTo>
  static void add_uses(const MoveGroup& group, std::span<double> uses, const VisitsTo& visits_to) {
    for (const Move* move : group.moves) {
      const auto target = std::ranges::lower_bound(group.targets, move->to) - group.targets.begin();
      uses[static_cast<size_t>(target)] += visits_to(move->from) * move->probability;
    }
  }

  void add_uses_after(const MoveGroup& group, Index start, std::span<double> uses) {
    std::span<const double> solved;
    add_uses(group, uses, [&](Index node) {
      if (const std::optional<double> known = near_ ? near_->between(start, node) : std::nullopt)
        return *known;
      if (solved.empty()) solved = visits_from(start);
      return solved[node];
    });
  }

  std::span<const double> visits_from(Index node) {
    if (kept_.size() * visits_.size() > max_kept_visits) kept_.clear();
    std::vector<double>& visits = kept_[node];
    if (visits.empty()) visits = solver_.visits_from(node);
    return visits;
  }

  Solver& solver_;
  std::span<const double> visits_;
  const std::optional<NearVisits>& near_;
  std::unordered_map<Index, std::vector<double>> kept_;
};

// The means are exact, so walks need only show how often a case repeats what it holds. That is accurate also
// for what is rare.
void estimate_chances(const Model& model, Analysis& analysis) {
  struct Tally {
    Index last_case = 0;
    Index cases = 0;
    Index times = 0;
    Index times_in_case = 0;
    uint64_t pairs = 0;  // of times in one case
  };
  std::vector<Tally> tallies(model.arcs.size() + model.states.size());
  std::vector<Index> targets;
  for (const Arc& arc : model.arcs) targets.push_back(static_cast<Index>(model.arcs.size() + arc.to));
  Walker walker(model.chain);
  // Each step waits for memory. Apart from the walk, the tallies of many can wait at once.
  std::vector<Index> walk;
  for (Index node = 0; walk.size() < estimating_steps;) {
    const Move& move = walker.move_from(node);
    walk.push_back(move.arc);
    if (move.to == the_end) walk.push_back(the_end);
    node = move.to == the_end ? 0 : move.to;
  }
  Index case_count = 1;
  for (const Index arc : walk) {
    if (arc == the_end) {
      ++case_count;
      continue;
    }
    for (Tally* tally : {&tallies[arc], &tallies[targets[arc]]}) {
      const auto is_again = static_cast<Index>(std::exchange(tally->last_case, case_count) == case_count);
      ++tally->times;
      tally->cases += 1 - is_again;
      tally->times_in_case *= is_again;
      tally->pairs += tally->times_in_case++;
    }
  }
  const Tally* tally = tallies.data();
  for (auto* list : {&analysis.arcs, &analysis.states}) {
    for (Occurrence& occurrence : *list) {
      const double share = static_cast<double>(tally->cases) / case_count;
      const double once = tally->times == 0 ? 1 : static_cast<double>(tally->cases) / tally->times;
      occurrence.chance = std::min(share > 0.5 ? share : occurrence.mean * once, 1.0);
      // Each case is at the start once before any arc leads there.
      const double mean = occurrence.mean - (&occurrence == analysis.states.data() ? 1 : 0);
      const double later = tally->times == 0 ? 0 : static_cast<double>(tally->pairs) / tally->times;
      occurrence.variance = std::max(mean * (2 * later + 1 - mean), 0.0);
      ++tally;
    }
  }
  analysis.estimating_cases = case_count;
}

// Variables give a state many nodes, and its chance needs the visits between any two of them.
std::optional<NearVisits> near_visits_of(const Model& model, const Solver& solver) {
  if (model.chain.node_count() > model.states.size()) return std::nullopt;
  const std::vector<Index> order = solver.elimination_order();
  return order.empty() ? std::nullopt : NearVisits::find(model.chain, order, max_near_work);
}

}  // namespace

void find_chances(const Model& model, Solver& solver, std::span<const double> visits, Chances chances,
                  Analysis& analysis) {
  const std::optional<NearVisits> near = near_visits_of(model, solver);
  double work = near ? 0 : solver.work() * static_cast<double>(visits.size());
  if (chances == Chances::exact) work = -HUGE_VAL;
  const std::vector<MoveGroup> groups =
      work > max_exact_work ? std::vector<MoveGroup>() : group_moves(model, analysis);
  for (const MoveGroup& group : groups) {
    const auto size = static_cast<double>(group.targets.size());
    work += size * (size * size + 10 * static_cast<double>(group.moves.size()));
  }
  if (work > max_exact_work) {
    estimate_chances(model, analysis);
  } else {
    ExactChances exact(solver, visits, near);
    Progress progress(groups.size());
    for (size_t done = 0; done < groups.size(); progress.show(++done, "chances solved for"))
      exact.fill_in(groups[done]);
  }
  analysis.states[0].chance = 1;
}

}  // namespace manx::model
