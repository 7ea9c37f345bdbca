// flow.hpp: the directed Chinese postman: how often to take each arc, and in what order.
#pragma once
#include <cstdint>
#include <random>

#include "tools/model/usage/model.hpp"

namespace manx::model {

enum class Need : uint8_t { closed, open, wanted };

// Cases that may end anywhere are first as few as can be, and then as short. Other cases are first as short.
struct Size {
  size_t cases = 0;
  size_t steps = 0;

  bool operator==(const Size&) const = default;
  [[nodiscard]] uint64_t cost_in(const Model& model) const {
    return model.may_end_anywhere ? uint64_t{cases} << 30 | steps : uint64_t{steps} << 22 | cases;
  }
};

Size size_of(const std::vector<Case>& cases);

struct Flow {
  std::vector<Index> times;  // by arc
  std::vector<Index> ends;   // by state: how many cases end there
  Size size;
};

// The least flow through every wanted arc. It knows nothing of guards, and may hold loops that no case
// reaches, so no set of cases is smaller. Takes a Need for each arc. Throws InputError.
Flow least_flow(const Model& model, std::span<const Need> needs);

// Adds to `flow` until cases can reach all of it.
Flow joined(const Model& model, std::vector<Need> needs, Flow flow);

// Cuts an Euler circuit of a joined flow into cases. With `random`, any one of the circuits.
std::vector<Case> cases_of(const Model& model, const Flow& flow, std::mt19937_64* random = nullptr);

}  // namespace manx::model
