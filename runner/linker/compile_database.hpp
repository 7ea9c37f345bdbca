// compile_database.hpp: reads and writes a build's compile_commands.json.
#pragma once
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace manx {

constexpr const char* compile_database_name = "compile_commands.json";

struct CompileEntry {
  std::filesystem::path folder;  // in which the command ran; absolute, as are the next two
  std::filesystem::path source;
  std::filesystem::path object;    // empty if the command names none
  std::vector<std::string> words;  // with any launcher and response files
};

// Throws InputError, with `advice` if the file is damaged.
std::vector<CompileEntry> read_compile_database(const std::string& path, std::string_view advice);

std::string compile_database_text(std::span<const CompileEntry> entries);

// Without the options that name files to write, and without a precompiled header, which suits only the
// options that it was made with.
std::vector<std::string> without_outputs(std::vector<std::string> words);

// The options that `is_wanted` accepts, each with its value.
std::vector<std::string> options_among(const std::vector<std::string>& words,
                                       bool (*is_wanted)(const std::string&));

}  // namespace manx
