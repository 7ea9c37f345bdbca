#include "elf/source_files.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "elf/records.hpp"
#include "support/error.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

// A touch of the image changes only the later of the two.
int64_t link_time_ns(const std::string& image) {
  const FileStatus status = status_of(image).value_or(FileStatus());
  return std::min(status.modified_ns, status.born_ns.value_or(INT64_MAX));
}

}  // namespace

// FNV-1a, folded.
uint64_t source_checksum(std::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  constexpr uint64_t limit = uint64_t{1} << 52;
  return (hash ^ hash >> 52) % limit + 1;
}

std::optional<int64_t> change_time_ns(const std::string& path) {
  const std::optional<FileStatus> status = status_of(path);
  return status && status->is_regular ? std::optional(status->changed_ns) : std::nullopt;
}

size_t common_tail(std::string_view a, std::string_view b) {
  auto size =
      static_cast<size_t>(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
  const auto starts_a_name = [&](std::string_view path) {
    return size == path.size() || path[path.size() - size - 1] == '/';
  };
  while (size != 0 && !(starts_a_name(a) && starts_a_name(b))) --size;
  return size;
}

void PrefixMaps::learn(std::string_view name, std::string_view path) {
  const size_t tail = common_tail(name, path);
  if (name != path) folders_.emplace(name.substr(0, name.size() - tail), path.substr(0, path.size() - tail));
}

std::optional<std::string> PrefixMaps::undo(std::string_view name) const {
  for (const auto& [prefix, folder] : folders_) {
    if (!name.starts_with(prefix) || (prefix.empty() && name.starts_with('/'))) continue;
    std::string path = folder + std::string(name.substr(prefix.size()));
    if (change_time_ns(path)) return path;
  }
  return std::nullopt;
}

SourceFiles::SourceFiles(const ElfFile& elf) : elf_(elf) {
  for (const StampedSource& source : read_stamp(elf.section(MANX_SECTION_SOURCES))) {
    has_stamp_ = true;
    std::string path(source.name);
    if (!source.path.empty()) {
      std::error_code gone;
      path = (std::filesystem::canonical(elf.path(), gone).parent_path() / source.path).lexically_normal();
      // The image may have been copied away from its tree.
      if (!change_time_ns(path)) continue;
      maps_.learn(source.name, path);
    }
    checksums_.emplace(path, source.checksum);
    paths_.emplace(source.name, std::move(path));
  }
}

std::optional<std::string> SourceFiles::path_of(std::string_view name) const {
  const auto found = paths_.find(name);
  return found != paths_.end() ? found->second : maps_.undo(name);
}

std::optional<std::string> SourceFiles::compiled_text(const std::string& path) const try {
  const std::optional<int64_t> changed = change_time_ns(path);
  if (!changed) return std::nullopt;
  // An image with no stamp has only its own age to go by.
  if (!has_stamp_)
    return *changed <= link_time_ns(elf_.path()) ? std::optional(read_file(path)) : std::nullopt;
  const auto stamped = checksums_.find(path);
  if (stamped == checksums_.end()) return std::nullopt;
  std::string text = read_file(path);
  return source_checksum(text) == stamped->second ? std::optional(std::move(text)) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace manx
