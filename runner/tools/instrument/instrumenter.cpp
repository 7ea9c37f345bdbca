#include "tools/instrument/instrumenter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "linker/compiler_command.hpp"
#include "linker/link_line.hpp"
#include "support/error.hpp"
#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"
#include "system/working_folder.hpp"
#include "tools/instrument/edited_copies.hpp"

namespace manx::instrument {
namespace {

namespace fs = std::filesystem;
using linking::Words;

// The bin folder of this installation.
fs::path programs() { return fs::read_symlink("/proc/self/exe").parent_path(); }

// The word after `option`, or the end.
Words::iterator value_of(Words& words, std::string_view option) {
  const auto found = std::ranges::find(words, option);
  return found == words.end() ? found : found + 1;
}

// A map, a list of dependencies or an import library would replace the build's own. Each word has one option.
void redirect_side_outputs(Words& words, const fs::path& folder) {
  for (size_t at = 0; at < words.size(); ++at) {
    for (const std::string option : {"-Wl,-Map", "-Wl,--Map", "-Wl,--dependency-file", "-Wl,--out-implib"}) {
      const std::string own = folder / option.substr(4);
      if (words[at].starts_with(option + '=')) words[at] = fmt::format("{}={}", option, own);
      if (words[at] == option && at + 1 < words.size()) words[at + 1] = "-Wl," + own;
    }
  }
}

void replace_object(linking::LinkLine& line, const LinkedUnit& linked, const InstrumentedUnit& unit) {
  const std::string name = unit.original->object.filename();
  const std::string bytes = read_file(unit.original->object);
  const auto is_original = [&](std::string_view member, std::string_view found) {
    return (member.empty() || fs::path(member).filename() == name) && found == bytes;
  };
  // An archive may be a copy by now.
  for (const std::string& input : line.inputs()) {
    if (line.original_of({.path = input}).path != linked.input) continue;
    for (const linking::ObjectFile& object : linking::read_objects(input, is_original))
      return line.replace(object, linking::read_objects(unit.copy.object).at(0), {});
  }
  throw InputError({linked.input}, fmt::format("it no longer has {}", name), "build the image again");
}

}  // namespace

fs::path Instrumenter::new_folder() {
  fs::path folder = fs::path(folder_.path()) / std::to_string(++folder_count_);
  fs::create_directory(folder);
  return folder;
}

InstrumentedUnit Instrumenter::compile(const UnitFiles& unit, const FileEdits& edits,
                                       std::string_view prelude, const Words& options) {
  InstrumentedUnit result{unit.entry, write_edited_copies(unit, edits, prelude, new_folder()), {}};
  result.copy.words.insert(result.copy.words.end(), options.begin(), options.end());
  Words words = result.copy.words;
  // A Unity test file may include the source that it tests.
  if (linking::has_text(read_file(unit.entry->object), "manx_includes_unity"))
    words.insert(words.begin(), {programs() / "manx", "collect", "--"});
  result.compiler = run_captured(words, result.copy.folder);
  return result;
}

std::string Instrumenter::preprocess(const UnitFiles& unit, const FileEdits& edits) {
  CompileEntry copy = write_edited_copies(unit, edits, "", new_folder());
  copy.words.emplace_back("-E");
  if (const CapturedRun run = run_captured(copy.words, copy.folder); run.status != 0) {
    throw InputError({shown_path(unit.entry->source.native())},
                     "the preprocessor fails on a copy of it:\n" + run.output, "build the image again");
  }
  return read_file(copy.object);
}

std::string Instrumenter::compile_probes(const CompileEntry& link, const Probes& probes) {
  std::string object = new_folder() / "manx_probes.o";
  Words words = compiler_of_link(link.words);
  for (const std::string& macro : probes.macros) words.push_back("-D" + macro);
  words.insert(words.end(), {"-w", "-O2", "-g", "-ffreestanding", "-ffunction-sections", "-fdata-sections",
                             "-I", programs() / "../include", "-c", "-x", "c",
                             programs() / "../share/manx/src/features/probes" / probes.file, "-o", object});
  if (const CapturedRun run = run_captured(words, link.folder); run.status != 0)
    throw InputError({}, "cannot compile Manx's probes: " + run.output, "check that Manx is installed whole");
  return object;
}

InstrumentedImage Instrumenter::link(const BuiltImage& image, std::span<const InstrumentedUnit> units,
                                     const Probes& probes) {
  const fs::path folder = new_folder();
  const std::string probes_object = compile_probes(image.link(), probes);
  const WorkingFolder working_folder(image.link().folder);
  Words words = image.link().words;
  const auto output = value_of(words, "-o");
  if (output == words.end())
    throw InputError({image.path()}, "its link command has no -o", "delete the image, and build it again");
  *output = new_folder() / "inputs";
  linking::LinkLine line(words);

  // `manx link` compiles a file again if its calls would miss a fake, and must then take the edited one.
  std::vector<CompileEntry> entries = image.database().entries;
  for (const InstrumentedUnit& unit : units) {
    for (const LinkedUnit& linked : image.units()) {
      if (linked.entry == unit.original) replace_object(line, linked, unit);
    }
    entries.push_back(unit.copy);
  }
  const std::string database = new_folder() / compile_database_name;
  write_whole_file(database, compile_database_text(entries));

  words.resize(place_of_compiler(words) + 1);
  if (const auto given = value_of(words, "--compile-commands"); given != words.end()) {
    *given = database;
  } else if (const auto options = value_of(words, "link"); options != words.end()) {
    words.insert(options, {"--compile-commands", database});
  }
  // A linker script may need a vendor's start-up object to come first, and libraries must come last.
  Words arguments = line.arguments();
  const auto is_object = [](const std::string& word) {
    return word.ends_with(".o") || word.ends_with(".obj");
  };
  arguments.insert(std::find_if(arguments.rbegin(), arguments.rend(), is_object).base(), probes_object);
  redirect_side_outputs(arguments, new_folder());
  words.insert(words.end(), arguments.begin(), arguments.end());
  const std::string path = folder / fs::path(image.path()).filename();
  words.insert(words.end(), {"-w", "-o", path});
  return {path, run_captured(words)};
}

}  // namespace manx::instrument
