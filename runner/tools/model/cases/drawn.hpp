// drawn.hpp: random cases. The name of each says how to draw it again, so that its result needs no other
// record, and so that no other case can pass for one.
#pragma once
#include <cstdint>

#include "tools/model/markov/walker.hpp"
#include "tools/model/usage/model.hpp"

namespace manx::model {

constexpr size_t max_cases = 1'000'000;

// random 7 of 300, seed 1, model 9f3a61c2
struct DrawnName {
  uint64_t number = 0;  // from 1
  uint64_t count = 0;
  uint64_t seed = 0;
  uint32_t fingerprint = 0;
  bool with_states = false;

  [[nodiscard]] std::string text() const;
  static std::optional<DrawnName> read(std::string_view text);
};

// Changes with anything that changes the cases, and not with comments or layout.
uint32_t fingerprint_of(const Model& model);

// Throws InputError past the limit of steps.
Case draw_case(Walker& walker, uint64_t seed, uint64_t number);

}  // namespace manx::model
