// image_warnings.hpp: what is wrong with an image that can still be run.
//
// Firmware with its own vector table may keep faults from Manx. Of two weak handlers the linker takes the
// first and says nothing, so only the linked file can tell.
#pragma once
#include "image/image.hpp"
#include "support/error.hpp"

namespace manx {

// Prints to standard error, if there is anything to say.
void warn_about(const Image& image);

// It has no test, no step and no dispatcher, so its tests were lost on the way into it.
inline bool is_without_tests(const Image& image) { return image.tests().empty() && !image.dispatcher(); }

inline InputError no_tests_error(Place place) {
  return {
      place, "the image has no tests",
      "see whether #if or the link left them out; or leave the image out, or give it a test that calls SKIP"};
}

}  // namespace manx
