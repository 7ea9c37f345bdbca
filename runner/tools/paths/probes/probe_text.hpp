// probe_text.hpp: puts the probes into the text of one function.
#pragma once
#include "tools/instrument/edits.hpp"
#include "tools/paths/probes/layout.hpp"

namespace manx::paths {

// `function` has the shape of the layout's, and none of its sites lies in the use of a macro.
void add_probes(const Function& function, const Layout& layout, instrument::Edits& edits);

}  // namespace manx::paths
