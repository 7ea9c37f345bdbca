#include "tools/model/spec/enumeration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "support/text.hpp"

namespace manx::model {
namespace {

class Enumerator {
 public:
  explicit Enumerator(const Specification& spec) : spec_(spec) {}

  Enumeration run() {
    for (const auto& [line, text] : spec_.unknown_names) report(line, text);
    for (const Row& row : spec_.rows) add_row(row);
    add_state({}, spec_.stimuli[0].line);
    for (size_t state = 0; state < made_.states.size(); ++state) extend(state);
    for (Canonical& state : made_.states) {
      for (const Row* row : state.rows) state.next.push_back(row == nullptr ? the_end : state_after(*row));
    }
    for (const auto& [sequence, row] : rows_) {
      const Sequence before(sequence.begin(), sequence.end() - 1);
      if (!states_.contains(before))
        report(row->line, fmt::format("the row '{}' extends {}", name(sequence), not_canonical(before)));
    }
    for (const auto& [line, sequence] : spec_.ends) {
      const auto row = rows_.find(sequence);
      if (row == rows_.end() || row->second->is_illegal)
        report(line, fmt::format("a use cannot end with '{}', which is no legal row", name(sequence)));
    }
    attach_values();
    for (const Deletion& deletion : spec_.deletions) attach(deletion);
    return std::move(made_);
  }

 private:
  void report(int line, std::string text, bool is_work_left = false) {
    made_.findings.push_back({line, std::move(text), is_work_left});
  }

  [[nodiscard]] std::string name(const Sequence& sequence) const { return spec_.spell(sequence); }

  void add_row(const Row& row) {
    const auto [entry, is_new] = rows_.try_emplace(row.sequence, &row);
    if (is_new) return;
    const Row& first = *entry->second;
    const bool agrees = std::tie(row.is_illegal, row.responses, row.equivalent) ==
                        std::tie(first.is_illegal, first.responses, first.equivalent);
    report(row.line, fmt::format("the row '{}' {} the one on line {}", name(row.sequence),
                                 agrees ? "repeats" : "conflicts with", first.line));
  }

  void add_state(const Sequence& sequence, int line) {
    check_row_count((made_.states.size() + 1) * (spec_.stimuli.size() + spec_.deletions.size()),
                    {spec_.file, line});
    states_.emplace(sequence, made_.states.size());
    made_.states.push_back({sequence, line});
  }

  void extend(size_t state) {
    Sequence sequence = made_.states[state].sequence;
    for (sequence.push_back(0); sequence.back() < spec_.stimuli.size(); ++sequence.back()) {
      const auto found = rows_.find(sequence);
      const Row* row = made_.states[state].rows.emplace_back(found == rows_.end() ? nullptr : found->second);
      if (row == nullptr) {
        report(made_.states[state].line, fmt::format("the row '{}' is missing", name(sequence)), true);
      } else if (!row->is_decided) {
        report(row->line, fmt::format("the row '{}' is not decided", name(sequence)), true);
      } else if (!row->is_illegal && !row->equivalent) {
        add_state(sequence, row->line);
      }
    }
  }

  // "'a b', which is illegal"
  [[nodiscard]] std::string not_canonical(const Sequence& sequence) const {
    const auto found = rows_.find(sequence);
    const Row* row = found == rows_.end() ? nullptr : found->second;
    return fmt::format("'{}', which {}", name(sequence),
                       row == nullptr     ? "has no row"
                       : row->is_illegal  ? "is illegal"
                       : !row->is_decided ? "is not decided"
                       : row->equivalent ? fmt::format("is itself equivalent to '{}'", name(*row->equivalent))
                                         : "follows no canonical sequence");
  }

  Index state_after(const Row& row) {
    if (row.is_illegal && row.equivalent)
      report(row.line,
             fmt::format("the row '{}' is illegal, so it is equivalent to nothing", name(row.sequence)));
    if (row.is_illegal || !row.is_decided) return the_end;
    const Sequence& sequence = row.equivalent ? *row.equivalent : row.sequence;
    const auto state = states_.find(sequence);
    if (state == states_.end()) {
      report(row.line,
             fmt::format("the row '{}' is equivalent to {}", name(row.sequence), not_canonical(sequence)));
      return the_end;
    }
    if (sequence.size() > row.sequence.size()) {
      report(row.line,
             fmt::format("the row '{}' is equivalent to '{}', which is longer: reduce that one to this",
                         name(row.sequence), name(sequence)));
    }
    return state->second;
  }

  void attach_values() {
    for (const StateValues& values : spec_.states) {
      const auto state = states_.find(values.sequence);
      if (state == states_.end()) {
        report(values.line, "state variables are given for " + not_canonical(values.sequence));
      } else if (const StateValues* earlier = std::exchange(made_.states[state->second].values, &values)) {
        report(values.line,
               fmt::format("the state '{}' is already on line {}", name(values.sequence), earlier->line));
      }
    }
  }

  void attach(const Deletion& deletion) {
    for (const auto& [line, sequence] : deletion.places) {
      if (const auto state = states_.find(sequence); state == states_.end()) {
        report(line, fmt::format("{} is possible after {}", deletion.name, not_canonical(sequence)));
      } else if (std::ranges::all_of(made_.states[state->second].rows,
                                     [](const Row* row) { return row != nullptr && row->is_illegal; })) {
        report(line, fmt::format("{} cannot follow '{}', where a use ends", deletion.name, name(sequence)));
      } else if (auto& own = made_.states[state->second].deletions; own.empty() || own.back() != &deletion) {
        own.push_back(&deletion);
      }
    }
    if (!deletion.places.empty()) return;
    for (Canonical& state : made_.states) {
      if (std::ranges::any_of(state.next, [](Index next) { return next != the_end; }))
        state.deletions.push_back(&deletion);
    }
  }

  const Specification& spec_;
  Enumeration made_;
  std::map<Sequence, const Row*> rows_;
  std::map<Sequence, Index> states_;
};

}  // namespace

Enumeration enumerate(const Specification& spec) {
  Enumeration enumeration = Enumerator(spec).run();
  check_traces(spec, enumeration);
  check_state_variables(spec, enumeration);
  std::ranges::stable_sort(enumeration.findings, {}, &Finding::line);
  // The rows of a line with * would all repeat its mistake.
  std::set<int> starred;
  for (const auto& remainder : spec.remainders) starred.insert(remainder.second.line);
  const auto repeats = std::ranges::unique(enumeration.findings, [&](const Finding& a, const Finding& b) {
    return a.line == b.line && starred.contains(a.line);
  });
  enumeration.findings.erase(repeats.begin(), repeats.end());
  return enumeration;
}

Enumeration finished_enumeration(const Specification& spec) {
  Enumeration enumeration = enumerate(spec);
  if (enumeration.findings.empty()) return enumeration;
  throw InputError({spec.file, enumeration.findings[0].line}, enumeration.findings[0].text,
                   fmt::format("finish the specification: 'manx model check' shows its {}",
                               count_of(enumeration.findings.size(), "problem")));
}

std::string spell_values(const Specification& spec, const Canonical& state) {
  if (state.values == nullptr) return "";
  std::string text;
  for (const auto& [variable, value] : state.values->values) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", spec.variables[variable].name,
                        spec.variables[variable].values[value]);
  }
  return text;
}

}  // namespace manx::model
