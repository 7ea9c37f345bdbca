// hazards.hpp: the ways in which a compiler may have removed or renamed one file's calls of a faked function.
#pragma once
#include <map>
#include <set>
#include <string>
#include <vector>

#include "linker/source_analysis.hpp"
#include "linker/trial_image.hpp"
#include "support/error.hpp"

namespace manx::linking {

struct Hazard {
  InputError error;            // for when no fix works
  Words fix;                   // compiler options; empty if none helps
  Words fallback_fix;          // for a file that does not compile or link with the first
  std::string only_if_called;  // a function's symbol, if nothing is lost unless the file calls it
};

// Findings that are errors only in the light of other files. All are by the fake's symbol.
struct Suspects {
  struct File {
    std::string name;
    std::string advice;
  };

  // Defines a function of that name, with the linkage of the other language.
  std::map<std::string, std::string> other_language;
  // Lacks the symbol, and could not be checked for a macro or an inline function in its place.
  std::map<std::string, File> unchecked;
  // Lacks the symbol, although its source has it when compiled with the recovered command.
  std::map<std::string, File> mismatched;
  // Calls the function, and cannot be compiled again.
  std::map<std::string, File> prebuilt_callers;
  std::set<std::string> inline_functions;
  std::set<std::string> pure_functions;
};

// `analysis` is of `code`, which is the source's object or a copy.
std::vector<Hazard> find_hazards(ObjectSource& source, const SourceAnalysis& analysis, const ObjectFile& code,
                                 const Fakes& fakes, const TrialImage& image, Recompiler& recompiler,
                                 Suspects& suspects);

}  // namespace manx::linking
