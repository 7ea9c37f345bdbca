// stamp.hpp: writes the checksum and the true path of each source file into an image that has just been
// linked.
//
// The compiler cannot do it. GCC gives no checksum of a file, and rejects some texts of checks in an asm.
#pragma once
#include <string>
#include <vector>

namespace manx {

// `inputs` may name the image's own sources, which undo a prefix map, and its objects, which show whether a
// source has changed since it was compiled. Throws Error.
void stamp_image(const std::string& image, const std::vector<std::string>& inputs);

}  // namespace manx
