// Any text must be a tree of settings, or be refused with an InputError.
#include "tools/ceedling/project/expansion.hpp"

using namespace manx::ceedling;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  try {
    const Setting settings = parse_yaml({data, size}, "x");
    Setting merged = settings;
    merge(merged, settings, size % 2 == 0);
    for (const Setting& entry : merged.entries()) {
      for (const Setting* leaf : entry.leaves()) expanded(*leaf);
    }
  } catch (const manx::InputError&) {
  }
  return 0;
}
