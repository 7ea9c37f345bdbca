// wrong_targets.hpp: finds a wrong target directly, where states are too alike for a proof to do it.
#pragma once
#include "tools/model/conform/test_tree.hpp"

namespace manx::model {

// Extends the tree below `node` until it fails each firmware that is right but for the state that it reaches
// there, if any test can. `start` is the node of the canonical sequence that `node` continues.
void expose_wrong_targets(const Machine& machine, TestTree& tree, Index start, Index node);

}  // namespace manx::model
