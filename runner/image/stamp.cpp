#include "image/stamp.hpp"

#include <gelf.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "elf/debug_info.hpp"
#include "elf/records.hpp"
#include "elf/source_files.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

struct RecordedFile {
  std::string spelling;  // as in the objects
  Address address = 0;   // of code from it
  std::string path;      // empty until it is found
};

// By name, as in StampedSource.
using RecordedFiles = std::map<std::string, RecordedFile>;

RecordedFiles files_of_tests_and_checks(const ElfFile& elf, DebugInfo& debug_info) {
  RecordedFiles files;
  std::set<std::pair<std::string_view, std::string_view>> seen;
  const auto add = [&](std::string_view file, Address address) {
    if (seen.emplace(file.starts_with('/') ? "" : debug_info.folder_at(address), file).second)
      files.emplace(debug_info.recorded_path(file, address), RecordedFile{std::string(file), address, ""});
  };
  read_records(elf.section(MANX_SECTION_RECORDS), elf.word_bytes(), [&](const Record& record) {
    // A record with a file and an address is that of a table entry.
    if (record.file.empty() || record.address == 0) return;
    const Address function =
        record.address + static_cast<Address>(load<int32_t>(elf.bytes_from(record.address)));
    add(record.file, elf.code_address(function));
  });
  for (const Site& site : read_sites(elf.section(MANX_SECTION_SITES), elf.word_bytes()))
    add(site.file, site.address - 1);
  return files;
}

// The one of `paths` that ends most like `name`, if one does.
std::optional<std::string> likest_path(std::string_view name, const std::set<std::string>& paths) {
  std::map<size_t, std::vector<std::string>> by_tail;
  for (const std::string& path : paths) by_tail[common_tail(name, path)].push_back(path);
  by_tail.erase(0);
  if (by_tail.empty() || by_tail.rbegin()->second.size() != 1) return std::nullopt;
  return by_tail.rbegin()->second.front();
}

// The files that the ends of `name` lead to, from the folders of the sources and those above them.
std::set<std::string> files_near(const std::set<std::string>& sources, std::string_view name) {
  std::set<std::filesystem::path> folders;
  for (std::filesystem::path folder : sources) {
    while (folders.insert(folder = folder.parent_path()).second) {
    }
  }
  std::set<std::string> found;
  for (std::string_view end = name; found.empty() && !end.empty();
       end.remove_prefix(std::min(end.find('/'), end.size() - 1) + 1)) {
    for (const std::filesystem::path& folder : folders) {
      std::string path = (folder / end).lexically_normal();
      if (change_time_ns(path)) found.insert(std::move(path));
    }
  }
  return found;
}

// Each source is a translation unit, and a prefix map keeps the end of its path. That shows the maps.
void find_paths(RecordedFiles& files, const std::set<std::string>& sources, DebugInfo& debug_info) {
  const std::map<std::string, std::string> units = debug_info.unit_files();
  std::set<std::string> unit_names;
  for (const auto& unit : units) unit_names.insert(unit.first);
  PrefixMaps maps;
  for (const std::string& source : sources) {
    if (!units.contains(source)) maps.learn(likest_path(source, unit_names).value_or(source), source);
  }
  for (auto& [name, file] : files) {
    const std::string unstamped =
        units.contains(name) ? name : debug_info.unstamped_path(file.spelling, file.address);
    const std::string known = maps.undo(unstamped).value_or(unstamped);
    const bool is_there = known.starts_with('/') && change_time_ns(known);
    file.path = is_there ? known : likest_path(name, files_near(sources, name)).value_or("");
    if (!file.path.empty()) maps.learn(name, file.path);
  }
  // A fault's place may be in the code under test.
  for (const auto& [name, spelling] : units) {
    if (const std::string path = maps.undo(name).value_or(name); path.starts_with('/'))
      files.emplace(name, RecordedFile{spelling, 0, path});
  }
}

