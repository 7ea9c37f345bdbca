// checks.cpp: what an enumeration must meet besides having the right rows.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "system/notices.hpp"
#include "tools/model/spec/enumeration.hpp"

namespace manx::model {
namespace {

using StateList = std::vector<const Canonical*>;

// Finds, for each state, an earlier one that no variable from `variable` on tells from it. A state to which a
// variable does not matter stays with each of its values.
void find_confusions(const StateList& states, Index variable, size_t variable_count,
                     std::map<const Canonical*, const Canonical*>& confusions) {
  std::map<Index, StateList> by_value;
  StateList indifferent;
  for (; variable < variable_count && by_value.size() < 2; ++variable) {
    by_value.clear();
    indifferent.clear();
    for (const Canonical* state : states) {
      const auto value = state->values->values.find(variable);
      (value == state->values->values.end() ? indifferent : by_value[value->second]).push_back(state);
    }
  }
  if (by_value.size() < 2) {
    for (size_t at = 1; at < states.size(); ++at) confusions.try_emplace(states[at], states[0]);
    return;
  }
  for (const auto& group : by_value) {
    StateList together;
    std::ranges::merge(group.second, indifferent, std::back_inserter(together));
    const auto is_known = [&](const Canonical* state) { return confusions.contains(state); };
    if (!std::all_of(together.begin() + 1, together.end(), is_known))
      find_confusions(together, variable, variable_count, confusions);
  }
}

// Moore's refinement: states stay together while their responses and their successors' groups agree. Gives
// each state the first of its group.
std::vector<Index> first_twins(const std::vector<Canonical>& states) {
  std::vector<Index> firsts(states.size());
  Progress progress;
  for (std::vector<Index> earlier; earlier != firsts;) {
    earlier = firsts;
    std::map<std::vector<Index>, Index> groups;
    for (Index state = 0; state < states.size(); ++state) {
      std::vector<Index> behaviour;
      for (const Row* row : states[state].rows) {
        const Index next = states[state].next[row->sequence.back()];
        behaviour.insert(behaviour.end(),
                         {next == the_end ? next : earlier[next], static_cast<Index>(row->responses.size())});
        behaviour.insert(behaviour.end(), row->responses.begin(), row->responses.end());
      }
      for (const Deletion* deletion : states[state].deletions)
        behaviour.push_back(static_cast<Index>(deletion->line));
      firsts[state] = groups.try_emplace(std::move(behaviour), state).first->second;
    }
    progress.show(groups.size(), "states told apart");
  }
  return firsts;
}

std::vector<const Declaration*> signals_of(const Specification& spec) {
  std::vector<const Declaration*> signals;
  for (const SpecStimulus& stimulus : spec.stimuli) signals.push_back(&stimulus);
  for (const Response& response : spec.responses) signals.push_back(&response);
  return signals;
}

// What the user wrote, but that has no effect.
void remark_on_unused(const Specification& spec, std::vector<Finding>& remarks) {
  std::vector<bool> is_given(spec.responses.size());
  std::vector<bool> is_legal(spec.stimuli.size());
  std::set<int> lines;
  for (const Row& row : spec.rows) {
    for (const Index response : row.responses) is_given[response] = true;
    if (!row.is_illegal) is_legal[row.sequence.back()] = true;
    lines.insert(row.line);
  }
  for (const Deletion& deletion : spec.deletions) {
    for (const std::vector<Index>& responses : deletion.responses) {
      for (const Index response : responses) is_given[response] = true;
    }
  }
  for (size_t at = 0; const Response& response : spec.responses) {
    if (!is_given[at++]) remarks.push_back({response.line, "no row gives the response " + response.name});
  }
  for (size_t at = 0; const SpecStimulus& stimulus : spec.stimuli) {
    if (!is_legal[at++]) remarks.push_back({stimulus.line, stimulus.name + " is illegal in every state"});
  }
  for (const auto& remainder : spec.remainders) {
    if (!lines.contains(remainder.second.line))
      remarks.push_back({remainder.second.line, "no row remains for * to stand for"});
  }
}

}  // namespace

void check_traces(const Specification& spec, Enumeration& enumeration) {
  std::vector<bool> is_traced(spec.requirements.size());
  for (const Deletion& deletion : spec.deletions) {
    for (const Index requirement : spec.requirements_of(deletion)) is_traced[requirement] = true;
    if (deletion.requirements.empty()) {
      enumeration.findings.push_back(
          {deletion.line,
           fmt::format("{0} traces to no requirement: write 'deleted {0} [TAG]: ...'", deletion.name), true});
    }
  }
  for (const Declaration* signal : signals_of(spec)) {
    for (const Index requirement : signal->requirements) is_traced[requirement] = true;
  }
  for (const Row& row : spec.rows) {
    for (const Index requirement : row.requirements) is_traced[requirement] = true;
    if (row.is_decided && row.requirements.empty()) {
      enumeration.findings.push_back(
          {row.line, fmt::format("the row '{}' traces to no requirement", spec.spell(row.sequence)), true});
    }
  }
  for (size_t at = 0; at < is_traced.size(); ++at) {
    const Requirement& requirement = spec.requirements[at];
    if (!is_traced[at])
      enumeration.findings.push_back(
          {requirement.line, "nothing traces to the requirement " + requirement.name, true});
  }
}

void check_state_variables(const Specification& spec, Enumeration& enumeration) {
  if (spec.variables.empty()) return;
  StateList described;
  for (const Canonical& state : enumeration.states) {
    if (state.values != nullptr) {
      described.push_back(&state);
      continue;
    }
    enumeration.findings.push_back(
        {state.line,
         fmt::format("'{0}' has no state variables: add a line 'state {0}: ...'", spec.spell(state.sequence)),
         true});
  }
  std::map<const Canonical*, const Canonical*> confusions;
  find_confusions(described, 0, spec.variables.size(), confusions);
  for (const auto& [state, other] : confusions) {
    enumeration.findings.push_back(
        {state->values->line,
         fmt::format("the state variables do not tell '{}' from '{}' on line {}", spec.spell(state->sequence),
                     spec.spell(other->sequence), other->values->line),
         true});
  }
}

std::vector<Finding> remarks_on(const Specification& spec, const Enumeration& enumeration) {
  std::vector<Finding> remarks;
  remark_on_unused(spec, remarks);
  const std::vector<const Declaration*> signals = signals_of(spec);
  const auto is_untraced = [](const Declaration* signal) { return signal->requirements.empty(); };
  if (!std::ranges::all_of(signals, is_untraced)) {
    for (const Declaration* signal : signals) {
      if (is_untraced(signal)) remarks.push_back({signal->line, signal->name + " traces to no requirement"});
    }
  }
  const std::vector<Canonical>& states = enumeration.states;
  for (size_t state = 0; const Index twin : first_twins(states)) {
    if (twin == state++) continue;
    remarks.push_back(
        {states[state - 1].line,
         fmt::format("no later response tells '{}' from '{}', so it could be equivalent to it",
                     spec.spell(states[state - 1].sequence), spec.spell(states[twin].sequence))});
  }
  return remarks;
}

}  // namespace manx::model
