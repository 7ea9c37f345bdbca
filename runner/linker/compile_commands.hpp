// compile_commands.hpp: finds the command that made an object, so that it can be compiled again.
//
// A build may list its commands in compile_commands.json. Otherwise the object's debug information has
// Clang's whole command, and GCC's without the options of the preprocessor. manx.mk passes those on.
#pragma once
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "linker/compiled_unit.hpp"
#include "linker/link_line.hpp"

namespace manx::linking {

struct CompileCommand {
  std::filesystem::path folder;
  Words words;                     // without those that name files to write
  std::filesystem::path stamp;     // a file whose date changes when the result may
  bool is_from_the_build = false;  // otherwise it must first be seen to give the same object
  std::vector<CompileCommand>
      alternatives;  // others that gave the same bytes, if any of them may be the right one
};

class CompileCommands {
 public:
  // `database` may be empty, or not exist.
  CompileCommands(std::string database, const LinkLine& line);

  void add(const std::filesystem::path& folder, const Words& words, const std::string& object);

  // `object` is as the build made it. Throws InputError if the database is damaged.
  std::optional<CompileCommand> find(const ObjectFile& object, const std::vector<CompiledUnit>& units);

  // For an object with no usable command, if its source is near. It is good only for preprocessing.
  std::optional<CompileCommand> guess(const ObjectFile& code, const std::vector<CompiledUnit>& units);

 private:
  void read_database();
  void list_project_files();
  [[nodiscard]] Words preprocessor_options(const CompiledUnit& unit) const;
  [[nodiscard]] std::optional<CompileCommand> from_debug_information(const CompiledUnit& unit) const;

  bool has_listed_files_ = false;
  std::multimap<std::string, std::filesystem::path> project_sources_;  // by file name
  std::set<std::string> project_header_folders_;
  std::string unread_database_;
  const LinkLine& line_;
  std::multimap<std::string, CompileCommand> by_file_name_;
};

}  // namespace manx::linking
