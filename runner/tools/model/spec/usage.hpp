// usage.hpp: the usage model of a specification. Its states are the canonical sequences, and its arcs the
// legal rows and the deleted sequences.
#pragma once
#include "tools/model/spec/enumeration.hpp"

namespace manx::model {

// The states and arcs of a finished enumeration alone, with no chain and no ends of uses.
Model machine_of(const Specification& spec, const Enumeration& enumeration);

// Throws InputError.
Model derive_model(std::string_view text, const std::string& path, const ModelOptions& options);

}  // namespace manx::model
