#include "linker/hazards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "linker/built_ins.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

Words unfortified(Words options = {}) {
  return joined(std::move(options), {"-U_FORTIFY_SOURCE", "-Wp,-U_FORTIFY_SOURCE"});
}

bool calls_local_aliases(const CompiledUnit& unit) {
  const auto last = std::find_if(unit.options.rbegin(), unit.options.rend(), [](const std::string& option) {
    return option.ends_with("semantic-interposition");
  });
  return last != unit.options.rend() && last->starts_with("-fno-");
}

struct HazardFinder {
  ObjectSource& source;
  const SourceAnalysis& analysis;
  const ObjectFile& code;
  const Fakes& fakes;
  const TrialImage& image;
  Recompiler& recompiler;
  Suspects& suspects;
  const std::string& file = source.name();
  std::vector<Hazard> hazards;

  void check_file() {
    for (const ObjectSymbol& symbol : code.symbols) {
      if (!symbol.is_defined()) check_fortified(symbol.name);
    }
    for (const CompiledUnit& unit : analysis.units) {
      for (const Definition& definition : unit.definitions) check_definition(definition, unit);
    }
    for (const auto& [symbol, fake] : fakes.by_symbol) {
      if (fake.spares_own_file) continue;
      check_macro(fake);
      for (const CompiledUnit& unit : analysis.units) check_built_in(symbol, fake, unit);
      const ObjectSymbol* function = code.global(symbol);
      if (function == nullptr) {
        check_absent_symbol(symbol, fake);
      } else if (!function->is_defined() && !source.command()) {
        suspects.prebuilt_callers[symbol] = {file, recompiling_advice()};
      }
      if (fake.is_pure || analysis.pure_functions.contains(symbol)) suspects.pure_functions.insert(symbol);
    }
  }

  Hazard& add(Place place, const std::string& cause, const std::string& next, const Words& fix = {}) {
    return hazards.emplace_back(Hazard{InputError(place, cause, next), fix, fix});
  }

  [[nodiscard]] std::string library_hint() const {
    return fmt::format("; or, if you cannot compile it, add FAKE_SPARES_LIBRARY(\"{}\");",
                       std::filesystem::path(source.original().path).filename().string());
  }

  [[nodiscard]] std::string recompiling_advice() const {
    return fmt::format("compile it with -g {}, and keep its source or give --compile-commands{}",
                       source.is_from_clang() ? "-grecord-command-line" : "-grecord-gcc-switches",
                       library_hint());
  }

  void check_fortified(const std::string& symbol) {
    if (!symbol.starts_with("__") || !(symbol.ends_with("_chk") || symbol.ends_with("_2"))) return;
    const Fake* fake = fakes.find(symbol.substr(2, symbol.rfind('_') - 2));
    if (fake == nullptr || fake->spares_own_file) return;
    add({file}, fmt::format("this file calls {} in place of {}, and misses its fake", symbol, fake->name),
        "compile it with -U_FORTIFY_SOURCE" + spare_hint(*fake), unfortified());
  }

  void check_macro(const Fake& fake) {
    if (!analysis.macros.contains(fake.name) || defines_fake(code, fake)) return;
    add({file}, fmt::format("in this file {} is a macro, so its calls would miss the fake", fake.name),
        "compile the file so that it is a function" + spare_hint(fake), unfortified({"-O0"}));
  }

  void check_built_in(const std::string& symbol, const Fake& fake, const CompiledUnit& unit) {
    if (!fake.is_built_in || !treats_as_built_in(unit, fake.name) ||
        (analysis.used_functions && !analysis.used_functions->contains(symbol)))
      return;
    add({file},
        fmt::format("the compiler knows {}, so it may have replaced a call of the fake in this file",
                    fake.name),
        fmt::format("compile it with -g -fno-builtin-{}{}{}", fake.name,
                    source.is_from_clang() ? " -grecord-command-line" : "", library_hint()),
        unfortified({"-fno-builtin-" + fake.name}));
  }

