#include "tools/model/graphwalker/explorer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"
#include "system/notices.hpp"
#include "tools/model/graphwalker/scripts.hpp"
#include "tools/model/markov/solver.hpp"

namespace manx::model {
namespace {

constexpr double negligible_chance = 1e-10;

class Explorer {
 public:
  Explorer(const WalkerGraph& graph, const Drawing& drawing, Model& model)
      : graph_(graph),
        drawing_(drawing),
        model_(model),
        scripts_(graph.model_names.size() + 1),
        has_guards_(
            std::ranges::any_of(graph.edges, [](const Edge& edge) { return edge.guard.has_value(); })),
        is_taken_(model.arcs.size()) {
    const Index variables = scripts_.after(graph.actions, 0);
    if (graph.start_edge) {
      nodes_.push_back({the_end, variables});
      add_move(graph.edges[*graph.start_edge], 0, variables, 1);
      ++explored_;
    } else {
      node_at(graph.start_vertex, variables);
    }
  }

  void run(unsigned length) {
    const bool has_end = std::ranges::any_of(model_.states, &State::is_end);
    model_.may_end_anywhere = !has_end || length != 0;
    for (size_t extra = max_variable_nodes / 64;; extra *= 4) {
      while (explored_ < std::min(nodes_.size(), graph_.vertices.size() + extra) && !is_full()) expand();
      make_chain(length);
      if (explored_ == nodes_.size()) break;
      model_.cut_chance = find_cut_chance();
      const bool has_all_arcs = std::find(is_taken_.begin(), is_taken_.end(), false) == is_taken_.end();
      if (extra >= max_variable_nodes || is_full()) return;
      if (model_.cut_chance < negligible_chance && has_all_arcs) return;
    }
    model_.cut_chance = 0;
    refuse_states_behind_guards();
  }

 private:
  struct Node {
    Index vertex;
    Index variables;
    bool is_stuck = false;
  };

  [[nodiscard]] bool is_full() const { return scripts_.is_full() || moves_.size() > 2 * max_arcs; }

  Index node_at(Index vertex, Index variables) {
    variables = scripts_.after(graph_.vertices[vertex].actions, variables);
    if (model_.states[drawing_.states[vertex]].is_end) return the_end;
    // Variables that no guard reads cannot change a walk.
    const uint64_t key = uint64_t{vertex} << 32 | (has_guards_ ? variables : 0);
    const auto [entry, is_new] = numbers_.try_emplace(key, static_cast<Index>(nodes_.size()));
    if (is_new) nodes_.push_back({vertex, variables});
    return entry->second;
  }

  void add_move(const Edge& edge, Index arc, Index variables, double probability) {
    const Index to = node_at(edge.target, scripts_.after(edge.actions, variables));
    moves_.push_back({explored_, to, arc, Move::Kind::plain, probability});
    is_taken_[arc] = true;
  }

  // Returns whether any edge is open.
  bool add_moves_of(Index vertex, Index variables) {
    std::vector<Index> open;
    double given = 0;
    double unweighted = 0;
    for (const Index number : drawing_.edges[vertex]) {
      const Edge& edge = graph_.edges[number];
      if (edge.guard && !scripts_.holds(*edge.guard, variables)) continue;
      open.push_back(number);
      edge.weight == 0 ? ++unweighted : given += edge.weight;
    }
    if (open.empty()) return false;
    const Vertex& own = graph_.vertices[vertex];
    const bool is_whole = open.size() == drawing_.edges[vertex].size() && !own.has_blocked_edge;
    if (given > 1 + probability_slack || (is_whole && unweighted == 0 && given < 1 - probability_slack)) {
      throw InputError(own.place,
                       fmt::format("the weights of the edges from [{}] add up to {:.6g}, not 1",
                                   abridge(model_.states[drawing_.states[vertex]].name), given),
                       "weights are probabilities: correct them, or leave one out, so that it gets the rest");
    }
    const double share = given < 1 - 1e-12 ? (1 - given) / std::max(unweighted, 1.0) : 0;
    for (const Index number : open) {
      const Edge& edge = graph_.edges[number];
      add_move(edge, drawing_.arcs[number], variables,
               (edge.weight == 0 ? share : edge.weight) / (given + share * unweighted));
    }
    return true;
  }

