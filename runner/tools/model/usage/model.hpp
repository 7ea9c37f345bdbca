// model.hpp: a usage model, whichever format it came from: the graph that its author drew, and its chain.
#pragma once
#include <forward_list>
#include <string>
#include <unordered_map>

#include "support/error.hpp"
#include "tools/model/usage/chain.hpp"

namespace manx::model {

constexpr size_t max_arcs = 500'000;
constexpr size_t max_steps = 10'000'000;  // in the cases of one command

// Of a case, in a model that has no end.
constexpr unsigned usual_mean_length = 50;

// Probabilities add up if they come this near to 1, so that three times 0.3333 does.
constexpr double probability_slack = 2e-4;

// If more cases than this leave the explored nodes, the user is told.
constexpr double noticeable_cut_chance = 1e-9;

// One concrete way to apply a stimulus: each line is a STEP's name, with any arguments.
using Instance = std::vector<std::string>;

struct Stimulus {
  std::string name;
  std::vector<Instance> instances;           // none if it takes no step
  std::vector<std::string> early_responses;  // to the steps before the last, unless they are all null
};

struct State {
  std::string name;
  Place place;
  bool is_end = false;
};

struct Arc {
  Index from = 0;
  Index to = 0;
  Index stimulus = 0;
  Place place;
  std::optional<std::string> response;  // as the firmware reports it
  std::optional<std::string> arrival;   // the name of where it leads, if that is not its state's
  std::vector<std::string> requirements;
  std::string id;                  // in GraphWalker
  bool is_taken_at_start = false;  // every case starts with a copy of it
};

// The arcs that it takes.
using Case = std::vector<Index>;

struct ModelOptions {
  std::string key;                // TML's choice of probabilities
  std::vector<std::string> ends;  // GraphWalker's vertices
  unsigned length = 0;
  std::string start;                // GraphWalker's vertex or edge
  std::vector<std::string> others;  // more GraphWalker files, with which it shares states
};

struct Model {
  std::string name;
  std::vector<State> states;  // the first is the start
  std::vector<Arc> arcs;
  std::vector<Stimulus> stimuli;
  Chain chain;
  bool may_end_anywhere = false;
  unsigned mean_length = 0;  // if cases stop by chance
  double cut_chance = 0;     // that a case leaves the explored nodes

  Model() = default;
  Model(Model&&) = default;
  Model& operator=(Model&&) = default;

  // The name of a file that it is read from, which then lasts for a Place.
  std::string_view keep(std::string file) { return files_.emplace_front(std::move(file)); }
  [[nodiscard]] std::vector<std::string> files() const { return {files_.begin(), files_.end()}; }

  // Its one step has the same name, with _ for what C does not allow. "dim(40)" passes an argument.
  Index stimulus_named(const std::string& text);

  // For a model without variables. Takes one probability for each arc. Throws InputError.
  void make_chain(std::span<const double> probabilities, unsigned length);

  // [A] "b" [B]
  [[nodiscard]] std::string describe(const Arc& arc) const;

 private:
  std::forward_list<std::string> files_;
  std::unordered_map<std::string, Index> stimulus_indexes_;
};

// Each throws InputError past its limit.
void check_arc_count(size_t arcs, Place place);
void check_step_count(size_t steps, std::string_view next);

InputError unreachable_error(const State& state);
InputError trap_error(const State& state);

// Letters, digits and _ only.
std::string as_identifier(std::string_view text);

}  // namespace manx::model
