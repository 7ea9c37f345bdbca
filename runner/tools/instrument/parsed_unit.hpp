// parsed_unit.hpp: one translation unit of the user's build, read as its compiler reads it.
#pragma once
#include <map>
#include <string>
#include <vector>

#include "tools/clang/parsing.hpp"
#include "tools/clang/unit.hpp"
#include "tools/instrument/edits.hpp"

namespace manx::instrument {

// An #include that was followed. Files are named by their real paths.
struct Inclusion {
  std::string file;  // empty for the command line
  Range directive;
  std::string written;  // between the quotes or brackets
  std::string included;
  std::string found_as;  // which is its __FILE__
};

// All that is needed to compile an edited copy, once libclang's tree is gone.
struct UnitFiles {
  const CompileEntry* entry = nullptr;
  std::vector<Inclusion> inclusions;
};

// Use it on one thread, and one at a time.
class ParsedUnit {
 public:
  // Throws InputError for an error in the code. Those in system headers are passed over, since they may be
  // written for another compiler.
  explicit ParsedUnit(const CompileEntry& entry) : ParsedUnit(clang::parsing_of(entry)) {
    files_.entry = &entry;
  }
  // With no command, it cannot be compiled.
  explicit ParsedUnit(clang::Parsing parsing);

  [[nodiscard]] const clang::Parsing& parsing() const { return parsing_; }
  [[nodiscard]] const clang::Unit& unit() const { return unit_; }
  [[nodiscard]] const UnitFiles& files() const { return files_; }

  // The real path. Empty for null.
  const std::string& path_of(CXFile file) const;

 private:
  clang::Parsing parsing_;
  clang::Unit unit_;
  UnitFiles files_;
  mutable std::map<CXFile, std::string> paths_;
};

}  // namespace manx::instrument