// A build tool takes an object for current if its source has an old date, which an edited copy may have.
class ObjectFiles {
 public:
  void add(const std::string& path) {
    if (const std::optional<int64_t> time = change_time_ns(path)) objects_.push_back({path, *time, ""});
  }

  bool any_predates(const RecordedFile& file, int64_t changed_ns) {
    return std::ranges::any_of(objects_, [&](Object& object) {
      if (object.written_ns >= changed_ns) return false;
      if (object.bytes.empty()) object.bytes = read_file(object.path);
      return contains(object.bytes, '\0' + file.spelling + '\0');
    });
  }

 private:
  struct Object {
    std::string path;
    int64_t written_ns;
    std::string bytes;
  };

  std::vector<Object> objects_;
};

uint64_t checksum_as_compiled(const RecordedFile& file, ObjectFiles& objects) try {
  const std::optional<int64_t> changed_ns = change_time_ns(file.path);
  return changed_ns && !objects.any_predates(file, *changed_ns) ? source_checksum(read_file(file.path)) : 0;
} catch (const InputError&) {
  return 0;
}

std::optional<uint64_t> offset_of_stamp_header(Elf* elf) {
  GElf_Ehdr file;
  size_t names = 0;
  gelf_getehdr(elf, &file);
  elf_getshdrstrndx(elf, &names);
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    GElf_Shdr header;
    const char* name = gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : nullptr;
    if (name != nullptr && name == std::string_view(MANX_SECTION_SOURCES))
      return file.e_shoff + elf_ndxscn(section) * file.e_shentsize;
  }
  return std::nullopt;
}

// The bytes go at the end of the file. Only the last write, to the section's header, makes them count.
void write_stamp(const ElfFile& elf, uint64_t header, std::string_view stamp) {
  const Descriptor file = open_to_patch(elf.path());
  const uint64_t end = std::filesystem::file_size(elf.path());
  const uint64_t size = stamp.size();
  const size_t field =
      elf.word_bytes() == 8 ? offsetof(Elf64_Shdr, sh_offset) : offsetof(Elf32_Shdr, sh_offset);
  if (!file || !write_at(file, end, stamp) ||
      !write_at(file, header + field,
                std::string(bytes_of(end, elf.word_bytes())).append(bytes_of(size, elf.word_bytes())))) {
    throw InputError({elf.path()}, "cannot write to the image: " + system_reason(),
                     "check its permissions, and that it is not running");
  }
}

}  // namespace

void stamp_image(const std::string& image, const std::vector<std::string>& inputs) {
  const ElfFile elf(image);
  // A stripped image is refused when it is run. A second stamp would vouch for edits since the first.
  const std::optional<uint64_t> header = offset_of_stamp_header(elf.handle());
  if (!header || !read_stamp(elf.section(MANX_SECTION_SOURCES)).empty()) return;

  ObjectFiles objects;
  std::set<std::string> sources;
  for (const std::string& input : inputs) {
    if (input.ends_with(".o") || input.ends_with(".obj")) {
      objects.add(input);
    } else {
      sources.insert(std::filesystem::absolute(input).lexically_normal());
    }
  }
  DebugInfo debug_info(elf);
  RecordedFiles files = files_of_tests_and_checks(elf, debug_info);
  find_paths(files, sources, debug_info);

  const std::filesystem::path folder = std::filesystem::canonical(image).parent_path();
  std::string stamp;
  for (const auto& [name, file] : files) {
    if (file.path.empty()) continue;
    const uint64_t checksum = checksum_as_compiled(file, objects);
    // A relative path keeps the image the same wherever the tree is built, which is what a prefix map is for.
    const std::string path =
        file.path == name ? "" : std::filesystem::path(file.path).lexically_relative(folder);
    stamp.append(bytes_of(checksum)).append(name).append(1, '\0').append(path).append(1, '\0');
  }
  if (!stamp.empty()) write_stamp(elf, *header, stamp);
}

}  // namespace manx
