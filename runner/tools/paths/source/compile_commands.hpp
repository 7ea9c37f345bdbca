// compile_commands.hpp: chooses the command of the user's build with which each file is read.
#pragma once
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/clang/parsing.hpp"

namespace manx::paths {

class CompileCommands {
 public:
  // Of several commands for a file, one of `linked` is taken. `database` must outlive it.
  CompileCommands(const clang::CompileDatabase& database, std::set<const CompileEntry*> linked);

  [[nodiscard]] bool has(const std::string& file) const { return commands_.contains(file); }

  // A file with no command is read through a source that includes it, or a header else alone. Throws
  // InputError.
  [[nodiscard]] clang::Parsing parsing_of(const std::string& file) const;

  // With the flags of the nearest source. Throws InputError.
  [[nodiscard]] clang::Parsing parsing_alone(const std::string& file) const;

 private:
  [[nodiscard]] std::string includer_of(const std::string& header) const;

  const std::string& path_;
  std::set<const CompileEntry*> linked_;
  std::map<std::string, const CompileEntry*> commands_;  // by real path
};

}  // namespace manx::paths