  void check_definition(const Definition& definition, const CompiledUnit& unit) {
    const auto named = fakes.symbols_by_name.find(definition.name);
    const bool has_symbol = !definition.is_local && fakes.find(definition.symbol) != nullptr;
    if (!has_symbol && named == fakes.symbols_by_name.end()) return;
    const std::string& symbol = has_symbol ? definition.symbol : named->second;
    const Fake& fake = *fakes.find(symbol);
    if (fake.spares_own_file || defines_fake(code, fake)) return;
    const Place place = definition.file.empty() ? Place{file} : Place{definition.file, definition.line};
    const ObjectSymbol* real = code.defines(symbol) ? code.global(symbol) : nullptr;
    if (real != nullptr && real->is_weak && definition.symbol == symbol + ".localalias" &&
        !unit.is_optimised) {
      add({file},
          fmt::format("{} is both weak and inline, so this file's calls would miss the fake", fake.name),
          "define it without inline" + spare_hint(fake));
    } else if (definition.is_local) {
      // An optimiser's clone of the function itself has its name and a suffix. So has a fortified one.
      if (contains(definition.symbol, ".") && real != nullptr) return;
      add(place,
          fmt::format("{} is static in {}, so the fake does not replace it", fake.name,
                      definition.file.empty() ? "this file" : file),
          "fake it with FAKE_STATIC, or give it external linkage there" + spare_hint(fake),
          unit.is_optimised ? unfortified({"-O0"}) : Words());
    } else if (!has_symbol) {
      // Two functions of C++ are overloads.
      if (!symbol.starts_with("_Z") || definition.symbol == definition.name)
        suspects.other_language[symbol] = file;
    } else if (real == nullptr || real->is_inline) {
      suspects.inline_functions.insert(symbol);
      if (!unit.is_optimised && !definition.is_inlined && code.global(symbol) != nullptr) return;
      add(place, fmt::format("{} is inline in {}, so its calls would miss the fake", fake.name, file),
          "compile that file with -O0, and without always_inline" + spare_hint(fake), unfortified({"-O0"}));
    } else {
      check_real_function(*real, fake, definition.is_inlined, unit, place);
    }
    if (real != nullptr && !real->is_weak && calls_local_aliases(unit)) {
      add({file},
          fmt::format("this file calls its own {} by another name, and would miss the fake", fake.name),
          "compile it with -fsemantic-interposition" + spare_hint(fake), {"-fsemantic-interposition"});
    }
  }

  void check_real_function(const ObjectSymbol& real, const Fake& fake, bool is_inlined,
                           const CompiledUnit& unit, Place place) {
    // The function may also call itself, which matters if a test runs it.
    const bool has_other_code = image.runs_code_of(code, real.name);
    if (!has_other_code && !fake.is_spied) return;
    // Clang turns a recursive call into a loop even in a weak function.
    const bool may_recurse = source.is_from_clang() && fake.is_spied;
    if (is_inlined && !unit.is_optimised && has_other_code) {
      add(place,
          fmt::format("an attribute inlines {} in {}, so its calls would miss the fake", fake.name, file),
          "leave always_inline and flatten out of this build" + spare_hint(fake));
    } else if (is_inlined || (unit.is_optimised && (!real.is_weak || may_recurse))) {
      const bool is_known = unit.describes_functions || analysis.has_every_definition;
      Hazard& hazard = add(
          place,
          fmt::format("{} {} the real {}, so a call from that file may miss the fake", file,
                      is_known ? "is optimised and has" : "may be optimised, and has", fake.name),
          "compile that file with -g -O0, or define the function as __attribute__((weak)) and not inline" +
              spare_hint(fake),
          {"-O0"});
      hazard.only_if_called = real.name;
      if (!may_recurse)
        hazard.fallback_fix = {"-include" + recompiler.header_with("#pragma weak " + real.name + '\n')};
    } else if (!real.is_weak && !source.is_from_clang() && analysis.may_set_optimisation &&
               code.kind != ObjectFile::Kind::shared) {
      check_optimise_pragma(real, fake, place);
    }
  }

