// route.hpp: puts the branch counts of one call into an order in which it could have taken them.
#pragma once
#include <optional>

#include "tools/paths/graph/flow_graph.hpp"

namespace manx::paths {

// One step, or all the further laps of a loop. So a route's size does not grow with the number of laps.
using Leg = std::vector<Step>;
using Route = std::vector<Leg>;

// Empty unless the counts are those of one whole call.
std::optional<Route> route_of(const FlowGraph& graph, Flow flow);

// Has each branch once, where it is first taken.
Path path_of(const Route& route);

}  // namespace manx::paths
