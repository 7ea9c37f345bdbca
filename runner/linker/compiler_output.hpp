// compiler_output.hpp: parses LLVM IR and preprocessor output, for what no object shows.
#pragma once
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "linker/compiled_unit.hpp"

namespace manx::linking {

struct UnoptimisedCode {
  std::vector<Definition> definitions;
  std::set<std::string> declared;  // the symbols of the other functions that it uses
  std::set<std::string> pure;      // those that are declared to have no effect
};

// From LLVM's assembly, before any pass has run.
UnoptimisedCode read_llvm_functions(std::string_view text);

// From -dM or -dU. A macro that still leads to the function of its own name is left out.
std::set<std::string, std::less<>> read_replacing_macros(std::string_view text);

// From -dU: the macros that were tested while they were not defined.
std::set<std::string> read_undefined_macros(std::string_view text);

// From -E: the words that stand in it twice or more. No other function can be both declared and called.
std::set<std::string, std::less<>> read_repeated_words(std::string_view text);

}  // namespace manx::linking
