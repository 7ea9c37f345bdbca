#include "tools/model/learn/learner.hpp"

#include <fmt/format.h>

#include <random>
#include <utility>

#include "tools/model/learn/observations.hpp"

namespace manx::model {
namespace {

// Tests are run in batches, so that a wrong machine is found out early.
constexpr size_t tests_in_batch = 256;
constexpr size_t max_learned_states = 500;
constexpr size_t steps_of_walk = 30;

Sequence followed_by(Sequence first, std::span<const Index> second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

class Learner {
 public:
  Learner(Observations& seen, size_t stimulus_count, Learned& learned)
      : seen_(seen), stimulus_count_(static_cast<Index>(stimulus_count)), learned_(learned) {}

  void run(const Effort& effort) {
    learned_.states = enumerate_states();
    for (unsigned depth = 0; depth <= effort.depth;) {
      std::optional<Sequence> wrong = find_wrong_answer(depth);
      if (!wrong && depth == 0 && effort.walks != 0) wrong = find_wrong_walk(effort.walks);
      if (wrong) {
        learned_.depth.reset();
        probes_.push_back(probe_from(*wrong));
        learned_.states = enumerate_states();
        depth = 0;
      } else {
        learned_.depth = depth++;
      }
    }
  }

 private:
  void add_probed(const Sequence& sequence, std::vector<Sequence>& runs) const {
    for (const Sequence& probe : probes_) runs.push_back(followed_by(sequence, probe));
  }

  [[nodiscard]] std::vector<Index> answers_after(const Sequence& sequence) const {
    std::vector<Index> answers;
    for (const Sequence& probe : probes_) {
      const std::vector<Index> responses = seen_.responses_to(followed_by(sequence, probe));
      answers.insert(answers.end(), responses.end() - static_cast<ptrdiff_t>(probe.size()), responses.end());
    }
    return answers;
  }

  std::vector<LearnedState> enumerate_states() {
    seen_.ask(probes_);
    std::vector<LearnedState> states(1);
    std::map<std::vector<Index>, Index> numbers{{answers_after({}), 0}};
    for (size_t state = 0; state < states.size(); ++state) {
      std::vector<Sequence> rows;
      std::vector<Sequence> runs;
      for (Index stimulus = 0; stimulus < stimulus_count_; ++stimulus)
        add_probed(rows.emplace_back(followed_by(states[state].sequence, {&stimulus, 1})), runs);
      seen_.ask(std::move(runs));
      for (const Sequence& row : rows) {
        Index next = the_end;
        if (states[state].responses.emplace_back(seen_.responses_to(row).back()) != illegal_response)
          next = numbers.try_emplace(answers_after(row), states.size()).first->second;
        states[state].next.push_back(next);
        if (next == states.size()) states.push_back({row});
        if (states.size() > max_learned_states)
          throw InputError({}, fmt::format("the firmware is over the limit of {} states", max_learned_states),
                           "use fewer stimuli, and keep counts and readings out of the responses");
      }
    }
    return states;
  }

  // Cuts the sequence after its first wrong response, if it has one.
  [[nodiscard]] bool cut_at_wrong_answer(Sequence& sequence) const {
    const std::vector<Index> responses = seen_.responses_to(sequence);
    for (size_t at = 0, state = 0; at < sequence.size() && state != the_end; ++at) {
      if (learned_.states[state].responses[sequence[at]] != responses[at]) {
        sequence.resize(at + 1);
        return true;
      }
      state = learned_.states[state].next[sequence[at]];
    }
    return false;
  }

  std::optional<Sequence> run_batch() {
    seen_.ask(batch_);
    for (Sequence& test : std::exchange(batch_, {})) {
      if (cut_at_wrong_answer(test)) return test;
    }
    return std::nullopt;
  }

  // Tests `sequence`, then any `more` stimuli, then each probe.
  std::optional<Sequence> test_after(Sequence& sequence, Index state, unsigned more) {
    if (state == the_end) {
      batch_.push_back(sequence);
    } else if (more == 0) {
      add_probed(sequence, batch_);
    }
    if (state == the_end || more == 0) return batch_.size() < tests_in_batch ? std::nullopt : run_batch();
    for (Index stimulus = 0; stimulus < stimulus_count_; ++stimulus) {
      sequence.push_back(stimulus);
      if (auto wrong = test_after(sequence, learned_.states[state].next[stimulus], more - 1)) return wrong;
      sequence.pop_back();
    }
    return std::nullopt;
  }

  std::optional<Sequence> find_wrong_answer(unsigned depth) {
    for (Index state = 0; state < learned_.states.size(); ++state) {
      Sequence sequence = learned_.states[state].sequence;
      if (auto wrong = test_after(sequence, state, depth + 1)) return wrong;
    }
    return run_batch();
  }

  // From each state it repeats each stimulus. Then it walks at random among the legal ones.
  std::optional<Sequence> find_wrong_walk(unsigned walks) {
    const std::vector<LearnedState>& states = learned_.states;
    for (const LearnedState& state : states) {
      for (Index stimulus = 0; stimulus < stimulus_count_; ++stimulus)
        batch_.push_back(followed_by(state.sequence, Sequence(steps_of_walk, stimulus)));
      if (auto wrong = run_batch()) return wrong;
    }
    std::mt19937 random;
    for (unsigned walk = 0; walk < walks; ++walk) {
      size_t state = walk % states.size();
      Sequence& sequence = batch_.emplace_back(states[state].sequence);
      for (size_t step = 0; step < steps_of_walk; ++step) {
        const auto stimulus = static_cast<Index>(random() % stimulus_count_);
        if (states[state].next[stimulus] == the_end) continue;
        sequence.push_back(stimulus);
        state = states[state].next[stimulus];
      }
    }
    return run_batch();
  }

  // Swaps ever more of the start for its canonical sequence. Where that changes the last response, the rest
  // tells two sequences apart that the machine holds equivalent.
  Sequence probe_from(const Sequence& wrong) {
    std::vector<Sequence> swapped;
    for (size_t at = 0, state = 0; at < wrong.size(); state = learned_.states[state].next[wrong[at++]])
      swapped.push_back(followed_by(learned_.states[state].sequence, std::span(wrong).subspan(at)));
    seen_.ask(swapped);
    const auto last_response = [&](size_t at) { return seen_.responses_to(swapped[at]).back(); };
    size_t at = wrong.size() - 1;
    while (last_response(at - 1) == last_response(at)) --at;
    return {wrong.begin() + static_cast<ptrdiff_t>(at), wrong.end()};
  }

  Observations& seen_;
  Index stimulus_count_;
  Learned& learned_;
  std::vector<Sequence> probes_{Sequence()};
  std::vector<Sequence> batch_;
};

}  // namespace

Learned learn(const Device& device, size_t stimulus_count, const Effort& effort) {
  Observations seen(device, effort.max_runs);
  Learned learned;
  try {
    Learner(seen, stimulus_count, learned).run(effort);
  } catch (const Observations::OutOfRuns&) {
    // The last machine stands, with the depth that it passed.
  }
  learned.run_count = seen.run_count();
  return learned;
}

}  // namespace manx::model
