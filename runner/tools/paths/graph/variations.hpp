// variations.hpp: makes new paths by changing one decision of a known path.
//
// Up to that decision the new path is one that a test really took. After it, it returns to the known path as
// soon as it can, and until then follows other tests. So it is far likelier to be feasible than a shortest
// way.
#pragma once
#include "tools/paths/graph/basis.hpp"
#include "tools/paths/graph/feasibility.hpp"
#include "tools/paths/graph/route.hpp"

namespace manx::paths {

struct Variation {
  Path path;
  size_t changed_to = 0;  // the branch that it takes in place of the known path's
};

class Variations {
 public:
  // `guides` are the paths that tests took.
  Variations(const FlowGraph& graph, const Feasibility& feasibility, std::span<const Path> guides);

  // One for each other way out of each decision, where the path first comes to it. The last decision first.
  [[nodiscard]] std::vector<Variation> of(const Path& path) const;

  // For a function of which no path is known.
  [[nodiscard]] Path first_path() const;

 private:
  [[nodiscard]] size_t node_of(const Leg& leg) const { return graph_.branches[leg.front().branch].from; }
  [[nodiscard]] Route route_along(const Path& path) const;
  [[nodiscard]] Path finish(Route route, std::span<const Leg> rest_of_known) const;

  const FlowGraph& graph_;
  const Feasibility& feasibility_;
  Ways ways_;
  EdgeLists leaving_;
  std::vector<Route> guides_;
};

}  // namespace manx::paths
