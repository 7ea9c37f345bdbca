// enumeration.hpp: the Mealy machine that a specification's rows make, and what is wrong with them.
#pragma once
#include "tools/model/spec/specification.hpp"

namespace manx::model {

// A canonical sequence, which is a state.
struct Canonical {
  Sequence sequence;
  int line = 0;
  std::vector<const Row*> rows;  // by stimulus; null if it is missing
  std::vector<Index> next;       // by stimulus; the_end if it is illegal or unknown
  const StateValues* values = nullptr;
  std::vector<const Deletion*> deletions;  // that can follow it
};

struct Finding {
  int line = 0;
  std::string text;
  bool is_work_left = false;  // rather than a mistake
};

// It points into the specification.
struct Enumeration {
  std::vector<Canonical> states;  // shortest first
  std::vector<Finding> findings;  // by line. With none, it is complete and consistent
};

// Throws InputError past the limit of rows.
Enumeration enumerate(const Specification& spec);

// The same, but throws InputError for the first finding.
Enumeration finished_enumeration(const Specification& spec);

// These add findings.
void check_traces(const Specification& spec, Enumeration& enumeration);
void check_state_variables(const Specification& spec, Enumeration& enumeration);

// What is odd but allowed in a finished enumeration.
std::vector<Finding> remarks_on(const Specification& spec, const Enumeration& enumeration);

// "mode=armed power=on"
std::string spell_values(const Specification& spec, const Canonical& state);

}  // namespace manx::model
