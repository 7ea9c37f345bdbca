#include "tools/ceedling/build/namesakes.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <system_error>

#include "support/text.hpp"

namespace manx::ceedling {

Words namesakes_among(const Words& files, const Words& outer_folders) {
  namespace fs = std::filesystem;
  std::error_code missing;
  std::map<std::string, int> counts;
  for (const std::string& file : files) ++counts[fs::path(file).filename()];
  std::map<std::string, Words> folders_by_entry;
  for (const std::string& folder : outer_folders) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing))
      folders_by_entry[entry.path().filename()].push_back(folder);
  }
  const auto has_namesake = [&](const std::string& file) {
    for (size_t at = 0; at != npos; at = file.find('/', at + 1)) {
      const std::string end = file.substr(at + 1);
      for (const std::string& folder : folders_by_entry[end.substr(0, end.find('/'))]) {
        if (fs::exists(fs::path(folder) / end, missing)) return true;
      }
    }
    return counts[fs::path(file).filename()] > 1;
  };
  Words found;
  std::ranges::copy_if(files, std::back_inserter(found), has_namesake);
  return found;
}

}  // namespace manx::ceedling
