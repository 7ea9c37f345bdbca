#include "tools/paths/source/compile_commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "linker/compiler_command.hpp"
#include "support/error.hpp"
#include "support/json_depth.hpp"
#include "support/nearest.hpp"
#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"
#include "tools/clang/compiler_flags.hpp"
#include "tools/paths/source/real_path.hpp"

namespace manx::paths {
namespace {

using FilePath = std::filesystem::path;
using clang::Words;

constexpr const char* how_to_make =
    "configure with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or run 'bear -- make', and give that folder with -p";

constexpr const char* usual_name = "compile_commands.json";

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
    if (clang::names_header_folder(name) || is_near_header) flags[index] = folder / flags[index];
  }
  return flags;
}

// By the text alone, and through other headers too. It passes over the files that it has `seen`.
bool includes(const std::string& file, const std::string& header, const Words& folders,
              std::set<std::string>& seen) {
  std::error_code missing;
  if (!seen.insert(file).second || !std::filesystem::is_regular_file(file, missing)) return false;
  const std::string text = read_file(file);
  for (const std::string_view line : split(text, "\r\n")) {
    if (!contains(line, "include")) continue;
    const std::vector<std::string_view> words = split(line, "\"<>");
    if (words.size() < 2 || !contains(words[0], "#")) continue;
    FilePath found = FilePath(file).parent_path() / words[1];
    for (auto folder = folders.begin(); folder != folders.end() && !exists(found, missing); ++folder)
      found = FilePath(*folder) / words[1];
    if (const std::string next = real_path(found); next == header || includes(next, header, folders, seen))
      return true;
  }
  return false;
}

}  // namespace

std::string find_build_folder(const std::vector<std::string>& images) {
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
    if (std::error_code missing; exists(folder / usual_name, missing)) return folder;
  }
  throw InputError({}, "there is no compile_commands.json here or in build/", how_to_make);
}

CompileCommands::CompileCommands(const std::string& place, const std::set<std::string>& counted_objects) {
  std::error_code missing;
  path_ = std::filesystem::is_regular_file(place, missing) ? FilePath(place) : FilePath(place) / usual_name;
  if (!std::filesystem::exists(path_, missing))
    throw InputError({path_}, "there is no such file", how_to_make);
  try {
    const std::string text = read_text_file(path_);
    refuse_deep_json(text, {path_});
    const nlohmann::json items = nlohmann::json::parse(text);
    for (const nlohmann::json& item : items.get_ref<const nlohmann::json::array_t&>()) {
      const FilePath folder = FilePath(path_).parent_path() / item.at("directory").get<std::string>();
      Entry entry{std::filesystem::absolute(folder),
                  item.contains("arguments") ? item["arguments"].get<Words>()
                                             : words_of_command(item.at("command").get<std::string>())};
      if (entry.words.empty()) throw InputError({path_}, "a command is empty", how_to_make);
      const auto output = std::find(entry.words.begin(), entry.words.end() - 1, "-o");
      entry.is_counted = output + 1 != entry.words.end() && !counted_objects.empty() &&
                         counted_objects.contains(real_path((folder / output[1]).replace_extension()));
      const auto [kept, is_new] =
          commands_.try_emplace(real_path(folder / item.at("file").get<std::string>()), entry);
      if (entry.is_counted && !kept->second.is_counted) kept->second = entry;
    }
  } catch (const nlohmann::json::exception& error) {
    const std::string_view said = error.what();
    throw InputError(
        {path_},
        fmt::format("this is not a list of compile commands:{}", said.substr(said.find(']') + 1, 200)),
        how_to_make);
  }
  if (commands_.empty()) throw InputError({path_}, "it has no commands", how_to_make);
}

std::string CompileCommands::includer_of(const std::string& header) const {
  std::vector<std::pair<int, std::string>> sources;
  for (const auto& [file, entry] : commands_)
    sources.emplace_back(
        (FilePath(file).stem() == FilePath(header).stem() ? 0 : 2) + (entry.is_counted ? 0 : 1), file);
  std::ranges::sort(sources);
  std::set<std::string> seen;
  const auto found = std::ranges::find_if(sources, [&](const auto& source) {
    const Entry& entry = commands_.at(source.second);
    const Words flags = clang::reading_flags(with_response_files(entry.words, entry.folder));
    return includes(source.second, header, clang::header_folders(with_whole_paths(flags, entry.folder)),
                    seen);
  });
  return found != sources.end() ? found->second : "";
}

std::vector<std::string> CompileCommands::sources_in(const std::string& folder) const {
  const std::string start = FilePath(real_path(folder)) / "";
  Words sources;
  for (const auto& [file, entry] : commands_) {
    if (file.starts_with(start) && has_suffix_among(file, " .c .cc .cpp .cxx .c++ ")) sources.push_back(file);
  }
  if (sources.empty())
    throw InputError({folder}, fmt::format("{} has no C or C++ file in this folder", path_),
                     "name a header by itself");
  return sources;
}

Parsing CompileCommands::parsing_of(const std::string& file) const {
  if (has(file)) return parsing_with(file, file);
  if (!has_suffix_among(file, " .h .hh .hpp .hxx .h++ .inl .ipp .tpp .inc ")) {
    Nearest nearest(shown_path(file));
    for (const auto& command : commands_) nearest.consider(shown_path(command.first));
    throw InputError({shown_path(file)}, fmt::format("{} has no command for this file", path_),
                     nearest.advice(""));
  }
  if (const std::string source = includer_of(file); !source.empty()) return parsing_with(source, source);
  // The source that lies nearest is the likeliest to have the header's flags.
  const auto closeness = [&](const auto& command) {
    const bool has_its_language = file.ends_with(".h") || !command.first.ends_with(".c");
    return std::pair(has_its_language, std::ranges::mismatch(file, command.first).in1 - file.begin());
  };
  return parsing_with(file, std::ranges::max_element(commands_, {}, closeness)->first);
}

Parsing CompileCommands::parsing_with(const std::string& file, const std::string& model) const {
  const Entry& entry = commands_.at(model);
  const std::span words = std::span(entry.words).subspan(place_of_compiler(entry.words));
  const FilePath compiler = contains(words[0], "/") ? FilePath(entry.folder) / words[0] : FilePath(words[0]);
  const Words given = with_response_files(words.subspan(1), entry.folder);
  for (const std::string& word : given) {
    if (word.starts_with('@'))
      throw InputError({path_}, fmt::format("there is no response file {}", word),
                       "build first, and keep the response files");
  }
  const bool is_cpp = !model.ends_with(".c") || contains(compiler.filename().native(), "++") ||
                      std::ranges::count(clang::reading_flags(given), "c++") != 0;
  Words flags = with_whole_paths(clang::flags_like_compiler(compiler, given, is_cpp), entry.folder);
  flags.insert(flags.end(), {"-x", is_cpp ? "c++" : "c"});
  return {file, flags, is_cpp, clang::gcc_release_in(flags)};
}

}  // namespace manx::paths
