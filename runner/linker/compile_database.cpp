#include "linker/compile_database.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "linker/compiler_command.hpp"
#include "support/error.hpp"
#include "support/json_depth.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

bool takes_value(const std::string& word) {
  return contains(
      " -o -MF -MT -MQ -MJ -I -D -U -x -include -imacros -isystem -iquote -idirafter -isysroot "
      "-target --sysroot --param -mllvm -Xclang -specs -aux-info -dumpdir -dumpbase ",
      ' ' + word + ' ');
}

bool writes_no_file(const std::string& word) {
  return std::ranges::none_of(
      std::array{"-o", "-M", "-Wp,-M", "-Wa,-a", "-Wa,--MD", "-save-temps", "--save-temps", "-aux-info",
                 "-dumpdir", "-dumpbase", "-fdump-", "-fopt-info", "-fprofile-note", "-ftime-trace",
                 "-foptimization-record-file"},
      [&](const char* start) { return word.starts_with(start); });
}

std::vector<std::string> words_of_entry(const nlohmann::json& entry) {
  if (entry.contains("arguments")) return entry.at("arguments").get<std::vector<std::string>>();
  // CMake leaves in the doubling that its generator needs.
  std::string command = entry.at("command").get<std::string>();
  for (size_t at = 0; (at = command.find("\\$$", at)) != npos; at += 2) command.erase(at + 1, 1);
  return words_of_command(command);
}

}  // namespace

std::vector<CompileEntry> read_compile_database(const std::string& path, std::string_view advice) try {
  const std::string text = read_text_file(path);
  refuse_deep_json(text, {path});
  const nlohmann::json items = nlohmann::json::parse(text);
  const std::filesystem::path own_folder = std::filesystem::absolute(path).parent_path();
  std::vector<CompileEntry> entries;
  for (const nlohmann::json& item : items.get_ref<const nlohmann::json::array_t&>()) {
    CompileEntry& entry = entries.emplace_back();
    entry.folder = own_folder / item.at("directory").get<std::string>();
    entry.source = entry.folder / item.value("file", "");
    entry.words = words_of_entry(item);
    if (entry.words.empty()) throw InputError({path}, "a command is empty", advice);
    if (const std::string object = output_of_command(entry.words); !object.empty())
      entry.object = entry.folder / object;
  }
  return entries;
} catch (const nlohmann::json::exception& error) {
  const std::string_view said = error.what();
  throw InputError(
      {path}, fmt::format("this is not a list of compile commands:{}", said.substr(said.find(']') + 1, 200)),
      advice);
}

std::string compile_database_text(std::span<const CompileEntry> entries) {
  nlohmann::json items = nlohmann::json::array();
  for (const CompileEntry& entry : entries)
    items.push_back({{"directory", entry.folder}, {"file", entry.source}, {"arguments", entry.words}});
  return items.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::vector<std::string> without_outputs(std::vector<std::string> words) {
  // CMake also names the header itself.
  constexpr std::array start{"-Xclang", "-include-pch", "-Xclang"};
  const auto found = std::search(words.begin(), words.end(), start.begin(), start.end());
  if (words.end() - found > 3) words.erase(found, found + 4);
  return options_among(words, writes_no_file);
}

std::vector<std::string> options_among(const std::vector<std::string>& words,
                                       bool (*is_wanted)(const std::string&)) {
  std::vector<std::string> kept;
  for (auto word = words.begin(); word != words.end();) {
    const auto next = word + (takes_value(*word) && word + 1 != words.end() ? 2 : 1);
    if (is_wanted(*word)) kept.insert(kept.end(), word, next);
    word = next;
  }
  return kept;
}

}  // namespace manx
