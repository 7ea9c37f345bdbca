// compile_commands.hpp: how the user's build compiles each file, from its compile_commands.json.
#pragma once
#include <map>
#include <set>
#include <string>
#include <vector>

namespace manx::paths {

// One run of libclang.
struct Parsing {
  std::string file;
  std::vector<std::string> flags;
  bool is_cpp = false;
  int gcc_release = 0;
};

// Looks in each image's folder and those around it, then here, then in build/. Throws InputError.
std::string find_build_folder(const std::vector<std::string>& images);

class CompileCommands {
 public:
  // `place` is the build folder or the file. Of several commands for a file, one is taken whose object is
  // among `counted_objects`, which have no suffix. Throws InputError.
  CompileCommands(const std::string& place, const std::set<std::string>& counted_objects);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool has(const std::string& file) const { return commands_.contains(file); }

  // The C and C++ files that the build compiles, in a folder or below it.
  [[nodiscard]] std::vector<std::string> sources_in(const std::string& folder) const;

  // A header is read through a source that includes it, or else alone. Throws InputError.
  [[nodiscard]] Parsing parsing_of(const std::string& file) const;

 private:
  struct Entry {
    std::string folder;
    std::vector<std::string> words;
    bool is_counted = false;
  };

  [[nodiscard]] std::string includer_of(const std::string& header) const;
  [[nodiscard]] Parsing parsing_with(const std::string& file, const std::string& model) const;

  std::string path_;
  std::map<std::string, Entry> commands_;  // by real path
};

}  // namespace manx::paths
