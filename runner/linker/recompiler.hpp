// recompiler.hpp: runs the user's compiler on what the build has compiled once, and keeps the results.
//
// The images of a build share the results, and may be linked side by side.
#pragma once
#include <filesystem>
#include <optional>
#include <string>

#include "linker/compile_commands.hpp"
#include "linker/link_line.hpp"

namespace manx::linking {

class Recompiler {
 public:
  Recompiler(const std::filesystem::path& folder, LinkLine& line);

  // An ordinary object. One for link-time optimisation is compiled to its end, alone. It keeps its name.
  // Throws InputError.
  ObjectFile machine_code(const ObjectFile& object);

  // What the command that made `object` writes with more options. Empty if it fails.
  std::optional<std::string> output_with(const Words& options, const CompileCommand& command,
                                         const ObjectFile& object);
  std::optional<ObjectFile> compile_with(const Words& options, const CompileCommand& command,
                                         const ObjectFile& object);

  // The path of a file with this text, for -include.
  std::string header_with(const std::string& text);

  // What the compiler said when it last failed.
  [[nodiscard]] const std::string& last_error() const { return last_error_; }

 private:
  // The path of what `words` write. `stamp` tells whether an earlier result is still good. Any `input`
  // is the last word.
  std::optional<std::string> result_of(const std::filesystem::path& folder, Words words,
                                       const std::string& name, const std::string& stamp,
                                       const ObjectFile* input = nullptr);
  std::optional<std::string> path_with(const Words& options, const CompileCommand& command,
                                       const ObjectFile& object);

  std::filesystem::path folder_;
  LinkLine& line_;
  std::string last_error_;
};

}  // namespace manx::linking
