#include "tools/ceedling/build/test_file.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "tools/ceedling/project/expansion.hpp"
#include "tools/ceedling/project/file_finder.hpp"
#include "tools/ceedling/source/parsed.hpp"

namespace manx::ceedling {
namespace {

namespace fs = std::filesystem;

// No mock is written yet. In this folder, which is not on the disk, each only includes its original, whose
// macros may decide what else the test includes.
constexpr std::string_view stand_in_folder = "/manx mocks/";

class TestFileReader {
 public:
  TestFileReader(const std::string& path, const Words& flags, const Project& project,
                 const MockOptions& options)
      : path_(path), flags_(flags), project_(project), options_(options) {}

  // What one reading finds can change what the next one does.
  TestFile read() {
    for (size_t known = npos; known != stand_ins_.size() + folders_.size();) {
      for (const std::string& header : headers_for(file_.requests, project_))
        add_stand_in(options_.mock_of(header), header);
      known = stand_ins_.size() + folders_.size();
      read_once();
    }
    return file_;
  }

 private:
  void add_stand_in(const std::string& name, const std::string& header) {
    if (project_.uses_mocks && !header.empty())
      stand_ins_.try_emplace(std::string(stand_in_folder) + name, options_.lines_around(header));
  }

  void read_once() {
    Words flags{"-I", std::string(stand_in_folder)};
    for (const std::string& folder : folders_) flags.insert(flags.end(), {"-I", folder});
    flags.insert(flags.end(), flags_.begin(), flags_.end());
    const std::map<std::string, std::string> texts = stand_ins_;
    std::vector<CXUnsavedFile> files;
    for (const auto& [name, text] : texts) files.push_back({name.c_str(), text.data(), text.size()});
    const clang::Unit unit(path_, flags, files, CXTranslationUnit_SkipFunctionBodies);

    file_ = {{}, files_read(unit), lookups_of(unit)};
    FileFinder finder(project_.build_root);
    finder.files_below(folders_);
    file_.inputs.insert(file_.inputs.end(), finder.folders_read().begin(), finder.folders_read().end());
    // Warnings are off, and after an error a test may have been passed over.
    bool may_have_tests = clang_getNumDiagnostics(unit.get()) != 0;
    for (const CXCursor cursor : clang::children(unit.root())) {
      if (cursor.kind == CXCursor_InclusionDirective) {
        take_include(cursor);
      } else if (cursor.kind == CXCursor_MacroExpansion) {
        take_macro(cursor);
      } else if (cursor.kind == CXCursor_FunctionDecl) {
        const std::string name = clang::spelling(cursor);
        if (clang::locate(cursor).file != path_) continue;
        may_have_tests |= name.starts_with("test") || name.starts_with("spec") || name.starts_with("should");
        CXString claimed{};
        clang_getPresumedLocation(clang_getCursorLocation(cursor), &claimed, nullptr, nullptr);
        if (clang::take(claimed) != path_) file_.requests.push_back({Request::Kind::renames_lines, ""});
      }
    }
    if (!may_have_tests) file_.requests.push_back({Request::Kind::no_tests, ""});
  }

  void take_include(CXCursor cursor) {
    const std::string name = replaced(clang::spelling(cursor), "\\", "/");
    const clang::Location place = clang::locate(cursor);
    const std::string original = options_.original_of(name);
    if (!original.empty() && contains(name, "/"))
      add_stand_in(name, best_match(original, headers_for(file_.requests, project_)));
    CXFile file = clang_getIncludedFile(cursor);
    if (file == nullptr) file_.inputs.clear();
    if (place.file != path_) {
      if (!original.empty() || name.ends_with(".c"))
        file_.requests.push_back({Request::Kind::nested_include, name});
    } else if (tokens_of(cursor).back() != ">" || !original.empty()) {
      file_.requests.push_back({Request::Kind::include, name, place.line});
    } else if (std::ranges::count(project_.headers, full_path(clang::take(clang_getFileName(file)))) != 0) {
      file_.requests.push_back({Request::Kind::angle_include, name, place.line});
    }
  }

  void take_macro(CXCursor cursor) {
    const std::string macro = clang::spelling(cursor);
    if (macro != "TEST_SOURCE_FILE" && macro != "TEST_FILE" && macro != "TEST_INCLUDE_PATH") return;
    const clang::Location where = clang::locate(cursor);
    if (where.file != path_) return;
    const Place place{shown_path(path_), where.line};
    const Words tokens = tokens_of(cursor);
    if (tokens.size() != 4 || !tokens[2].starts_with('"'))
      throw InputError(place, macro + " takes one path in quotes", "write the path out");
    const std::string name =
        replaced(std::string(trim(tokens[2].substr(1, tokens[2].size() - 2))), "\\", "/");
    if (macro != "TEST_INCLUDE_PATH")
      return file_.requests.push_back({Request::Kind::source_file, name, where.line});
    if (std::error_code missing; !fs::is_directory(name, missing))
      throw InputError(place, "there is no folder " + name, "give its path from the folder of project.yml");
    file_.requests.push_back({Request::Kind::include_path, full_path(name), where.line});
    if (std::ranges::count(folders_, full_path(name)) == 0) folders_.push_back(full_path(name));
  }

  const std::string& path_;
  const Words& flags_;
  const Project& project_;
  const MockOptions& options_;
  std::map<std::string, std::string> stand_ins_;
  Words folders_;
  TestFile file_;
};

}  // namespace

std::string best_match(const std::string& wanted, const Words& files) {
  const std::vector<std::string_view> names = split(wanted, "/");
  std::string best;
  std::ptrdiff_t most = 0;
  for (const std::string& file : files) {
    if (names.empty() || !file.ends_with(names.back())) continue;
    const std::vector<std::string_view> own = split(file, "/");
    const auto shared =
        std::mismatch(names.rbegin(), names.rend(), own.rbegin(), own.rend()).first - names.rbegin();
    if (shared > most) best = file;
    most = std::max(most, shared);
  }
  return best;
}

Words headers_for(const std::vector<Request>& requests, const Project& project) {
  Words folders;
  for (const Request& request : requests) {
    if (request.kind == Request::Kind::include_path) folders.push_back(request.name);
  }
  Words headers = FileFinder("").files_in(folders, "", project.header_extension);
  headers.insert(headers.end(), project.headers.begin(), project.headers.end());
  return headers;
}

TestFile read_test_file(const std::string& path, const Words& flags, const Project& project,
                        const MockOptions& options) {
  return TestFileReader(path, flags, project, options).read();
}

}  // namespace manx::ceedling
