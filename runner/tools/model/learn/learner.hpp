// learner.hpp: finds the enumeration of a device from its responses alone. It does no I/O.
//
// Sequences are extended shortest first, and one is new if some probe, a sequence of further stimuli, tells
// it from every earlier one. The machine so found is then tested by Chow's W-method, and each wrong answer
// gives another probe. If it passes at depth D, no device with at most D more states differs from it.
#pragma once
#include <functional>

#include "tools/model/spec/specification.hpp"

namespace manx::model {

// Responses are numbers. This one ends a sequence, and stands for every stimulus after it too.
constexpr Index illegal_response = 0;

// Runs each sequence from a fresh start, and gives its responses, up to the first illegal one.
using Device = std::function<std::vector<std::vector<Index>>(const std::vector<Sequence>&)>;

struct LearnedState {
  Sequence sequence;
  std::vector<Index> responses;  // by stimulus
  std::vector<Index> next;       // the_end after an illegal one
};

struct Learned {
  std::vector<LearnedState> states;  // none if the runs ended before the first machine
  std::optional<unsigned> depth;     // the greatest that it passed
  size_t run_count = 0;
};

// The device gave two responses to one sequence.
struct Inconstancy {
  Sequence sequence;
  Index first = 0;
  Index second = 0;
};

struct Effort {
  unsigned depth = 2;
  // Long sequences prove nothing, but they find counters and most other states that lie past the depth.
  unsigned walks = 30;
  unsigned max_runs = 100'000;
};

// Throws Inconstancy, InputError past the limit of states, and whatever `device` throws.
Learned learn(const Device& device, size_t stimulus_count, const Effort& effort);

}  // namespace manx::model
