// object_source.hpp: one input object, and the means to compile its source again.
#pragma once
#include <optional>
#include <string>
#include <vector>

#include "linker/compile_commands.hpp"
#include "linker/recompiler.hpp"

namespace manx::linking {

class ObjectSource {
 public:
  // `original` is as the build made it, and `code` is its machine code, or what it gives with more `options`.
  ObjectSource(const ObjectFile& original, const ObjectFile& code, CompileCommands& commands,
               Recompiler& recompiler, const Words& options = {});

  [[nodiscard]] const ObjectFile& original() const { return original_; }
  [[nodiscard]] const ObjectFile& code() const { return code_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::vector<CompiledUnit>& units() const { return units_; }
  [[nodiscard]] bool is_from_clang() const;
  // It may be unverified.
  [[nodiscard]] const std::optional<CompileCommand>& command() const { return command_; }

  void add_options(const Words& options);

  // Whether the command came from the build, or has been seen to reproduce the object. Only then may its
  // output be linked.
  bool has_verified_command();
  // Whether `object` has the same code, symbols and line table as the original.
  [[nodiscard]] bool is_reproduced_by(const ObjectFile& object) const;
  // Whether a source file was found, even if no command was.
  bool has_source();

  // With options added to the command. Empty if there is none, or if it fails.
  std::optional<ObjectFile> compile(const Words& options);
  // For -E or -S. If the command gives nothing, a guessed one is tried.
  std::optional<std::string> output(const Words& options);

 private:
  const ObjectFile& original_;
  const ObjectFile& code_;
  CompileCommands& commands_;
  Recompiler& recompiler_;
  std::string name_;
  std::vector<CompiledUnit> units_;
  std::optional<CompileCommand> command_;
  std::optional<bool> is_verified_;
};

// Options that give a copy debug information and machine code, followed by `more`.
Words with_debug_information(const Words& more = {});

Words joined(Words words, const Words& more);

}  // namespace manx::linking
