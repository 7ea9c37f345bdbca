#include "project/own_sources.hpp"

#include <filesystem>
#include <set>
#include <system_error>

#include "project/header_search.hpp"
#include "support/ci_log.hpp"
#include "support/text.hpp"
#include "system/helper_program.hpp"

namespace manx {
namespace {

namespace fs = std::filesystem;

// A tree with more holds an SDK, and only its owner knows what is to be tested.
constexpr size_t max_own_sources = 100;

void add_own_files(const fs::path& top, const fs::path& folder, std::set<std::string>& files) {
  std::error_code gone;
  for (fs::directory_iterator entry(top / folder, gone); entry != end(entry); entry.increment(gone)) {
    const std::string name = entry->path().filename();
    // CMake or the compiler would give these signs a meaning.
    if (name.find_first_of("\"\\$;[]\n") != npos || contains(".-@", name.substr(0, 1))) continue;
    std::error_code broken_link;
    if (entry->is_regular_file(broken_link)) files.insert(folder / name);
    const bool is_usual =
        !folder.empty() || contains("/src/source/inc/include/", '/' + lower_case(name) + '/');
    if (is_usual && entry->is_directory(broken_link) && !entry->is_symlink(broken_link))
      add_own_files(top, folder / name, files);
  }
}

bool compiles_for_the_pc(const std::string& folder, const std::string& file, const OwnSources& own) {
  const bool is_c = file.ends_with(".c");
  std::vector<std::string> command;
  const std::string compiler(environment_value(is_c ? "CC" : "CXX"));
  for (const std::string_view word : split(compiler, " ")) command.emplace_back(word);
  if (command.empty()) command.emplace_back(is_c ? "cc" : "c++");
  for (const std::string& headers : own.header_folders) command.push_back("-I" + headers);
  // Inline assembly fails only in the assembler.
  command.insert(command.end(), {"-c", file, "-o", "/dev/null"});
  return HelperProgram(command, {.folder = folder}).has_succeeded();
}

}  // namespace

OwnSources find_own_sources(const std::string& folder) {
  std::set<std::string> files;
  add_own_files(folder, "", files);
  std::set<std::string> header_folders;
  std::vector<std::string> sources;
  for (const std::string& file : files) {
    const fs::path path = file;
    if (contains(" .c .cc .cpp .cxx ", ' ' + path.extension().native() + ' ')) sources.push_back(file);
    if (!is_named_like_a_header(file)) continue;
    // Headers in include/drivers may be included with that folder or without.
    header_folders.insert(path.has_parent_path() ? path.parent_path().native() : ".");
    if (path.has_parent_path()) header_folders.insert(path.begin()->native());
  }
  if (sources.size() > max_own_sources) return {};
  OwnSources own{.header_folders = {header_folders.begin(), header_folders.end()}};
  for (const std::string& file : sources)
    (compiles_for_the_pc(folder, file, own) ? own.files : own.left_out).push_back(file);
  return own;
}

}  // namespace manx
