#include "linker/lost_calls.hpp"

#include <algorithm>
#include <utility>

#include "linker/pure_calls.hpp"
#include "linker/unrecorded_macros.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

bool is_assembly(const ObjectFile& code) {
  // A compiler names its source in a symbol, even with -fno-ident.
  const std::string source = lower_case(code.source_name());
  return code.compiler.empty() && (source.empty() || source.ends_with(".s"));
}

Words options_of(const std::vector<Hazard>& hazards, Words Hazard::* fix) {
  Words options = with_debug_information();
  for (const Hazard& hazard : hazards) {
    for (const std::string& option : hazard.*fix) {
      if (std::ranges::find(options, option) == options.end()) options.push_back(option);
    }
  }
  return options;
}

// A file that turns out not to make the calls in question is tested as the build optimised it.
bool needs_copy(const std::vector<Hazard>& hazards, const ObjectFile& code, const ObjectFile& copy) {
  return std::ranges::any_of(hazards, [&](const Hazard& hazard) {
    const std::string& symbol = hazard.only_if_called;
    return symbol.empty() || code.uses(symbol) || copy.uses(symbol);
  });
}

}  // namespace

LostCalls::Version LostCalls::examine(ObjectSource& source, ObjectFile code, const Words& options,
                                      const TrialImage& image) {
  SourceAnalysis analysis = analyse_source(source, fakes_, code, options);
  std::vector<Hazard> hazards = find_hazards(source, analysis, code, fakes_, image, recompiler_, suspects_);
  return {std::move(code), options, std::move(analysis), std::move(hazards)};
}

// At -O0 a file calls its inline functions of C99, which may have no definition, and keeps its dead code.
bool LostCalls::may_not_link(const ObjectFile& copy, const ObjectFile& code, const TrialImage& image) const {
  return std::ranges::any_of(copy.symbols, [&](const ObjectSymbol& symbol) {
    const std::string& name = symbol.name;
    const bool is_helper = name.starts_with("__") || contains(" memcpy memmove memset ", ' ' + name + ' ');
    return !symbol.is_local && !symbol.is_defined() && !is_helper && code.global(name) == nullptr &&
           fakes_.find(name) == nullptr && !image.has(name);
  });
}

LostCalls::Version LostCalls::fix_hazards(ObjectSource& source, const std::vector<Hazard>& hazards,
                                          const TrialImage& image) {
  for (const Hazard& hazard : hazards) {
    if (hazard.fix.empty() || !source.has_verified_command()) throw InputError(hazard.error);
  }
  const auto try_options = [&](const Words& options) {
    std::optional<ObjectFile> copy = source.compile(options);
    return copy ? std::optional(examine(source, std::move(*copy), options, image)) : std::nullopt;
  };
  const Words options = options_of(hazards, &Hazard::fix);
  const Words fallback_options = options_of(hazards, &Hazard::fallback_fix);
  std::optional<Version> copy = try_options(options);
  const bool is_unusable = !copy || (needs_copy(hazards, source.code(), copy->code) &&
                                     may_not_link(copy->code, source.code(), image));
  if (is_unusable && fallback_options != options) {
    std::optional<Version> fallback = try_options(fallback_options);
    if (fallback && fallback->hazards.empty()) return std::move(*fallback);
  }
  if (!copy) throw InputError(hazards.front().error);
  if (!copy->hazards.empty()) throw InputError(copy->hazards.front().error);
  return std::move(*copy);
}

std::optional<ObjectFile> LostCalls::keep_calls_of(const ObjectFile& original, const ObjectFile& code,
                                                   const Words& first_options, const TrialImage& image) {
  if (fakes_.spare(original) || (code.kind != ObjectFile::Kind::shared && is_assembly(code)) ||
      !image.runs_code_of(code))
    return std::nullopt;
  ObjectSource source(original, code, commands_, recompiler_, first_options);
  Version version = examine(source, code, {}, image);
  if (!version.hazards.empty() && recover_macros(source)) version = examine(source, code, {}, image);
  bool is_needed = false;
  if (const std::vector<Hazard> hazards = version.hazards; !hazards.empty()) {
    version = fix_hazards(source, hazards, image);
    is_needed = needs_copy(hazards, code, version.code);
  }
  if (auto options =
          options_for_pure_calls(source, version.analysis, fakes_, version.code, version.options)) {
    std::optional<ObjectFile> copy = source.compile(*options);
    if (!copy)
      throw InputError(
          {source.name()},
          "it does not compile without its pure and const attributes:\n" + recompiler_.last_error(),
          "leave them off the functions that have fakes");
    version.code = std::move(*copy);
    version.options = std::move(*options);
    is_needed = true;
  }
  if (!version.options.empty()) refuse_ambiguous_copy(source, fakes_, version.code, version.options);
  if (!is_needed) return std::nullopt;
  // A function that was made weak for the compiler must still win over another file's weak one.
  for (ObjectSymbol& symbol : version.code.symbols) {
    if (symbol.is_weak && code.defines(symbol.name)) symbol.is_weak = code.global(symbol.name)->is_weak;
  }
  return std::move(version.code);
}

}  // namespace manx::linking
