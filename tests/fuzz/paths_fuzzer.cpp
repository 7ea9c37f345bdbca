// Any bytes must be a log of probes or be refused, and any text a mark or an InputError. A compiler's list of
// macros may be any text too.
#include <array>

#include "tools/paths/design/path_plan.hpp"
#include "tools/paths/graph/sketch.hpp"
#include "tools/paths/probes/probe_log.hpp"
#include "tools/paths/source/macro_definitions.hpp"

using namespace manx::paths;

namespace {

// while (a) { if (b) break; }
Function loop_with_break() {
  Sketch sketch;
  const std::array points{sketch.new_point(), sketch.new_point(), sketch.new_point()};
  for (size_t index = 0; index < 2; ++index) {
    sketch.enter(points[index]);
    const Sketch::Point decision = sketch.decide({1, index == 0 ? "a" : "b"});
    sketch.add_outcome(decision, "true", points[index + 1]);
    sketch.add_outcome(decision, "false", points[index == 0 ? 2 : 0]);
  }
  sketch.enter(points[2]);
  return {.graph = sketch.finish(), .predicates = {{.conditions = {{}}}}};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const MacroDefinitions macros = read_definitions({data, size});
  if (!differing_macros(macros, macros).empty() || differing_macros(macros, {}).size() != macros.size())
    __builtin_trap();
  Function function = loop_with_break();
  try {
    function.marks.push_back(read_mark("// manx: infeasible " + std::string(data, size), function.graph, {}));
  } catch (const manx::InputError&) {
  }
  const std::vector<Layout> layouts = lay_out(std::array<const Function*, 1>{&function});
  ProbeLog log(layouts);
  log.read({data, size}, 0, [](int32_t /*distance*/) { return "name"; });
  if (plan_paths(function, log.evidence.front()).paths.size() != function.graph.complexity())
    __builtin_trap();
  return 0;
}
