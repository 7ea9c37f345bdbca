// paths.hpp: where the tests find things, and where they may write.
#pragma once
#include <filesystem>
#include <string>

namespace tests {

using Path = std::filesystem::path;

Path source_folder();
Path installed_prefix();

// The runner under test: the installed one, unless MANX_UNDER_TEST names another.
Path runner_program();

// Kept between runs, for builds.
Path work_folder();

// A public data file that lies outside the project. Skips the test if it is not there.
Path shared_data(const std::string& name);

// An empty folder, which is the working folder while it lives.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const Path& path() const { return path_; }

 private:
  Path earlier_;
  Path path_;
};

// Makes any missing folders. Returns `path`.
std::string write_file(const Path& path, std::string_view bytes);

// Empty if there is no such file.
std::string file_text(const Path& path);

}  // namespace tests
