// split_link.hpp: links an image that does not fit its chip in parts, as image/parts.hpp describes them.
//
// Tests share code, so only a link can tell how many of them fit.
#pragma once
#include <string>

#include "linker/link_line.hpp"

namespace manx::linking {

// `words` have no output. `overflow` is that of the whole. Throws InputError if one test alone does not fit.
CapturedRun link_in_parts(const Words& words, const std::string& output, const std::string& overflow);

// Those of an earlier link. Any other file in their folder stays.
void remove_later_parts(const std::string& output);

}  // namespace manx::linking
