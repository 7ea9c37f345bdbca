// feasibility.hpp: finds paths whose decisions contradict each other, as `c < 10` and `c > 30` do.
//
// It knows only comparisons with constants, so a path in which it finds nothing may still be infeasible.
#pragma once
#include <map>

#include "tools/paths/graph/flow_graph.hpp"

namespace manx::paths {

class Feasibility {
 public:
  enum class Outlook : uint8_t {
    open,
    doubtful,   // unless something changes the subject on the way
    impossible  // nothing can
  };

  // What the branches so far say of each subject.
  using Knowledge = std::map<Subject, ValueSet>;

  explicit Feasibility(const FlowGraph& graph);

  // A subject that contradicts itself on a path that was really taken is not looked at again.
  void learn_from(const Path& taken);

  [[nodiscard]] bool allows(const Knowledge& known, size_t branch) const;
  void take(Knowledge& known, size_t branch) const;

  [[nodiscard]] Outlook outlook_of(const Path& path) const;

  // For the parameters that decide something on the path, values that agree with it.
  [[nodiscard]] std::map<std::string, Integer> arguments_for(const Path& path) const;

 private:
  [[nodiscard]] Knowledge knowledge_of(const Path& path) const;

  const FlowGraph& graph_;
  std::vector<bool> is_informative_;  // of each node
};

}  // namespace manx::paths
