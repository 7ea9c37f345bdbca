#include "tools/model/cases/flow.hpp"

#include <lemon/network_simplex.h>
#include <lemon/smart_graph.h>

#include <algorithm>

#include "tools/model/markov/walker.hpp"
#include "tools/model/usage/long_work.hpp"

namespace manx::model {
namespace {

constexpr int max_joining_rounds = 6;

struct FlowLink {
  uint64_t order;  // as good as random, and the same only for parallel arcs
  Index from;
  Index to;
  Index arc;

  bool operator==(const FlowLink& other) const { return order == other.order; }
};

// Searches from the start, where an arc of the flow is free, and wants the way to each loop that is not yet
// reached. Returns whether there was one.
bool want_ways_to_loops(const Model& model, const Flow& flow, std::vector<Need>& needs) {
  std::vector<std::vector<Index>> arcs_from(model.states.size());
  for (Index arc = 0; arc < needs.size(); ++arc) {
    if (needs[arc] != Need::closed) arcs_from[model.arcs[arc].from].push_back(arc);
  }
  std::vector<Index> way_in(model.states.size(), the_end);
  std::vector<bool> is_joined(model.states.size());
  std::vector<Index> queue;
  const auto join = [&](Index first) {
    for (std::vector<Index> open{first}; !open.empty();) {
      const Index state = open.back();
      open.pop_back();
      if (is_joined[state]) continue;
      is_joined[state] = true;
      queue.push_back(state);
      for (const Index arc : arcs_from[state]) {
        if (flow.times[arc] != 0) open.push_back(model.arcs[arc].to);
      }
    }
  };
  join(0);
  bool has_loops = false;
  for (size_t next = 0; next < queue.size();) {
    for (const Index arc : arcs_from[queue[next++]]) {
      const Index to = model.arcs[arc].to;
      if (is_joined[to] || way_in[to] != the_end) continue;
      way_in[to] = arc;
      queue.push_back(to);
      if (std::ranges::none_of(arcs_from[to], [&](Index exit) { return flow.times[exit] != 0; })) continue;
      has_loops = true;
      for (Index state = to; !is_joined[state]; state = model.arcs[way_in[state]].from) {
        needs[way_in[state]] = Need::wanted;
        join(state);
      }
    }
  }
  return has_loops;
}

}  // namespace

Size size_of(const std::vector<Case>& cases) {
  Size size{cases.size()};
  for (const Case& arcs : cases) size.steps += arcs.size();
  return size;
}

Flow least_flow(const Model& model, std::span<const Need> needs) {
  using Graph = lemon::SmartDigraph;
  Graph graph;
  for (size_t state = 0; state <= model.states.size(); ++state) graph.addNode();
  const auto node = [](size_t state) { return Graph::nodeFromId(static_cast<int>(state)); };
  Graph::NodeMap<int> surplus(graph, 0);
  Flow flow{std::vector<Index>(needs.size()), std::vector<Index>(model.states.size())};
  // Each wanted arc is taken once, and the flow evens out what that leaves. Of parallel arcs it needs one.
  std::vector<FlowLink> links;
  for (Index number = 0; number < needs.size(); ++number) {
    const Arc& arc = model.arcs[number];
    const int once = needs[number] == Need::wanted ? 1 : 0;
    surplus[node(arc.from)] -= once;
    surplus[node(arc.to)] += once;
    flow.size.steps += flow.times[number] = static_cast<Index>(once);
    if (needs[number] != Need::closed && arc.from != arc.to)
      links.push_back({stir(0, uint64_t{arc.from} << 32 | arc.to), arc.from, arc.to, number});
  }
  // On a long, narrow model the simplex is slower if the arcs come in their own order.
  std::ranges::stable_sort(links, {}, &FlowLink::order);
  links.erase(std::unique(links.begin(), links.end()), links.end());
  for (const FlowLink& link : links) graph.addArc(node(link.from), node(link.to));
  Graph::ArcMap<int64_t> costs(graph, static_cast<int64_t>(Size{0, 1}.cost_in(model)));
  const Graph::Node end = node(model.states.size());
  std::vector<std::pair<size_t, Graph::Arc>> endings;
  for (size_t state = 0; state < model.states.size(); ++state) {
    if (model.may_end_anywhere || model.states[state].is_end)
      costs[endings.emplace_back(state, graph.addArc(node(state), end)).second] = 0;
  }
  const Graph::Arc restart = graph.addArc(end, node(0));
  costs[restart] = static_cast<int64_t>(Size{1, 0}.cost_in(model));
  ++surplus[node(0)];
  --surplus[end];

  lemon::NetworkSimplex<Graph, int, int64_t> simplex(graph, false);
  do_long_work("seeking the shortest cover", [&] {
    if (simplex.supplyMap(surplus).costMap(costs).run() == simplex.OPTIMAL) return;
    throw InputError({model.states[0].place.file}, "no case that takes these arcs was found to end",
                     "with --length, a case may end anywhere");
  });
  flow.size.cases = static_cast<size_t>(simplex.flow(restart)) + 1;
  for (int id = 0; const FlowLink& link : links) {
    const auto times = static_cast<Index>(simplex.flow(Graph::arcFromId(id++)));
    flow.times[link.arc] += times;
    flow.size.steps += times;
  }
  for (const auto& [state, ending] : endings) flow.ends[state] = static_cast<Index>(simplex.flow(ending));
  check_step_count(flow.size.steps, "choose fewer arcs with --arc");
  return flow;
}

Flow joined(const Model& model, std::vector<Need> needs, Flow flow) {
  for (int round = 1; want_ways_to_loops(model, flow, needs); ++round) {
    // A new flow may drop an arc that a way started from. The last round keeps them all.
    for (size_t arc = 0; round >= max_joining_rounds && arc < needs.size(); ++arc) {
      if (flow.times[arc] != 0) needs[arc] = Need::wanted;
    }
    flow = least_flow(model, needs);
  }
  return flow;
}

std::vector<Case> cases_of(const Model& model, const Flow& flow, std::mt19937_64* random) {
  struct Exit {
    Index arc = the_end;  // the end of a case leads to the start
    Index to = 0;
  };
  std::vector<std::vector<Exit>> unused(model.states.size());
  for (size_t state = 0; state < unused.size(); ++state) unused[state].resize(flow.ends[state]);
  for (auto arc = static_cast<Index>(flow.times.size()); arc-- > 0;) {
    std::vector<Exit>& exits = unused[model.arcs[arc].from];
    exits.insert(exits.end(), flow.times[arc], {arc, model.arcs[arc].to});
  }
  // Hierholzer's way.
  std::vector<Index> circuit;
  for (std::vector<Exit> trail(1); !trail.empty();) {
    std::vector<Exit>& exits = unused[trail.back().to];
    if (random != nullptr && !exits.empty()) std::swap(exits.back(), exits[(*random)() % exits.size()]);
    std::vector<Exit>& giver = exits.empty() ? trail : exits;
    exits.empty() ? circuit.push_back(trail.back().arc) : trail.push_back(exits.back());
    giver.pop_back();
  }
  circuit.pop_back();
  std::ranges::reverse(circuit);
  std::rotate(circuit.begin(), std::find(circuit.rbegin(), circuit.rend(), the_end).base(), circuit.end());
  std::vector<Case> cases(1);
  for (const Index arc : circuit) arc == the_end ? void(cases.emplace_back()) : cases.back().push_back(arc);
  cases.pop_back();
  return cases;
}

}  // namespace manx::model
