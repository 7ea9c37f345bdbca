#include "tools/paths/counters/evidence.hpp"

#include <numeric>

#include "elf/debug_info.hpp"
#include "support/text.hpp"
#include "tools/paths/counters/copies.hpp"
#include "tools/paths/counters/matching.hpp"
#include "tools/paths/graph/proven_calls.hpp"

namespace manx::paths {
namespace {

using coverage::CountedFunction;

struct Sighting {
  size_t test;
  const CountedFunction* copy;
  const CountedAttempt* attempt;
};

struct MatchedCopy {
  BlockGraph blocks;
  std::vector<BranchCounter> counters;
  std::set<Flow> flows_seen;
};

// The counts of unknown branches follow from the rest, unless the branches close a ring among themselves.
std::set<size_t> branches_that_close_rings(const FlowGraph& graph, const std::vector<bool>& is_known) {
  std::vector<size_t> leader(graph.nodes.size());
  std::iota(leader.begin(), leader.end(), 0);
  const auto group_of = [&](size_t node) {
    while (leader[node] != node) node = leader[node] = leader[leader[node]];
    return node;
  };
  leader[FlowGraph::exit] = FlowGraph::entry;
  std::set<size_t> closing;
  // A function that returns did not go by a branch that throws or stops, so those are given up first.
  for (const bool takes_bad_endings : {false, true}) {
    for (size_t index = 0; index < graph.branches.size(); ++index) {
      const Branch& branch = graph.branches[index];
      if (is_known[index] || (branch.ending > Ending::returns) != takes_bad_endings) continue;
      if (group_of(branch.from) == group_of(branch.to)) closing.insert(index);
      leader[group_of(branch.from)] = group_of(branch.to);
    }
  }
  return closing;
}

class Witness {
 public:
  Witness(const Function& function, std::span<const Sighting> sightings, Evidence& evidence)
      : function_(function),
        edges_(function.graph.edges()),
        is_known_(edges_.size(), true),
        evidence_(evidence) {
    // The copies' counts are compared, so a branch is known only if all of them count it.
    for (const Sighting& sighting : sightings) {
      if (copies_.contains(sighting.copy)) continue;
      const BlockGraph blocks(*sighting.copy->notes);
      const auto [counters, has_spare_branch] = match_branches(function.graph, blocks);
      evidence.has_unmatched_branch |= has_spare_branch;
      for (size_t branch = 0; branch < edges_.size(); ++branch)
        is_known_[branch] = is_known_[branch] && counters[branch].is_known();
      copies_.emplace(sighting.copy, MatchedCopy{blocks, counters});
      if (function.is_template)
        evidence.instantiations.insert(printable(demangle(sighting.copy->notes->symbol)));
    }
    evidence.uncounted = branches_that_close_rings(function.graph, is_known_);
    for (size_t branch = 0; branch < edges_.size() && !evidence.uncounted.empty(); ++branch) {
      if (is_known_[branch]) continue;
      evidence.doubtful_nodes.insert(edges_[branch].from);
      // Some instantiations may show it, or be all that takes it.
      evidence.has_unmatched_branch |=
          function.graph.nodes[edges_[branch].from].kind == Decision::Kind::at_compile_time ||
          std::ranges::any_of(copies_,
                              [&](const auto& copy) { return copy.second.counters[branch].is_known(); });
    }
    evidence.doubtful_nodes.erase(FlowGraph::entry);
  }

  void hear(const Sighting& sighting) {
    evidence_.tests.insert(sighting.test);
    MatchedCopy& copy = copies_.at(sighting.copy);
    const Flow arcs = sighting.copy->flow_in(sighting.attempt->counts);
    if (!sighting.attempt->proves_paths || !copy.flows_seen.insert(arcs).second) return;
    for (const Handler& handler : function_.handlers) {
      if (copy.blocks.has_handled(arcs, handler.first_statement_line))
        evidence_.entered_handlers.insert(handler.line);
    }
    for (const Flow& calls : copy.blocks.whole_calls(arcs)) {
      const Flow flow = branch_counts(copy, calls);
      if (flow.front() == 0) continue;
      if (!is_sum_of_calls(node_count(), edges_, flow)) {
        evidence_.has_misfit = true;
        continue;
      }
      for (const Flow& part : part_calls(node_count(), edges_, flow))
        evidence_.calls.push_back({sighting.test, path_of(function_.graph, part)});
    }
  }

 private:
  [[nodiscard]] size_t node_count() const { return function_.graph.nodes.size(); }

  [[nodiscard]] Flow branch_counts(const MatchedCopy& copy, const Flow& arcs) const {
    std::vector<Edge> edges = edges_;
    edges.push_back({FlowGraph::exit, FlowGraph::entry});
    std::vector<std::optional<int64_t>> known(edges.size());
    for (size_t branch = 0; branch < edges_.size(); ++branch) {
      const std::optional<size_t> arc = copy.counters[branch].arc;
      if (is_known_[branch]) known[branch] = arc ? arcs[*arc] : 0;
    }
    for (const size_t branch : evidence_.uncounted) known[branch] = 0;
    Flow flow = coverage::complete_flow(node_count(), edges, known);
    flow.pop_back();
    return flow;
  }

  const Function& function_;
  std::vector<Edge> edges_;
  std::vector<bool> is_known_;
  std::map<const CountedFunction*, MatchedCopy> copies_;
  Evidence& evidence_;
};

}  // namespace

std::vector<Evidence> gather_evidence(const Program& program, const TestRun& run) {
  std::vector<Evidence> evidence(program.functions.size());
  std::map<const CountedFunction*, size_t> originals;
  for (const coverage::CounterMap& map : run.maps()) find_originals(program, map, originals);
  for (const auto& original : originals) evidence[original.second].is_in_image = true;

  std::vector<std::vector<Sighting>> sightings(program.functions.size());
  for (size_t test = 0; test < run.tests().size(); ++test) {
    for (const CountedAttempt& attempt : run.tests()[test].attempts) {
      for (const CountedFunction* copy : run.tests()[test].map->functions_in(attempt.counts)) {
        const auto original = originals.find(copy);
        if (original != originals.end()) sightings[original->second].push_back({test, copy, &attempt});
      }
    }
  }
  for (size_t index = 0; index < evidence.size(); ++index) {
    Witness witness(program.functions[index], sightings[index], evidence[index]);
    for (const Sighting& sighting : sightings[index]) witness.hear(sighting);
  }
  return evidence;
}

}  // namespace manx::paths
