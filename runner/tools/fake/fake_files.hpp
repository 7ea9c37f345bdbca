// fake_files.hpp: the text of the header and the source that `manx fake` writes.
#pragma once
#include "tools/fake/functions.hpp"

namespace manx::fake {

// Each file starts with this, so that a later run knows that it may replace the file.
constexpr std::string_view written_mark = "// Written by `manx fake`";

struct FakeFiles {
  std::string stem;              // "fake_gpio"
  std::string header_stem;       // "gpio"; empty if the fakes may replace any function
  std::string include_lines;     // the vendor's header comes last
  bool needs_c_linkage = false;  // it is C, and knows nothing of C++
  std::vector<Function> functions;

  [[nodiscard]] std::string header() const;
  [[nodiscard]] std::string source() const;
};

}  // namespace manx::fake
