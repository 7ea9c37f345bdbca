#include "tools/instrument/edited_copies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"
#include "tools/clang/real_path.hpp"

namespace manx::instrument {
namespace {

namespace fs = std::filesystem;

struct Copy {
  fs::path path;
  std::string name;  // as the compiler knew the original
};

using Copies = std::map<std::string, Copy>;

Copies files_to_copy(const UnitFiles& unit, const FileEdits& edits, const std::string& source) {
  Copies copies{{source, {}}};
  for (size_t count = 0; std::exchange(count, copies.size()) != copies.size();) {
    for (const Inclusion& inclusion : unit.inclusions) {
      if (!edits.contains(inclusion.included) && !copies.contains(inclusion.included)) continue;
      if (std::string& name = copies[inclusion.included].name; name.empty()) name = inclusion.found_as;
      if (!inclusion.file.empty()) copies.try_emplace(inclusion.file);
    }
  }
  for (const Inclusion& inclusion : unit.inclusions) {
    if (const auto copy = copies.find(inclusion.included); copy != copies.end() && copy->second.name.empty())
      copy->second.name = inclusion.found_as;
  }
  return copies;
}

void redirect_includes(const std::string& file, const UnitFiles& unit, const Copies& copies, Edits& edits) {
  std::set<Range> seen;
  for (const Inclusion& inclusion : unit.inclusions) {
    if (inclusion.file != file || !seen.insert(inclusion.directive).second) continue;
    const auto copy = copies.find(inclusion.included);
    const fs::path beside = fs::path(file).parent_path() / inclusion.written;
    if (copy != copies.end() || clang::real_path(beside) == inclusion.included) {
      edits.replace(inclusion.directive,
                    fmt::format("#include \"{}\"",
                                copy != copies.end() ? copy->second.path.native() : inclusion.found_as));
    }
  }
}

void write_copy(const Copy& copy, std::string_view text, std::string_view prelude) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  fs::create_directories(copy.path.parent_path());
  std::ofstream file(copy.path, std::ios::binary);
  file << "#ifndef MANX_HAS_PRELUDE\n#define MANX_HAS_PRELUDE\n"
       << prelude << "\n#endif\n#line 1 " << quote(copy.name) << '\n'
       << text << std::flush;
  if (!file) throw RigError("cannot write " + copy.path.string(), "set TMPDIR to a folder that has room");
}

}  // namespace

CompileEntry write_edited_copies(const UnitFiles& unit, const FileEdits& edits, std::string_view prelude,
                                 const fs::path& folder) {
  const CompileEntry& original = *unit.entry;
  const std::string source = clang::real_path(original.source);
  Copies copies = files_to_copy(unit, edits, source);
  size_t count = 0;
  for (auto& [file, copy] : copies) copy.path = folder / std::to_string(++count) / fs::path(file).filename();

  CompileEntry entry{original.folder, copies[source].path, folder / original.object.filename(),
                     without_outputs(clang::plain_command(original))};
  // The source, and any header of -include.
  for (size_t index = 1; index < entry.words.size(); ++index) {
    std::string& word = entry.words[index];
    if (word.starts_with('-')) continue;
    std::string file = clang::real_path(original.folder / word);
    for (const Inclusion& inclusion : unit.inclusions) {
      if (entry.words[index - 1] == "-include" && inclusion.file.empty() && inclusion.written == word)
        file = inclusion.included;
    }
    if (const auto copy = copies.find(file); copy != copies.end())
      copy->second.name = std::exchange(word, copy->second.path);
  }
  for (const auto& [file, copy] : copies) {
    const auto given = edits.find(file);
    Edits own = given != edits.end() ? given->second : Edits();
    redirect_includes(file, unit, copies, own);
    write_copy(copy, own.apply(clang::read_source(file)), prelude);
    // For an #include that only the user's compiler comes to.
    entry.words.insert(entry.words.end(), {"-idirafter", fs::path(file).parent_path()});
  }
  entry.words.insert(entry.words.end(), {"-w", "-o", entry.object});
  return entry;
}

}  // namespace manx::instrument
