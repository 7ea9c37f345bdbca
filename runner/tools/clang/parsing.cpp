#include "tools/clang/parsing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <span>
#include <tuple>

#include "linker/compiler_command.hpp"
#include "support/error.hpp"
#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "tools/clang/compiler_flags.hpp"
#include "tools/clang/real_path.hpp"

namespace manx::clang {
namespace {

using FilePath = std::filesystem::path;

constexpr const char* how_to_make =
    "configure with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or run 'bear -- make', and give that folder with -p";

bool has_suffix_among(const std::string& path, std::string_view suffixes) {
  return contains(suffixes, ' ' + lower_case(FilePath(path).extension().native()) + ' ');
}

// The compiler ran in `folder`, and libclang does not.
Words with_whole_paths(Words flags, const FilePath& folder) {
  for (size_t index = 1; index < flags.size(); ++index) {
    const std::string& name = flags[index - 1];
    std::error_code missing;
    const bool is_near_header =
        (name == "-include" || name == "-imacros") && exists(folder / flags[index], missing);
    if (names_header_folder(name) || is_near_header) flags[index] = folder / flags[index];
  }
  return flags;
}

FilePath find_database(const std::vector<std::string>& images) {
  std::vector<FilePath> folders;
  for (const std::string& image : images) {
    // The file names programs to run, so none is taken from above the working folder.
    FilePath folder = FilePath(shown_path(real_path(image))).parent_path();
    do {
      folders.push_back(folder);
    } while (folder.is_relative() && !(folder = folder.parent_path()).empty());
  }
  folders.insert(folders.end(), {"", "build"});
  for (const FilePath& folder : folders) {
    if (std::error_code missing; exists(folder / compile_database_name, missing))
      return folder / compile_database_name;
  }
  throw InputError({}, "there is no compile_commands.json here or in build/", how_to_make);
}

}  // namespace

CompileDatabase load_compile_database(const std::string& place, const std::vector<std::string>& images) {
  std::error_code missing;
  const std::string path = place.empty() ? find_database(images)
                           : std::filesystem::is_regular_file(place, missing)
                               ? FilePath(place)
                               : FilePath(place) / compile_database_name;
  if (!std::filesystem::exists(path, missing)) throw InputError({path}, "there is no such file", how_to_make);
  CompileDatabase database{path, read_compile_database(path, how_to_make)};
  if (database.entries.empty()) throw InputError({path}, "it has no commands", how_to_make);
  return database;
}

Words plain_command(const CompileEntry& entry) {
  Words words =
      with_response_files(std::span(entry.words).subspan(place_of_compiler(entry.words)), entry.folder);
  for (const std::string& word : words) {
    if (!word.starts_with('@')) continue;
    throw InputError({shown_path(entry.source.native())}, fmt::format("there is no response file {}", word),
                     "build first, and keep the response files");
  }
  if (contains(words.at(0), "/")) words[0] = entry.folder / words[0];
  return words;
}

Parsing parsing_of(const CompileEntry& entry) {
  const Words words = plain_command(entry);
  const Words given(words.begin() + 1, words.end());
  const bool is_cpp = entry.source.extension() != ".c" ||
                      contains(FilePath(words[0]).filename().native(), "++") ||
                      std::ranges::count(reading_flags(given), "c++") != 0;
  Words flags = with_whole_paths(flags_like_compiler(words[0], given, is_cpp), entry.folder);
  flags.insert(flags.end(), {"-x", is_cpp ? "c++" : "c"});
  return {entry.source.lexically_normal(), flags, is_cpp};
}

Parsing parsing_near(const std::string& file, std::span<const CompileEntry* const> entries) {
  const auto closeness = [&](const CompileEntry* entry) {
    const std::string source = real_path(entry->source);
    const bool has_its_language = file.ends_with(".h") || file.ends_with(".c") == source.ends_with(".c");
    return std::tuple(is_c_or_cpp_source(source), has_its_language,
                      std::ranges::mismatch(file, source).in1 - file.begin());
  };
  Parsing parsing = parsing_of(*std::ranges::max(entries, {}, closeness));
  parsing.file = file;
  return parsing;
}

bool is_c_or_cpp_source(const std::string& path) { return has_suffix_among(path, " .c .cc .cpp .cxx .c++ "); }

bool is_header(const std::string& path) {
  return has_suffix_among(path, " .h .hh .hpp .hxx .h++ .inl .ipp .tpp .inc ");
}

}  // namespace manx::clang
