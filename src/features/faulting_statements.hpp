// faulting_statements.hpp: lets a feature follow the statements of CHECK_FAULTS and its like.
#pragma once

namespace manx::features {

// Called before each, with whether it will run. Otherwise it has faulted in an earlier run, and is passed
// over.
inline void (*on_faulting_statement)(bool runs);

// Within the statement of a CHECK_RESETS.
inline bool wants_receipts;

}  // namespace manx::features
