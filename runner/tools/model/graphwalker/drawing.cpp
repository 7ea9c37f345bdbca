#include "tools/model/graphwalker/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "support/nearest.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"
#include "tools/model/graphwalker/explorer.hpp"

namespace manx::model {
namespace {

class Draughtsman {
 public:
  Draughtsman(const WalkerGraph& graph, const ModelOptions& options, Model& model)
      : graph_(graph), options_(options), model_(model) {}

  Drawing draw() {
    find_shared_states();
    drawing_.states.assign(graph_.vertices.size(), the_end);
    drawing_.arcs.assign(graph_.edges.size(), 0);
    drawing_.edges.resize(graph_.vertices.size());
    for (Index edge = 0; edge < graph_.edges.size(); ++edge) {
      if (const std::optional<Index> source = graph_.edges[edge].source)
        drawing_.edges[*source].push_back(edge);
    }
    if (graph_.start_edge) {
      model_.states.push_back({"Start", graph_.edges[*graph_.start_edge].place});
      drawing_.twins.emplace_back();
      add_arc(0, graph_.edges[*graph_.start_edge]);
    } else {
      state_of(graph_.start_vertex);
    }
    for (Index state = 0; state < model_.states.size(); ++state) add_arcs_from(state);
    if (model_.arcs.empty()) {
      throw InputError(model_.states[0].place, "a case would end at its start",
                       "give the start an edge, and end elsewhere");
    }
    refuse_unknown_ends();
    refuse_unreachable_vertices();
    return std::move(drawing_);
  }

 private:
  // A walk jumps only to another model.
  void find_shared_states() {
    for (Index vertex = 0; vertex < graph_.vertices.size(); ++vertex) {
      if (const std::string& name = graph_.vertices[vertex].shared_state; !name.empty())
        shared_[name].push_back(vertex);
    }
    std::erase_if(shared_, [&](const auto& entry) {
      return graph_.vertices[entry.second.front()].model == graph_.vertices[entry.second.back()].model;
    });
  }

  static bool is_called(const Vertex& vertex, const std::string& name) {
    return vertex.name == name || vertex.id == name || vertex.shared_state == name;
  }

  Index state_of(Index vertex) {
    if (drawing_.states[vertex] != the_end) return drawing_.states[vertex];
    const auto state = static_cast<Index>(model_.states.size());
    const Vertex& own = graph_.vertices[vertex];
    const auto group = shared_.find(own.shared_state);
    bool has_edges = false;
    bool is_chosen = false;
    for (const Index twin :
         drawing_.twins.emplace_back(group == shared_.end() ? std::vector{vertex} : group->second)) {
      drawing_.states[twin] = state;
      has_edges |= !drawing_.edges[twin].empty();
      for (const std::string& end : options_.ends) is_chosen |= is_called(graph_.vertices[twin], end);
    }
    model_.states.push_back({own.name.empty() ? own.id : own.name, own.place, is_chosen || !has_edges});
    return state;
  }

  void add_arc(Index from, const Edge& edge) {
    const Vertex& target = graph_.vertices[edge.target];
    Arc arc{from, state_of(edge.target), model_.stimulus_named(edge.name), edge.place};
    arc.arrival = target.name;
    arc.requirements = edge.requirements;
    arc.requirements.insert(arc.requirements.end(), target.requirements.begin(), target.requirements.end());
    arc.id = edge.id;
    model_.arcs.push_back(std::move(arc));
    check_arc_count(model_.arcs.size(), edge.place);
  }

  void add_arcs_from(Index state) {
    if (model_.states[state].is_end) return;
    for (const Index twin : std::vector(drawing_.twins[state])) {
      for (const Index edge : drawing_.edges[twin]) {
        drawing_.arcs[edge] = static_cast<Index>(model_.arcs.size());
        add_arc(state, graph_.edges[edge]);
        model_.arcs.back().is_taken_at_start = edge == graph_.start_edge;
      }
    }
  }

  void refuse_unknown_ends() const {
    for (const std::string& end : options_.ends) {
      if (std::ranges::any_of(graph_.vertices, [&](const Vertex& vertex) { return is_called(vertex, end); }))
        continue;
      Nearest nearest(end);
      for (const Vertex& vertex : graph_.vertices) nearest.consider(vertex.name);
      throw InputError({model_.states[0].place.file},
                       fmt::format("--end names '{}', which is no vertex", abridge(end)),
                       nearest.advice("give a vertex's name or id"));
    }
  }

  // What lies past a blocked element or a chosen end was left out on purpose.
  void refuse_unreachable_vertices() const {
    if (graph_.has_blocked_elements || !options_.ends.empty()) return;
    const Index before_start =
        graph_.start_edge ? graph_.edges[*graph_.start_edge].source.value_or(the_end) : the_end;
    for (Index number = 0; number < graph_.vertices.size(); ++number) {
      const Vertex& vertex = graph_.vertices[number];
      const bool is_mere_start =
          (number == before_start || vertex.is_other_start) && drawing_.edges[number].size() == 1;
      if (drawing_.states[number] != the_end || is_mere_start) continue;
      refuse_lone_shared_state(vertex.model);
      throw unreachable_error({vertex.name.empty() ? vertex.id : vertex.name, vertex.place});
    }
  }

  // A misspelt name, or a missing file, cuts a model off.
  void refuse_lone_shared_state(Index model) const {
    for (Index number = 0; number < graph_.vertices.size(); ++number) {
      const Vertex& vertex = graph_.vertices[number];
      if (vertex.model != model || drawing_.states[number] != the_end || vertex.shared_state.empty() ||
          shared_.contains(vertex.shared_state))
        continue;
      Nearest nearest(vertex.shared_state);
      for (const Vertex& other : graph_.vertices) {
        if (other.model != model && !other.shared_state.empty()) nearest.consider(other.shared_state);
      }
      const std::string_view add_file = "add the file that shares it with --with";
      throw InputError(vertex.place,
                       fmt::format("the shared state '{}' is unreachable, since no other model has it",
                                   abridge(vertex.shared_state)),
                       nearest.is_close() ? nearest.advice(add_file) : std::string(add_file));
    }
  }

  const WalkerGraph& graph_;
  const ModelOptions& options_;
  Model& model_;
  Drawing drawing_;
  std::unordered_map<std::string, std::vector<Index>> shared_;
};

}  // namespace

Model read_graphwalker(std::string_view text, const std::string& path, const ModelOptions& options) {
  Model model;
  std::vector<WalkerFile> files{{model.keep(path), std::string(text)}};
  for (const std::string& other : options.others) files.push_back({model.keep(other), read_text_file(other)});
  const WalkerGraph graph = parse_graphwalker(files, options.start);
  const bool has_name = graph.model_names.size() == 1 && !trim(graph.model_names[0]).empty();
  model.name = has_name ? graph.model_names[0] : std::filesystem::path(path).stem().string();
  explore(graph, Draughtsman(graph, options, model).draw(), options.length, model);
  return model;
}

}  // namespace manx::model
