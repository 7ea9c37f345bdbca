// conformance.hpp: a suite that checks the state that each row reaches, as well as its response.
//
// It is the HSI method with the H method's choice of sequences (Dorofeeva, El-Fakih and Yevtushenko), and
// state counting for partial machines (Petrenko and Yevtushenko). Take the shortest continuation of a
// canonical sequence on which the firmware errs. It cannot pass a state twice, nor a state that a canonical
// sequence reaches, or it would have a short cut. So it runs through extra states only, and the suite takes
// every continuation until it has shown more of those than the firmware may have.
#pragma once
#include "tools/model/usage/model.hpp"

namespace manx::model {

struct Conformance {
  std::vector<Case> cases;
  // If so, the claim assumes that the firmware ignores or refuses a stimulus where it is illegal.
  bool relies_on_illegal_rows = false;
  // Two states that are so alike that a proof would take too many cases. The suite then still finds any one
  // wrong response or target.
  std::optional<std::pair<Index, Index>> unproved;
};

// An extra state is one that no canonical sequence reaches. `model` is from machine_of(). Throws InputError
// past a limit.
Conformance conformance_suite(const Model& model, unsigned extra_states);

}  // namespace manx::model
