// working_folder.hpp: changes the working folder for as long as an object lives. No other thread may be at
// work.
#pragma once
#include <filesystem>

namespace manx {

class WorkingFolder {
 public:
  // A folder that is missing shows in the errors of whatever is then run.
  explicit WorkingFolder(const std::filesystem::path& folder) {
    std::error_code shown_later;
    std::filesystem::current_path(folder, shown_later);
  }
  WorkingFolder(const WorkingFolder&) = delete;
  ~WorkingFolder() {
    std::error_code ignored;
    std::filesystem::current_path(before_, ignored);
  }

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
};

}  // namespace manx
