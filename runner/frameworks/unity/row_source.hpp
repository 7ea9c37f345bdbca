// row_source.hpp: gets a test file's rows from the preprocessor, and writes the functions that call them.
//
// TEST_CASE and its kin expand to nothing, and many suites define them so themselves. So the compiler first
// gathers the file and its headers with the macros unexpanded. There each empty definition is replaced by one
// that leaves a mark, and the preprocessor runs over the result.
#pragma once
#include <string>
#include <string_view>
#include <vector>

#include "frameworks/unity/compiled_file.hpp"

namespace manx::unity {

struct MarkedRows {
  std::string macro;
  std::string written;   // its arguments
  std::string expanded;  // the same, after macro expansion
  std::string file;
  int line = 0;
  std::string next_function;  // the first test name that is declared after it, if any
};

// `gathered` is the output of GCC's -fdirectives-only or Clang's -frewrite-includes.
std::string with_marking_macros(std::string_view gathered);

std::vector<MarkedRows> read_marks(std::string_view preprocessed);

// What to compile after the file's own text. Throws InputError.
std::string write_row_functions(const std::vector<MarkedRows>& marks, const CompiledFile& file);

}  // namespace manx::unity
