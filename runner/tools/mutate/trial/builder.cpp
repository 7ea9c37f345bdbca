#include "tools/mutate/trial/builder.hpp"

#include <fmt/format.h>
#include <manx/detail/mutants.h>

#include <algorithm>
#include <cstddef>
#include <exception>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "support/bytes.hpp"
#include "support/parallel.hpp"
#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"

namespace manx::mutate {
namespace {

using instrument::FileEdits;

// The probes send a bit for each, in one value.
constexpr size_t max_switches = 200'000;

constexpr std::string_view switch_prelude = R"(#ifdef __cplusplus
extern "C" bool
#else
extern _Bool
#endif
manx_mutant(unsigned) __attribute__((__nothrow__, __leaf__));)";

std::string with_state(std::string text, const Switch& toggle, size_t number) {
  const char* state =
      toggle.is_in_constexpr ? "(!__builtin_is_constant_evaluated() && manx_mutant({}))" : "manx_mutant({})";
  if (const size_t at = text.find(switch_state); at != npos)
    text.replace(at, 1, fmt::format(fmt::runtime(state), number));
  return text;
}

FileEdits switches_of(const std::vector<Mutant*>& mutants) {
  FileEdits edits;
  for (size_t index = 0; index < mutants.size(); ++index) {
    const Mutant* mutant = mutants[index];
    if (mutant == nullptr || !mutant->toggle) continue;
    edits[mutant->file].wrap(mutant->range,
                             ' ' + with_state(mutant->toggle->before, *mutant->toggle, index + 1),
                             with_state(mutant->toggle->after, *mutant->toggle, index + 1));
  }
  return edits;
}

instrument::Probes probes_for(size_t mutant_count) {
  return {"mutants.c", {fmt::format("MANX_MUTANT_COUNT={}", mutant_count)}};
}

bool links(const instrument::BuiltImage& image, const CompileEntry* entry) {
  return std::ranges::count(image.units(), entry, &instrument::LinkedUnit::entry) != 0;
}

bool links_any(const instrument::BuiltImage& image, std::span<const instrument::InstrumentedUnit> units) {
  return std::ranges::any_of(units, [&](const auto& unit) { return links(image, unit.original); });
}

std::string trouble_of(const CapturedRun& run) { return run.output.empty() ? "it was stopped" : run.output; }

std::string first_error(std::string_view output) {
  for (const std::string_view line : split(output, "\n")) {
    if (const size_t at = line.find("error: "); at != npos) return printable(line.substr(at + 7));
    if (const size_t at = line.find("undefined reference"); at != npos) return printable(line.substr(at));
  }
  return printable(abridge(trim(output)));
}

}  // namespace

std::vector<const SurveyedUnit*> Builder::units_of(const FileEdits& edits) const {
  std::vector<const SurveyedUnit*> units;
  for (const SurveyedUnit& unit : survey_.units) {
    if (std::ranges::any_of(unit.sources, [&](const std::string& file) { return edits.contains(file); }))
      units.push_back(&unit);
  }
  return units;
}