  // GCC may optimise single functions even at -O0. It keeps every call of one that a shared library could
  // replace.
  void check_optimise_pragma(const ObjectSymbol& real, const Fake& fake, Place place) {
    const std::optional<ObjectFile> copy =
        source.compile({"-O0", "-fno-lto", "-fPIC", "-fsemantic-interposition", "-fvisibility=default"});
    const ObjectSymbol* kept = copy ? copy->global(real.name) : nullptr;
    if (kept == nullptr) {
      add({file},
          fmt::format("this file has the real {}, and without its source Manx cannot tell whether a pragma "
                      "has removed a call of it",
                      fake.name),
          recompiling_advice());
    } else if (kept->uses_by_code > real.uses_by_code) {
      add(place,
          fmt::format("an attribute or a pragma optimises {}, and has removed a call of {}", file, fake.name),
          "leave it out of this build, or define the function as __attribute__((weak))" + spare_hint(fake));
    }
  }

  // Only a file that shows all its functions has had its copy exposed, and a shared library never has.
  [[nodiscard]] bool may_hide_static(const Fake& fake) const {
    const auto has_it = [&](const CompiledUnit& unit) {
      return std::ranges::count(unit.definitions, fake.name, &Definition::name) != 0;
    };
    return fake.is_static_in_header &&
           (!analysis.has_every_definition ||
            (code.kind == ObjectFile::Kind::shared && std::ranges::any_of(analysis.units, has_it)));
  }

  // The file may not use the function at all, or may have a macro or an inline function of that name.
  void check_absent_symbol(const std::string& symbol, const Fake& fake) {
    if (!fake.header.empty() && !image.has(fake_symbol(symbol))) return;
    if (analysis.is_preprocessed && !analysis.repeated_words.contains(fake.name)) return;
    if (may_hide_static(fake)) {
      add({file},
          fmt::format("this file may have its own copy of the static {}, which would miss the fake",
                      fake.name),
          code.kind == ObjectFile::Kind::shared ? "link the library statically" + library_hint()
                                                : recompiling_advice());
      return;
    }
    if (analysis.is_preprocessed && analysis.has_every_definition) {
      // The object may have been compiled with a -D that the recovered command lacks.
      const auto rebuilt = source.has_verified_command() ? std::nullopt : source.compile({});
      if (rebuilt && rebuilt->global(symbol) != nullptr)
        suspects.mismatched[symbol] = {
            file,
            "compile it again, or give --compile-commands if it has -D options of its own" + library_hint()};
      return;
    }
    suspects.unchecked[symbol] = {file, recompiling_advice()};
    // A binary from elsewhere is an error only if other files give a reason.
    const ObjectFile& original = source.original();
    const bool is_prebuilt =
        original.kind == ObjectFile::Kind::shared ||
        (original.member.empty() ? source.units().empty() && !source.has_source()
                                 : !fakes.compilers.contains(code.compiler) || !source.has_source());
    if (is_prebuilt) return;
    add({file},
        fmt::format(
            "without {}, Manx cannot tell whether {} is {} in this file, where its fake would miss the "
            "call",
            analysis.units.front().describes_functions ? "its source and its command" : "debug information",
            fake.name, analysis.has_every_definition ? "a macro" : "inline"),
        recompiling_advice());
  }
};

}  // namespace

std::vector<Hazard> find_hazards(ObjectSource& source, const SourceAnalysis& analysis, const ObjectFile& code,
                                 const Fakes& fakes, const TrialImage& image, Recompiler& recompiler,
                                 Suspects& suspects) {
  HazardFinder finder{source, analysis, code, fakes, image, recompiler, suspects};
  finder.check_file();
  return std::move(finder.hazards);
}

}  // namespace manx::linking
