#include "tools/ceedling/build/cache.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>
#include <filesystem>
#include <utility>

#include "support/text.hpp"
#include "system/files.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"

namespace manx::ceedling {
namespace {

std::string version_of_files(const Cache::Entry& entry) {
  Words versions;
  for (const Words* files : {&entry.inputs, &entry.outputs, &entry.folders}) {
    for (const std::string& file : *files) versions.push_back(version_of(file));
  }
  return digest_of(versions);
}

}  // namespace

std::string digest_of(const Words& words) {
  constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
  uint64_t hash = std::hash<std::string>()(fmt::format("{}", fmt::join(words, "\n")));
  std::string text;
  for (; text.size() < 8; hash /= digits.size()) text += digits[hash % digits.size()];
  return text;
}

std::string version_of(const std::string& path) {
  const std::optional<FileStatus> status = status_of(path);
  return status ? fmt::format("{} {}", status->inode, status->changed_ns) : "";
}

void write_if_changed(const std::string& path, std::string_view text) {
  if (std::filesystem::exists(path) && read_file(path) == text) return;
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), reported_by_the_write);
  write_whole_file(path, text);
}

// Each line is a letter for its field, and a C string.
Cache::Cache(std::string file) : file_(std::move(file)) {
  const std::string text = std::filesystem::exists(file_) ? read_file(file_) : "";
  Kept kept;
  for (const std::string_view line : split(text, "\n")) {
    const std::string value = unquote(line.substr(1)).value_or("");
    if (line[0] == 'r') kept.entry.result.push_back(value);
    if (line[0] == 'i') kept.entry.inputs.push_back(value);
    if (line[0] == 'o') kept.entry.outputs.push_back(value);
    if (line[0] == 'f') kept.entry.folders.push_back(value);
    if (line[0] == 'v') kept.version = value;
    if (line[0] == 'k') earlier_[value] = std::exchange(kept, {});
  }
}

Words Cache::get(const std::string& key, const std::function<Entry()>& work) {
  const auto found = earlier_.find(key);
  const bool holds =
      found != earlier_.end() && found->second.version == version_of_files(found->second.entry);
  const Entry entry = holds ? found->second.entry : work();
  const std::scoped_lock lock(mutex_);
  inputs_.insert(entry.inputs.begin(), entry.inputs.end());
  folders_.insert(entry.folders.begin(), entry.folders.end());
  if (!entry.inputs.empty()) used_[key] = holds ? found->second : Kept{entry, version_of_files(entry)};
  return entry.result;
}

void Cache::save() const {
  std::string text;
  const auto add = [&](char field, const Words& values) {
    for (const std::string& value : values) text += field + quote(value) + '\n';
  };
  for (const auto& [key, kept] : used_) {
    add('r', kept.entry.result);
    add('i', kept.entry.inputs);
    add('o', kept.entry.outputs);
    add('f', kept.entry.folders);
    add('v', {kept.version});
    add('k', {key});
  }
  write_if_changed(file_, text);
}

}  // namespace manx::ceedling
