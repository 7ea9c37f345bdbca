// temporary_folder.hpp: a private folder, which is removed with all that it holds.
#pragma once
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "support/error.hpp"
#include "system/files.hpp"

namespace manx {

class TemporaryFolder {
 public:
  TemporaryFolder()
      : path_(std::filesystem::absolute(std::filesystem::temp_directory_path() / "manx-XXXXXX")) {
    if (!make_temporary_folder(path_))
      throw RigError("cannot make a temporary folder: " + system_reason(), "set TMPDIR to one that has room");
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

  // All of a file in it, however large. Empty if there is none.
  [[nodiscard]] std::string read(const std::string& name) const {
    return (std::ostringstream() << std::ifstream(path_ + '/' + name, std::ios::binary).rdbuf()).str();
  }

 private:
  std::string path_;
};

}  // namespace manx
