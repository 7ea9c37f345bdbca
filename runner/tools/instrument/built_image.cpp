#include "tools/instrument/built_image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>

#include "linker/compiler_command.hpp"
#include "linker/link_record.hpp"
#include "linker/link_words.hpp"
#include "linker/object_file.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/helper_program.hpp"
#include "system/text_file.hpp"
#include "system/working_folder.hpp"
#include "tools/clang/real_path.hpp"

namespace manx::instrument {
namespace {

namespace fs = std::filesystem;

CompileEntry link_of(const std::string& image) {
  if (std::error_code missing; !fs::is_regular_file(image, missing))
    throw InputError({image}, "there is no such image", "build it first");
  if (std::optional<CompileEntry> link = read_link_record(clang::real_path(image))) return std::move(*link);
  throw InputError({image},
                   fmt::format("there is no {}, which says how it was linked", link_record_path(image)),
                   "name the image where it was built. Without CMake, link it with 'manx link -- COMMAND'");
}

bool is_own_part(const CompileEntry& entry) {
  return contains(entry.object.native(), "manx_parts/CMakeFiles/");
}

// The real paths of all that it reads. Empty if the compiler fails.
std::optional<std::set<std::string>> files_read_by(std::vector<std::string> words, const fs::path& folder) {
  words.insert(words.end(), {"-w", "-M", "-MT", "unit"});
  try {
    CapturedRun run = run_captured(words, folder);
    if (run.status != 0) return std::nullopt;
    for (size_t at = 0; (at = run.output.find("\\\n", at)) != npos;) run.output.replace(at, 2, " ");
    for (size_t at = 0; (at = run.output.find("$$", at)) != npos; ++at) run.output.erase(at, 1);
    for (size_t at = 0; (at = run.output.find_first_of("'\"", at)) != npos; at += 2)
      run.output.insert(at, "\\");
    std::set<std::string> files;
    for (const std::string& word : words_of_command(run.output))
      files.insert(clang::real_path(folder / word));
    return files;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<std::set<std::string>> files_of_units(const std::vector<WantedUnit>& units) {
  std::vector<std::vector<std::string>> commands;
  commands.reserve(units.size());
  for (const WantedUnit& unit : units) commands.push_back(without_outputs(clang::plain_command(*unit.entry)));
  std::vector<std::optional<std::set<std::string>>> read(units.size());
  run_in_parallel(units.size(), 0, [&](size_t index) {
    read[index] = files_read_by(commands[index], units[index].entry->folder);
  });
  std::vector<std::set<std::string>> files;
  for (size_t index = 0; index < units.size(); ++index) {
    if (!read[index]) {
      throw InputError({shown_path(units[index].entry->source.native())},
                       "the compiler cannot list what this file includes", "build the image again");
    }
    files.push_back(std::move(*read[index]));
  }
  return files;
}

}  // namespace

BuiltImage::BuiltImage(std::string path, const clang::CompileDatabase& database)
    : path_(std::move(path)), database_(database), link_(link_of(path_)) {
  std::multimap<std::string, const CompileEntry*, std::less<>> by_name;
  for (const CompileEntry& entry : database.entries) {
    if (clang::is_c_or_cpp_source(entry.source) && !is_own_part(entry))
      by_name.emplace(entry.object.filename(), &entry);
  }
  const WorkingFolder folder(link_.folder);
  std::set<std::string> seen;
  for (const std::string& input : linking::with_plain_inputs(link_.words)) {
    if (input.starts_with('-') || !seen.insert(input).second) continue;
    const auto take = [&](std::string_view name, const auto& is_same) {
      const auto [first, end] = by_name.equal_range(fs::path(name).filename().native());
      const auto found = std::find_if(first, end, [&](const auto& named) {
        std::error_code missing;
        return fs::exists(named.second->object, missing) && is_same(named.second->object);
      });
      if (found != end) units_.push_back({found->second, clang::real_path(found->second->source), input});
    };
    if (!input.ends_with(".a")) {
      take(input, [&](const fs::path& object) {
        std::error_code missing;
        return fs::equivalent(object, input, missing);
      });
      continue;
    }
    // An archive keeps only the name and the bytes.
    linking::read_objects(input, [&](std::string_view member, std::string_view bytes) {
      take(member, [&](const fs::path& object) {
        return file_size(object) == bytes.size() && read_file(object) == bytes;
      });
      return false;
    });
  }
}

void BuiltImage::refuse_stale(const CompileEntry& entry, const std::string& file) const {
  std::error_code missing;
  const auto built = fs::last_write_time(entry.object, missing);
  if (fs::last_write_time(file, missing) <= built && built <= fs::last_write_time(path_, missing)) return;
  throw InputError({shown_path(file)}, fmt::format("the file has changed since {} was built", path_),
                   "build the image again");
}

std::vector<WantedUnit> units_with(const std::set<std::string>& files, const std::deque<BuiltImage>& images) {
  std::vector<WantedUnit> units;
  std::map<const CompileEntry*, size_t> places;
  for (const BuiltImage& image : images) {
    for (const LinkedUnit& unit : image.units()) {
      if (!places.emplace(unit.entry, units.size()).second) continue;
      units.push_back({unit.entry, {}});
    }
  }
  const std::vector<std::set<std::string>> read = files_of_units(units);
  for (size_t index = 0; index < units.size(); ++index) {
    std::set<std::string>& wanted = units[index].files;
    std::ranges::set_intersection(files, read[index], std::inserter(wanted, wanted.end()));
  }
  // A copy is compiled from every header as it is now, so each must be as the image had it.
  for (const BuiltImage& image : images) {
    for (const LinkedUnit& unit : image.units()) {
      const size_t place = places[unit.entry];
      if (units[place].files.empty()) continue;
      for (const std::string& file : read[place]) image.refuse_stale(*unit.entry, file);
    }
  }
  std::erase_if(units, [](const WantedUnit& unit) { return unit.files.empty(); });
  return units;
}

}  // namespace manx::instrument
