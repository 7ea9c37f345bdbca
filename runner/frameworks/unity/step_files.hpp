// step_files.hpp: the files that a build step makes for itself, and cleans up.
#pragma once
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "system/output_file.hpp"

namespace manx::unity {

// It lies beside the step's output, so that its name is the same in every build.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::string& output) : folder_(output + ".collect") {}
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code missing;
    for (const std::filesystem::path& file : files_) std::filesystem::remove(file, missing);
    std::filesystem::remove(folder_, missing);
  }

  std::string path(const std::string& name) {
    std::error_code reported_by_the_write;
    std::filesystem::create_directory(folder_, reported_by_the_write);
    return files_.emplace_back(folder_ / name);
  }

  std::string write(const std::string& name, std::string_view text) {
    std::string file = path(name);
    write_whole_file(file, text);
    return file;
  }

  // The file outlives the step.
  void keep(const std::string& file) { std::erase(files_, file); }

 private:
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> files_;
};

// So that a build does not take it for up to date. A device stays.
inline void remove_output(const std::string& path) {
  std::error_code missing;
  if (std::filesystem::is_regular_file(path, missing)) std::filesystem::remove(path, missing);
}

}  // namespace manx::unity
