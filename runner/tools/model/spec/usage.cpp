#include "tools/model/spec/usage.hpp"

#include <algorithm>
#include <set>

namespace manx::model {
namespace {

bool is_dead_end(const Canonical& state) { return std::ranges::all_of(state.rows, &Row::is_illegal); }

// Whether every state has a way back to the empty sequence, or to a state where nothing is legal.
bool comes_to_rest(const Enumeration& enumeration) {
  std::vector<Move> moves;
  for (Index state = 0; state < enumeration.states.size(); ++state) {
    if (is_dead_end(enumeration.states[state]))
      moves.push_back({.from = state, .to = the_end, .probability = 1});
    for (const Index next : enumeration.states[state].next) {
      if (next != the_end && next != state)
        moves.push_back({.from = state, .to = next == 0 ? the_end : next, .probability = 1});
    }
  }
  return !Chain(enumeration.states.size(), moves).find_trap();
}

std::vector<std::string> names_of(const Specification& spec, const std::set<Index>& requirements) {
  std::vector<std::string> names;
  for (const Index requirement : requirements) names.push_back(spec.requirements[requirement].name);
  return names;
}

void add_stimuli(const Specification& spec, Model& model) {
  for (const SpecStimulus& stimulus : spec.stimuli) {
    const Index number = model.stimulus_named(stimulus.name);
    if (!stimulus.instances.empty()) model.stimuli[number].instances = stimulus.instances;
  }
  for (const Deletion& deletion : spec.deletions) {
    Stimulus& stimulus = model.stimuli[model.stimulus_named(deletion.name)];
    stimulus.instances = {deletion.steps};
    for (size_t step = 0; step + 1 < deletion.steps.size(); ++step)
      stimulus.early_responses.push_back(spec.reported_response(deletion.responses[step]));
  }
}

// Each arc's share of the weights of its state. `row_of` gives null for a deleted sequence.
template <class RowOf>
std::vector<double> probabilities_of(const Specification& spec, const Model& model, const RowOf& row_of) {
  std::vector<double> weights;
  std::vector<double> totals(model.states.size());
  for (const Arc& arc : model.arcs) {
    const Row* row = row_of(arc);
    weights.push_back(row != nullptr ? row->weight.value_or(spec.stimuli[arc.stimulus].weight)
                                     : spec.deletions[arc.stimulus - spec.stimuli.size()].weight);
    totals[arc.from] += weights.back();
  }
  for (size_t arc = 0; arc < weights.size(); ++arc) {
    if (const double total = totals[model.arcs[arc].from]; total != 0) weights[arc] /= total;
  }
  return weights;
}

}  // namespace

Model machine_of(const Specification& spec, const Enumeration& enumeration) {
  Model model;
  const std::string_view file = model.keep(spec.file);
  model.name = spec.name;
  add_stimuli(spec, model);
  for (const Canonical& state : enumeration.states)
    model.states.push_back({spec.spell(state.sequence), {file, state.line}, is_dead_end(state)});
  for (Index from = 0; from < enumeration.states.size(); ++from) {
    const Canonical& state = enumeration.states[from];
    const auto add_arc = [&](Index to, Index stimulus, const auto& source,
                             const std::vector<Index>& responses) {
      model.arcs.push_back({from,
                            to,
                            stimulus,
                            {file, source.line},
                            spec.reported_response(responses),
                            model.states[to].name,
                            names_of(spec, spec.requirements_of(source))});
    };
    for (const Row* row : state.rows) {
      if (!row->is_illegal)
        add_arc(state.next[row->sequence.back()], row->sequence.back(), *row, row->responses);
    }
    for (const Deletion* deletion : state.deletions)
      add_arc(from, model.stimulus_named(deletion->name), *deletion, deletion->responses.back());
  }
  return model;
}

Model derive_model(std::string_view text, const std::string& path, const ModelOptions& options) {
  const Specification spec = parse_specification(text, path);
  const Enumeration enumeration = finished_enumeration(spec);
  Model model = machine_of(spec, enumeration);
  const auto row_of = [&](const Arc& arc) {
    return arc.stimulus < spec.stimuli.size() ? enumeration.states[arc.from].rows[arc.stimulus] : nullptr;
  };
  std::set<Sequence> last_rows;
  for (const auto& end : spec.ends) last_rows.insert(end.second);
  unsigned length = options.length != 0 ? options.length : spec.length;
  if (length == 0 && last_rows.empty() && !comes_to_rest(enumeration)) length = usual_mean_length;
  for (Arc& arc : model.arcs) {
    const Row* row = row_of(arc);
    if (row == nullptr) continue;
    if (last_rows.empty() ? length == 0 && arc.to == 0 && arc.from != 0 : last_rows.contains(row->sequence)) {
      arc.to = static_cast<Index>(enumeration.states.size());
      if (arc.to == model.states.size()) model.states.push_back({"end of use", arc.place, true});
    }
  }
  model.make_chain(probabilities_of(spec, model, row_of), length);
  return model;
}

}  // namespace manx::model
