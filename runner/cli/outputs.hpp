// outputs.hpp: where a command's files and its text go. Every command that writes a file keeps these rules:
// - is standard output, a bad path is found before the work, and no input is overwritten.
#pragma once
#include <optional>

#include "cli/command.hpp"
#include "cli/file_kinds.hpp"
#include "support/error.hpp"

namespace manx {

constexpr const char* standard_output = "/dev/stdout";

// An option whose value is a file to write. It turns - into standard_output, and refuses a file of another
// kind. The `kind` is needed only where the option's name does not tell it.
Option file_option(std::string name, std::string help, std::string& path, std::optional<FileKind> kind = {});

// What follows "OPTION VALUE" on the command line, if anything. It shows a slip like `--json *.jsonl`.
std::string word_after(std::string_view option, const std::string& value);
InputError forgotten_name(std::string_view option, const std::string& path);

// For a page whose name the user did not give. Throws InputError.
void refuse_foreign_page(const std::string& path);

// Throws InputError if two of the `paths` to be written are one file, or one is among `inputs`.
void refuse_clashes(const std::vector<std::string>& paths, std::vector<std::string> inputs);

class Outputs {
 public:
  // An empty path is a file that was not asked for. Throws InputError.
  Outputs(const std::vector<std::string>& paths, std::vector<std::string> inputs);

  // Whole or not at all. `make` is called only if the file was asked for.
  static void write(const std::string& path, const std::function<std::string()>& make);

  // The text for a person: on standard output, unless a file went there.
  void say(std::string_view text) const;

 private:
  bool has_lent_output_;
};

}  // namespace manx
