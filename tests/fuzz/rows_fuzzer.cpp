// Any output of the preprocessor must give rows, or be refused.
#include <cstddef>
#include <string_view>

#include "frameworks/unity/row_source.hpp"
#include "support/error.hpp"

using namespace manx::unity;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::string_view text(data, size);
  const CompiledFile file{.functions = {{.symbol = "test_a", .name = "test_a"}}};
  with_marking_macros(text);
  runs_in(text);
  std::vector<MarkedRows> marks = read_marks(text);
  marks.push_back({size % 2 == 0 ? "TEST_RANGE" : "TEST_MATRIX", "", std::string(text), "a.c", 1, "test_a"});
  try {
    write_row_functions(marks, file);
  } catch (const manx::InputError&) {
  }
  return 0;
}
