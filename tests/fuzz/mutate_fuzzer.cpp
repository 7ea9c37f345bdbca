// Any text must be read as a diff and as a mark, or be refused.
#include <cstddef>
#include <string>
#include <string_view>

#include "support/error.hpp"
#include "tools/mutate/source/diff.hpp"
#include "tools/mutate/source/marks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::string text(data, size);
  // The beginnings let it get past the first words.
  for (const std::string start : {"", "+++ a\n@@ -1,2 +1,", "/* manx: equivalent `"}) {
    try {
      manx::mutate::parse_mark(start + text, {});
      manx::mutate::parse_diff(start + text, "a.diff");
    } catch (const manx::InputError&) {
    }
  }
  return 0;
}
