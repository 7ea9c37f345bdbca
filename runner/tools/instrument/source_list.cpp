#include "tools/instrument/source_list.hpp"

#include <filesystem>

#include "support/error.hpp"
#include "system/text_file.hpp"
#include "tools/clang/parsing.hpp"
#include "tools/clang/real_path.hpp"

namespace manx::instrument {

SourceList list_sources(const std::vector<std::string>& given) {
  namespace fs = std::filesystem;
  SourceList list;
  for (const std::string& path : given) {
    std::error_code missing;
    if (!fs::is_directory(path, missing)) {
      if (read_file(path).starts_with("\177ELF"))
        throw InputError({path}, "this is an image, and no source", "give it with --image");
      list.files.insert(*list.named.insert(clang::real_path(path)).first);
      continue;
    }
    bool has_code = false;
    for (fs::recursive_directory_iterator entry(path); entry != end(entry); ++entry) {
      const fs::path& found = entry->path();
      if (found.filename().native().starts_with('.') || exists(found / "CMakeCache.txt", missing))
        entry.disable_recursion_pending();
      if (!entry->is_regular_file(missing) || (!clang::is_c_or_cpp_source(found) && !clang::is_header(found)))
        continue;
      list.files.insert(clang::real_path(found));
      has_code = true;
    }
    if (!has_code) throw InputError({path}, "this folder has no C or C++ file", "name the code under test");
  }
  return list;
}

}  // namespace manx::instrument
