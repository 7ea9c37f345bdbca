#include "coverage/folder.hpp"

#include <fmt/format.h>

#include <set>

#include <algorithm>
#include <cctype>
#include <utility>
#include "coverage/data_file.hpp"
#include "coverage/tracefile.hpp"
#include "system/files.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"
#include "wire/crc.hpp"

namespace manx::coverage {
namespace {

namespace fs = std::filesystem;

// It marks the folder as ours, and says which build it is about.
constexpr const char* label_file = "manx-coverage.txt";

std::string contents_if_any(const fs::path& path) { return fs::is_regular_file(path) ? read_file(path) : ""; }

void remove_files(const fs::path& folder, std::string_view suffix) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == suffix) fs::remove(entry.path());
  }
}

Descriptor lock_folder(const fs::path& path) { return lock_file(path); }

std::string trouble_with(const fs::filesystem_error& error) {
  return fmt::format("cannot write coverage to {}: {}", error.path1().string(), error.code().message());
}

}  // namespace

std::string plain_file_name(std::string_view name) {
  std::string plain(name.substr(0, 120));
  std::ranges::replace_if(
      plain, [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '.' && c != '-'; },
      '_');
  if (plain.empty() || plain.front() == '.' || plain.front() == '-') plain.insert(0, "_");
  return plain == name ? plain : fmt::format("{}-{:08x}", plain, crc_of(UINT32_MAX, name));
}

Folder::Folder(fs::path path, const CounterMap& map, bool is_shared) try
    : path_(std::move(path)), map_(map), is_shared_(is_shared) {
  std::string stamps;
  for (const Unit& unit : map.units()) stamps += bytes_of(unit.notes.stamp);
  label_ = fmt::format("format 1\nbuild {:08x}\n", crc_of(UINT32_MAX, stamps));

  fs::create_directories(path_);
  const Descriptor turn = lock_folder(path_);
  if (fs::is_empty(path_)) write_whole_file(path_ / label_file, label_);
  if (!fs::exists(path_ / label_file)) {
    throw InputError({path_.native()}, "the folder holds files that --coverage did not write",
                     "give --coverage another folder");
  }
  fs::create_directories(path_ / "tests");
} catch (const fs::filesystem_error& error) {
  throw InputError({}, trouble_with(error), "give --coverage a folder that you may write to");
}

// What an earlier run left goes only when there is something to put in its place.
Descriptor Folder::take_turn() {
  Descriptor turn = lock_folder(path_);
  if (std::exchange(has_written_, true) || (is_shared_ && contents_if_any(path_ / label_file) == label_))
    return turn;
  remove_files(path_, ".gcda");
  remove_files(path_, ".gcno");
  remove_files(path_ / "tests", ".info");
  write_whole_file(path_ / label_file, label_);
  return turn;
}

void Folder::write_test(std::string_view name, const Counts& counts) try {
  const Descriptor turn = take_turn();
  // lcov refuses a tracefile that has no records.
  if (const std::string text = tracefile(map_, name, counts); !text.empty())
    write_whole_file(path_ / "tests" / (plain_file_name(name) + ".info"), text);
} catch (const fs::filesystem_error& error) {
  throw RigError(trouble_with(error), "give --coverage another folder");
}

void Folder::write_run(const Counts& counts) try {
  const Descriptor turn = take_turn();
  std::set<std::string> stems;
  for (size_t unit = 0; unit < map_.units().size(); ++unit) {
    std::string stem = plain_file_name(map_.units()[unit].stem.filename().native());
    while (!stems.insert(stem).second) stem.insert(0, fmt::format("{}-", unit));
    const fs::path data = path_ / (stem + ".gcda");
    write_whole_file(path_ / (stem + ".gcno"), map_.units()[unit].notes_bytes);
    write_whole_file(data, data_file(map_, unit, counts, contents_if_any(data)));
  }
} catch (const fs::filesystem_error& error) {
  throw RigError(trouble_with(error), "give --coverage another folder");
}

}  // namespace manx::coverage
