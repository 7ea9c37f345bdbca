// bypasses.hpp: the ways past a fake that are left once the compiler has kept every call.
#pragma once
#include <vector>

#include "linker/fake.hpp"
#include "linker/hazards.hpp"
#include "linker/link_line.hpp"
#include "linker/trial_image.hpp"

namespace manx::linking {

// The options of objcopy that send a file's calls of its own functions to their fakes, as --wrap does not.
// Throws InputError if that cannot be done.
Words redirect_own_calls(const Fakes& fakes, const ObjectFile& object);

// `objects` are the user's files in the image, as the compiler made them. Throws InputError if a call goes to
// a function that only looks like a faked one, or is out of the linker's reach.
void refuse_bypasses(const Fakes& fakes, const std::vector<ObjectFile>& objects, const Suspects& suspects,
                     const TrialImage& image);

}  // namespace manx::linking