  // At a shared state, each of its vertices that has an open edge is as likely as another.
  void expand() {
    progress_.show(explored_, "vertices explored");
    const Node node = nodes_[explored_];
    const size_t first = moves_.size();
    double choices = 0;
    for (const Index twin : drawing_.twins[drawing_.states[node.vertex]]) {
      const Index variables = twin == node.vertex
                                  ? node.variables
                                  : scripts_.after(graph_.vertices[twin].actions, node.variables);
      if (add_moves_of(twin, variables)) ++choices;
    }
    for (Move& move : std::span(moves_).subspan(first)) move.probability /= choices;
    if (choices == 0 && (explored_ == 0 || !model_.may_end_anywhere)) throw trap_at(node);
    nodes_[explored_++].is_stuck = choices == 0;
  }

  [[nodiscard]] InputError trap_at(const Node& node) const {
    const std::string variables = has_guards_ ? scripts_.describe(node.variables) : "";
    const State& state = model_.states[node.vertex == the_end ? 0 : drawing_.states[node.vertex]];
    if (variables.empty()) return trap_error(state);
    return {
        state.place,
        fmt::format("the state [{}] has no way to the end when the variables are {}", abridge(state.name),
                    variables),
        "add an action that opens a guard: cases are made before they run, so steps cannot set variables"};
  }

  // A walk also ends where every guard is false.
  void make_chain(unsigned length) {
    std::vector<Index> numbers(nodes_.size(), the_end);
    std::vector<const Node*> kept;
    for (Index node = 0; node < explored_; ++node) {
      if (nodes_[node].is_stuck) continue;
      numbers[node] = static_cast<Index>(kept.size());
      kept.push_back(&nodes_[node]);
    }
    std::vector<Move> moves = moves_;
    for (Move& move : moves) {
      move.from = numbers[move.from];
      if (move.to == the_end) continue;
      if (move.to >= explored_) move.kind = Move::Kind::cut;
      move.to = numbers[move.to];
    }
    model_.chain = Chain(kept.size(), moves);
    const std::optional<Index> trap = model_.chain.find_trap();
    if (trap && !model_.may_end_anywhere) throw trap_at(*kept[*trap]);
    const bool goes_on = trap || (model_.may_end_anywhere && explored_ != nodes_.size());
    model_.mean_length = length == 0 && goes_on ? usual_mean_length : length;
    if (model_.mean_length != 0) model_.chain = model_.chain.with_mean_length(model_.mean_length);
  }

  [[nodiscard]] double find_cut_chance() const {
    const std::vector<double> visits = Solver(model_).visits_from(0);
    double chance = 0;
    for (const Move& move : model_.chain.moves()) {
      if (move.kind == Move::Kind::cut) chance += visits[move.from] * move.probability;
    }
    return chance;
  }

  void refuse_states_behind_guards() const {
    std::vector<bool> is_reached(model_.states.size());
    for (const Move& move : moves_) is_reached[model_.arcs[move.arc].to] = true;
    for (size_t state = 1; state < is_reached.size(); ++state) {
      if (is_reached[state]) continue;
      throw InputError(
          model_.states[state].place,
          fmt::format("the state [{}] is unreachable: the guards on the way to it are never true",
                      abridge(model_.states[state].name)),
          "correct the guards, or give the vertex the property \"blocked\": true");
    }
  }

  const WalkerGraph& graph_;
  const Drawing& drawing_;
  Model& model_;
  Scripts scripts_;
  bool has_guards_;
  std::vector<bool> is_taken_;  // by arc
  std::vector<Node> nodes_;
  std::unordered_map<uint64_t, Index> numbers_;
  Index explored_ = 0;
  std::vector<Move> moves_;
  Progress progress_;
};

}  // namespace

void explore(const WalkerGraph& graph, const Drawing& drawing, unsigned length, Model& model) {
  Explorer(graph, drawing, model).run(length);
}

}  // namespace manx::model
