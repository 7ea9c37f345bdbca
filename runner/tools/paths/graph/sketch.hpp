// sketch.hpp: a function's control flow while it is being read, one point for each place that can be jumped
// to.
#pragma once
#include <optional>

#include "tools/paths/graph/flow_graph.hpp"

namespace manx::paths {

class Sketch {
 public:
  using Point = size_t;

  Point new_point();

  // Control goes on at `point`, and so does what is added next.
  void enter(Point point);

  // After each of these three, what is added is out of reach until a point is entered.
  void jump(Point point);
  void end(Ending ending, std::string exception = "");
  // Returns the decision's own point, for add_outcome.
  Point decide(Decision decision);

  void add_outcome(Point decision, std::string outcome, Point target, ValueSet values = {});
  void add_statement(LineRange lines);

  [[nodiscard]] Point here() const { return here_; }
  Decision& decision_at(Point point) { return *places_[point].decision; }

  // What the decisions from that point on add to the complexity.
  [[nodiscard]] size_t paths_added_since(Point point) const;

  // Of its decision. Any other point has none.
  [[nodiscard]] const std::vector<Branch>& outcomes_at(Point point) const { return places_[point].outcomes; }

  [[nodiscard]] std::vector<bool> points_reached_from(std::vector<Point> waiting) const;

  // Leaves out what cannot be reached.
  [[nodiscard]] FlowGraph finish() const;

 private:
  struct Place {
    std::optional<Point> next;
    Branch way;  // its statements, and its ending if it has no next
    std::optional<Decision> decision;
    std::vector<Branch> outcomes;  // each leads to a point
  };

  [[nodiscard]] Branch follow(Branch branch) const;

  std::vector<Place> places_{1};
  Point here_ = 0;
};

}  // namespace manx::paths
