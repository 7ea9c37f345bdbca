// source_analysis.hpp: what a file's functions and macros were before it was optimised.
//
// GCC's debug information lists the functions. Clang's does not, so it is asked for unoptimised LLVM IR.
#pragma once
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "linker/fake.hpp"
#include "linker/object_source.hpp"

namespace manx::linking {

struct SourceAnalysis {
  std::vector<CompiledUnit> units;  // never empty
  bool has_every_definition = false;
  // These two are by symbol, and only Clang tells them. The first includes built-ins.
  std::optional<std::set<std::string>> used_functions;
  std::set<std::string> pure_functions;

  bool is_preprocessed = false;  // or else the rest is unknown
  std::set<std::string, std::less<>> macros;
  std::set<std::string, std::less<>> repeated_words;
  bool may_set_optimisation = true;  // with an attribute or a pragma
};

// `code` is what the source gives with the added `options`, or the original's code if there are none.
SourceAnalysis analyse_source(ObjectSource& source, const Fakes& fakes, const ObjectFile& code,
                              const Words& options);

}  // namespace manx::linking
