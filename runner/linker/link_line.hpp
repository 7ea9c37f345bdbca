// link_line.hpp: the user's link command, and edited copies of its inputs. The originals are never changed.
#pragma once
#include <string>
#include <unordered_map>
#include <vector>

#include "linker/link_words.hpp"
#include "linker/object_file.hpp"
#include "system/helper_program.hpp"

namespace manx::linking {

class LinkLine {
 public:
  // `spare_objcopy` is for objects that the compiler's own cannot read, as when Clang finds only the host's.
  explicit LinkLine(const Words& command, std::string spare_objcopy = "");

  // The compiler without any launcher, and the other words without the output.
  [[nodiscard]] const Words& compiler() const { return compiler_; }
  [[nodiscard]] const Words& arguments() const { return arguments_; }
  [[nodiscard]] const std::string& output() const { return output_; }
  // Where the copies lie.
  [[nodiscard]] std::string folder() const { return output_ + ".fakes"; }

  // Each word that may be an object or a library, once.
  [[nodiscard]] Words inputs() const;
  [[nodiscard]] bool names(const std::string& path) const;

  // Ahead of the inputs.
  void add_option(std::string word);

  // Links a member whether or not anything refers to it.
  void extract_member(const ObjectFile& member);

  // Compiles one of the command's source files, and puts the object in its place. Gives the words that did
  // so, without the output. Throws InputError.
  Words compile_source(const std::string& source, const std::string& object);

  // Puts `content`, edited with these options of objcopy, in the object's place. Of an archive's members,
  // replace the last first: those that share a name may be renumbered.
  void replace(const ObjectFile& object, const ObjectFile& content, const Words& edits);

  // What the user's build made, for an object that may be a copy.
  [[nodiscard]] ObjectFile original_of(const ObjectFile& object) const;

  // A new file with these bytes.
  std::string write_copy(const std::string& name, std::string_view bytes);

  // Links into a file of our own, and gives each object that the linker took. Sets `image` to that
  // file. Gives none if the link failed.
  std::vector<ObjectFile> trial_link(std::string& image);

  CapturedRun link();

 private:
  // Such as -print-prog-name=nm.
  const std::string& query_driver(const std::string& query);
  // The toolchain's own objcopy or ar. Throws InputError if it fails.
  std::string run_tool(const std::string& name, const Words& arguments);
  void run_archiver(Words arguments, bool needs_plugin);
  void expand_thin_archive(const std::string& archive);
  [[nodiscard]] std::string original_path(const std::string& path) const;
  void replace_input(const std::string& path, const std::string& copy);
  void replace_member(std::string archive, const ObjectFile& object, const std::string& edited);
  std::string new_path(const std::string& like);
  std::string response_file(const Words& words);
  CapturedRun run(const Words& last_arguments);

  Words driver_;  // the compiler, and any launcher before it
  std::string spare_objcopy_;
  Words compiler_;  // alone, since a launcher may print
  Words arguments_;
  std::string output_ = "a.out";
  std::unordered_map<std::string, std::string> original_paths_;
  std::unordered_map<std::string, ObjectFile> originals_;  // by a copy's name and the hash of its bytes
  std::unordered_map<std::string, std::string> query_results_;
  int files_made_ = 0;
};

// "libhal.a(gpio.c.o)".
std::string display_name(const ObjectFile& object);

}  // namespace manx::linking
