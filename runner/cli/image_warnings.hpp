// image_warnings.hpp: says when firmware with its own vector table would keep faults from Manx.
//
// Of two weak handlers the linker takes the first and says nothing, so only the linked file can tell.
#pragma once
#include "image/image.hpp"

namespace manx {

// Prints to standard error, if there is anything to say.
void warn_about(const Image& image);

}  // namespace manx