Builder::Units Builder::compile(std::span<const SurveyedUnit* const> units, const FileEdits& edits) {
  Units compiled(units.size());
  std::vector<std::exception_ptr> errors(units.size());
  run_in_parallel(units.size(), 0, [&](size_t index) {
    try {
      compiled[index] = instrumenter_.compile(units[index]->files, edits, switch_prelude, {"-Wno-narrowing"});
    } catch (const std::invalid_argument& crossed) {
      compiled[index] = {units[index]->files.entry, {}, {1, crossed.what()}};
    } catch (const std::exception&) {
      errors[index] = std::current_exception();
    }
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
  return compiled;
}

bool Builder::is_named_by(const instrument::InstrumentedUnit& unit, const Mutant& mutant) const {
  const SourceText& text = survey_.files.at(mutant.file).text;
  const std::string name = std::filesystem::path(mutant.file).filename();
  for (int line = text.line_of(mutant.range.begin); line <= text.line_of(mutant.range.end); ++line) {
    if (contains(unit.compiler.output, fmt::format("{}:{}:", name, line))) return true;
  }
  return false;
}

std::string Builder::compile_switches(std::vector<Mutant*>& mutants, Units& compiled) {
  const std::vector<const SurveyedUnit*> units = units_of(switches_of(mutants));
  compiled.resize(units.size());
  for (std::vector<const SurveyedUnit*> waiting = units; !waiting.empty();) {
    FileEdits changed;
    for (instrument::InstrumentedUnit& unit : compile(waiting, switches_of(mutants))) {
      const auto place =
          std::ranges::find(units, unit.original, [](const SurveyedUnit* any) { return any->files.entry; });
      bool is_mended = unit.has_compiled();
      for (Mutant*& mutant : mutants) {
        if (unit.has_compiled() || mutant == nullptr || !is_named_by(unit, *mutant)) continue;
        changed.try_emplace(mutant->file);
        std::exchange(mutant, nullptr)->toggle.reset();
      }
      for (const std::string& file : (*place)->sources) is_mended |= changed.contains(file);
      if (!is_mended) return trouble_of(unit.compiler);
      compiled[static_cast<size_t>(place - units.begin())] = std::move(unit);
    }
    waiting = units_of(changed);
  }
  return "";
}

std::string Builder::link(const Units& units, size_t mutant_count, ImagePaths& paths) {
  paths.assign(images_.size(), "");
  for (size_t index = 0; index < images_.size(); ++index) {
    if (!links_any(images_[index], units)) continue;
    const instrument::InstrumentedImage copy =
        instrumenter_.link(images_[index], units, probes_for(mutant_count));
    if (!copy.has_linked()) return trouble_of(copy.linker);
    paths[index] = copy.path;
  }
  return "";
}

// Each test file may include the source, so a unit is compiled only once an image needs it.
std::string Builder::build_each(const FileEdits& edits, const std::function<bool()>& wants_more,
                                const UseImage& use) {
  std::vector<const SurveyedUnit*> waiting = units_of(edits);
  Units units;
  for (size_t place = 0; place < images_.size() && wants_more() && !was_interrupted(); ++place) {
    const instrument::BuiltImage& image = images_[place];
    const auto needed = std::ranges::partition(
        waiting, [&](const SurveyedUnit* unit) { return !links(image, unit->files.entry); });
    for (instrument::InstrumentedUnit& unit : compile(needed, edits)) {
      if (!unit.has_compiled()) return trouble_of(unit.compiler);
      units.push_back(std::move(unit));
    }
    waiting.erase(needed.begin(), needed.end());
    if (!links_any(image, units)) continue;
    const instrument::InstrumentedImage copy = instrumenter_.link(image, units, probes_for(0));
    if (!copy.has_linked()) return trouble_of(copy.linker);
    use(place, copy.path);
  }
  return "";
}

// Otherwise every mutant of the file would seem to be invalid.
void Builder::refuse_unbuildable(const std::string& file) {
  const auto [copies, is_new] = unchanged_copies_.try_emplace(file, images_.size());
  if (was_interrupted() || !is_new) return;
  ImagePaths& paths = copies->second;
  const std::string trouble = build_each(
      {{file, {}}}, [] { return true; }, [&](size_t place, const std::string& path) { paths[place] = path; });
  if (!trouble.empty() && !was_interrupted()) {
    throw InputError({shown_path(file)},
                     "even an unchanged copy of it cannot be built:\n" + indent(trim(trouble), "    | "),
                     "build the image again. If it fills the chip, add SPLIT or build with -Os");
  }
}

const std::string& Builder::unchanged_copy(const std::string& file, size_t place) {
  refuse_unbuildable(file);
  return unchanged_copies_.at(file)[place];
}

void Builder::build_switched(std::vector<Mutant*> mutants,
                             const std::function<void(const SwitchedBuild&)>& use) {
  if (mutants.empty() || was_interrupted()) return;
  if (mutants.size() <= max_switches) {
    Units units;
    SwitchedBuild built;
    if (compile_switches(mutants, units).empty() && link(units, mutants.size(), built.images).empty()) {
      built.mutants = std::move(mutants);
      return use(built);
    }
    std::erase(mutants, nullptr);
    if (mutants.empty() || was_interrupted()) return;
    refuse_unbuildable(mutants.front()->file);
    if (mutants.size() == 1) return mutants.front()->toggle.reset();
  }
  const auto middle = mutants.begin() + std::ssize(mutants) / 2;
  build_switched({mutants.begin(), middle}, use);
  build_switched({middle, mutants.end()}, use);
}

void Builder::build_alone(Mutant& mutant, const UseImage& use) {
  FileEdits edits;
  edits[mutant.file].replace(mutant.range, ' ' + mutant.replacement + ' ');
  const std::string trouble = build_each(edits, [&] { return mutant.fate == Fate::not_run; }, use);
  if (trouble.empty()) return;
  refuse_unbuildable(mutant.file);
  if (was_interrupted()) return;
  // A full chip or a full disk says nothing about the change.
  const std::string name = std::filesystem::path(mutant.file).filename();
  const bool is_wrong =
      contains(trouble, "undefined ") ||
      (contains(trouble, name + ':') && contains(trouble, " error: ") && !contains(trouble, "fatal error: "));
  mutant.fate = is_wrong ? Fate::invalid : Fate::undecided;
  mutant.reason = "it cannot be built: " + first_error(trouble);
}

std::string Builder::choose_from_start(const std::string& image, uint32_t mutant, uint32_t step_limit) {
  const std::filesystem::path copy = instrumenter_.new_folder() / std::filesystem::path(image).filename();
  std::filesystem::copy_file(image, copy);
  const ManxMutantChoice first{MANX_MUTANTS_MARK, MANX_MUTANTS_RECORD, MANX_MUTANTS_NO_LIMIT};
  const ManxMutantChoice choice{MANX_MUTANTS_MARK, mutant, step_limit};
  std::fstream file(copy, std::ios::in | std::ios::out | std::ios::binary);
  const size_t at = (std::ostringstream() << file.rdbuf()).str().find(bytes_of(first));
  if (at == npos || !(file.seekp(static_cast<std::streamoff>(at)) << bytes_of(choice) << std::flush))
    throw RigError("cannot choose a mutant in " + copy.string(), "set TMPDIR to a folder that has room");
  return copy;
}

}  // namespace manx::mutate
