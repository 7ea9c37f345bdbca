#include "linker/source_analysis.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "linker/compiler_output.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

// Returns whether the IR is known to be that of the object.
bool read_llvm_ir(ObjectSource& source, const Fakes& fakes, const Words& options, SourceAnalysis& analysis) {
  Words query = joined(options, {"-S", "-emit-llvm", "-g0", "-Xclang", "-disable-llvm-passes"});
  for (const auto& [symbol, fake] : fakes.by_symbol) {
    if (fake.is_built_in) query.push_back("-fno-builtin-" + fake.name);
  }
  const std::optional<std::string> text = source.output(query);
  if (!text) return false;
  UnoptimisedCode code = read_llvm_functions(*text);
  analysis.pure_functions = std::move(code.pure);
  const std::optional<CompileCommand>& command = source.command();
  if (!command || !source.has_verified_command()) return false;

  for (const Definition& definition : code.definitions) code.declared.insert(definition.symbol);
  analysis.used_functions = std::move(code.declared);
  const Words all_options = joined(command->words, options);
  analysis.units = {{.is_optimised = options_optimise(all_options),
                     .options = all_options,
                     .definitions = std::move(code.definitions)}};
  analysis.has_every_definition = true;
  return true;
}

void read_debug_information(ObjectSource& source, std::vector<CompiledUnit> units, SourceAnalysis& analysis) {
  if ((units.empty() || units.front().options.empty()) && source.has_verified_command()) {
    if (const std::optional<ObjectFile> copy = source.compile(with_debug_information()))
      units = read_units(*copy);
  }
  if (units.empty()) units.emplace_back();
  analysis.has_every_definition = std::ranges::all_of(units, [](const CompiledUnit& unit) {
    return unit.describes_functions && !(unit.is_from_clang && unit.is_optimised);
  });
  analysis.units = std::move(units);
}

void preprocess(ObjectSource& source, const Fakes& fakes, const Words& options, SourceAnalysis& analysis) {
  const bool defines_every_fake = std::ranges::all_of(
      fakes.by_symbol, [&](const auto& fake) { return defines_fake(source.code(), fake.second); });
  // Clang cannot tell the macros that a file uses from those that it only has.
  const char* macros = !source.is_from_clang() ? "-dU" : analysis.used_functions ? "-dM" : "-dD";
  const std::optional<std::string> text =
      defines_every_fake ? std::string() : source.output(joined(options, {"-E", "-P", macros}));
  if (!text) return;
  analysis.is_preprocessed = true;
  analysis.macros = read_replacing_macros(*text);
  analysis.repeated_words = read_repeated_words(*text);
  analysis.may_set_optimisation = has_text(*text, "optimize");
  // A command that lacks a -D may show a macro where the object has the call.
  for (const auto& [symbol, fake] : fakes.by_symbol) {
    if (analysis.macros.contains(fake.name) && source.code().global(symbol) != nullptr &&
        !source.has_verified_command())
      analysis.macros.erase(fake.name);
  }
}

// When it optimises, GCC's front end folds calls of constexpr functions, and leaves no debug information.
void add_constexpr_functions(ObjectSource& source, const Fakes& fakes, SourceAnalysis& analysis) {
  CompiledUnit& unit = analysis.units.front();
  const auto may_be_folded = [&](const auto& fake) {
    return source.code().global(fake.first) == nullptr && analysis.repeated_words.contains(fake.second.name);
  };
  if (source.is_from_clang() || !unit.is_cpp || !unit.is_optimised ||
      std::ranges::none_of(fakes.by_symbol, may_be_folded) || !source.has_verified_command())
    return;
  const std::optional<ObjectFile> copy = source.compile(with_debug_information({"-O0"}));
  for (CompiledUnit& plain : copy ? read_units(*copy) : std::vector<CompiledUnit>())
    std::ranges::move(plain.definitions, std::back_inserter(unit.definitions));
}

}  // namespace

SourceAnalysis analyse_source(ObjectSource& source, const Fakes& fakes, const ObjectFile& code,
                              const Words& options) {
  SourceAnalysis analysis;
  if (!source.is_from_clang() || !read_llvm_ir(source, fakes, options, analysis))
    read_debug_information(source, options.empty() ? source.units() : read_units(code), analysis);
  preprocess(source, fakes, options, analysis);
  if (options.empty()) add_constexpr_functions(source, fakes, analysis);
  for (const ObjectSymbol& symbol : code.symbols) {
    if (symbol.is_function && symbol.is_defined())
      analysis.units.front().definitions.push_back(
          {name_of_symbol(symbol.name), symbol.name, symbol.is_local});
  }
  return analysis;
}

}  // namespace manx::linking
