#include "tools/model/usage/model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plan/arguments.hpp"
#include "support/text.hpp"

namespace manx::model {
namespace {

std::string step_for(std::string_view text) {
  const size_t open = text.find('(');
  if (open == 0 || open == std::string_view::npos || !text.ends_with(')') ||
      as_identifier(text.substr(0, open)) != text.substr(0, open)) {
    return as_identifier(text);
  }
  std::string step(text.substr(0, open));
  for (const std::string_view value : split_arguments(text.substr(open + 1, text.size() - open - 2))) {
    const bool is_plain = !value.empty() && std::ranges::all_of(value, [](char c) {
      return is_word_byte(c) || c == '-' || c == '.';
    });
    step += ' ' + (is_plain ? std::string(value) : quote(unquote(value).value_or(std::string(value))));
  }
  return step;
}

std::vector<bool> reachable_states(const Model& model) {
  std::vector<std::vector<Index>> targets(model.states.size());
  for (const Arc& arc : model.arcs) targets[arc.from].push_back(arc.to);
  std::vector<bool> is_reached(targets.size());
  for (std::vector<Index> open{0}; !open.empty();) {
    const Index state = open.back();
    open.pop_back();
    if (!is_reached[state]) open.insert(open.end(), targets[state].begin(), targets[state].end());
    is_reached[state] = true;
  }
  return is_reached;
}

}  // namespace

std::string as_identifier(std::string_view text) {
  std::string name = printable(trim(text));
  std::ranges::replace_if(name, [](char c) { return !is_word_byte(c) && (c & 0x80) == 0; }, '_');
  return name;
}

void check_arc_count(size_t arcs, Place place) {
  if (arcs > max_arcs)
    throw InputError(place, fmt::format("the model is over the limit of {} arcs", max_arcs), "split it");
}

void check_step_count(size_t steps, std::string_view next) {
  if (steps > max_steps)
    throw InputError({}, fmt::format("the cases are over the limit of {} steps", max_steps), next);
}

InputError unreachable_error(const State& state) {
  return {state.place, fmt::format("the state [{}] is unreachable from the start", abridge(state.name)),
          "add an arc that leads to it, or remove it"};
}

InputError trap_error(const State& state) {
  return {state.place, fmt::format("the state [{}] has no way to the end", abridge(state.name)),
          "add an arc that leads on, with a probability above 0"};
}

Index Model::stimulus_named(const std::string& text) {
  const auto [entry, is_new] = stimulus_indexes_.try_emplace(text, static_cast<Index>(stimuli.size()));
  if (is_new) stimuli.push_back({text});
  if (is_new && !trim(text).empty()) stimuli.back().instances = {{step_for(trim(text))}};
  return entry->second;
}

void Model::make_chain(std::span<const double> probabilities, unsigned length) {
  const std::vector<bool> is_reached = reachable_states(*this);
  std::vector<Index> nodes;
  std::vector<const State*> states_of_nodes;
  for (const State& state : states) {
    if (!state.is_end && !is_reached[nodes.size()]) throw unreachable_error(state);
    nodes.push_back(state.is_end ? the_end : static_cast<Index>(states_of_nodes.size()));
    if (!state.is_end) states_of_nodes.push_back(&state);
  }
  std::vector<Move> moves;
  for (Index arc = 0; arc < arcs.size(); ++arc)
    moves.push_back({nodes[arcs[arc].from], nodes[arcs[arc].to], arc, Move::Kind::plain, probabilities[arc]});
  if (moves.empty()) throw InputError(states[0].place, "the model has no arcs", "give its start one");
  chain = Chain(states_of_nodes.size(), moves);
  mean_length = length;
  may_end_anywhere = length != 0;
  if (may_end_anywhere) chain = chain.with_mean_length(length);
  if (const std::optional<Index> trap = chain.find_trap()) throw trap_error(*states_of_nodes[*trap]);
}

std::string Model::describe(const Arc& arc) const {
  return printable(fmt::format("[{}] {} [{}]", abridge(states[arc.from].name),
                               quote(abridge(stimuli[arc.stimulus].name)), abridge(states[arc.to].name)));
}

}  // namespace manx::model
