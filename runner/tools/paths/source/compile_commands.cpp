#include "tools/paths/source/compile_commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/error.hpp"
#include "support/nearest.hpp"
#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"
#include "tools/clang/compiler_flags.hpp"
#include "tools/clang/real_path.hpp"

namespace manx::paths {
namespace {

using FilePath = std::filesystem::path;
using clang::real_path;
using clang::Words;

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

CompileCommands::CompileCommands(const clang::CompileDatabase& database, std::set<const CompileEntry*> linked)
    : path_(database.path), linked_(std::move(linked)) {
  for (const CompileEntry& entry : database.entries) {
    const CompileEntry*& kept = commands_[real_path(entry.source)];
    if (kept == nullptr || (linked_.contains(&entry) && !linked_.contains(kept))) kept = &entry;
  }
}

std::string CompileCommands::includer_of(const std::string& header) const {
  std::vector<std::pair<int, std::string>> sources;
  for (const auto& [file, entry] : commands_)
    sources.emplace_back(
        (FilePath(file).stem() == FilePath(header).stem() ? 0 : 2) + (linked_.contains(entry) ? 0 : 1), file);
  std::ranges::sort(sources);
  std::set<std::string> seen;
  const auto found = std::ranges::find_if(sources, [&](const auto& source) {
    const CompileEntry& entry = *commands_.at(source.second);
    Words folders = clang::header_folders(clang::reading_flags(clang::plain_command(entry)));
    for (std::string& folder : folders) folder = entry.folder / folder;
    return includes(source.second, header, folders, seen);
  });
  return found != sources.end() ? found->second : "";
}

clang::Parsing CompileCommands::parsing_of(const std::string& file) const {
  if (has(file)) return parsing_alone(file);
  if (const std::string source = includer_of(file); !source.empty()) return parsing_alone(source);
  if (!clang::is_header(file)) {
    Nearest nearest(shown_path(file));
    for (const auto& command : commands_) nearest.consider(shown_path(command.first));
    throw InputError({shown_path(file)}, fmt::format("{} has no command for this file", path_),
                     nearest.advice(""));
  }
  return parsing_alone(file);
}

clang::Parsing CompileCommands::parsing_alone(const std::string& file) const {
  if (has(file)) return clang::parsing_near(file, std::array{commands_.at(file)});
  std::vector<const CompileEntry*> models;
  for (const auto& [source, entry] : commands_) models.push_back(entry);
  return clang::parsing_near(file, models);
}

}  // namespace manx::paths
