#include "linker/static_functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "linker/pure_calls.hpp"
#include "linker/source_analysis.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

constexpr std::string_view signature_suffix = "_0signature";
constexpr std::string_view calls_suffix = "_0calls";

bool ends_with_path(const std::string& path, const std::string& end) {
  return ('/' + std::filesystem::path(path).lexically_normal().string()).ends_with('/' + end) || path == end;
}

bool is_static_named(const Definition& definition, const std::string& name) {
  return definition.is_local && (definition.name == name || definition.name.ends_with("::" + name));
}

// Null if the file has no code for it. GCC records no symbol for a static function of C++.
const ObjectSymbol* code_of_static(const ObjectFile& copy, const Definition& definition) {
  std::vector<const ObjectSymbol*> named;
  for (const ObjectSymbol& symbol : copy.symbols) {
    if (!symbol.is_function || !symbol.is_defined() || contains(symbol.name, ".")) continue;
    if (symbol.name == definition.symbol) return &symbol;
    if (symbol.is_local && name_of_symbol(symbol.name) == definition.name) named.push_back(&symbol);
  }
  if (named.size() > 1) {
    throw InputError({definition.file, definition.line},
                     definition.name + " is static and overloaded, so Manx cannot tell which is meant",
                     "give the overloads names of their own");
  }
  return named.empty() ? nullptr : named.front();
}

// The compiler still takes the function for a static one, whose calls it may drop.
void refuse_dropped_calls(ObjectSource& source, const ExposedFile& file, const std::string& name) {
  const std::string text = source.output(joined(file.options, {"-E", "-P"})).value_or("");
  const bool optimises =
      !source.is_from_clang() &&
      (has_text(text, "GCC optimize") || has_text(text, "__optimize__") || has_text(text, "optimize(\"") ||
       has_text(text, "(optimize(") || has_text(text, "::optimize"));
  const std::optional<ObjectFile> probe =
      has_text(text, "[[") ? source.compile(without_standard_attributes(file.options)) : std::nullopt;
  const auto has_more_calls = [&](const ObjectSymbol& symbol) {
    const ObjectSymbol* own = file.code.global(symbol.name);
    return symbol.is_weak && symbol.is_function && own != nullptr && symbol.uses_by_code > own->uses_by_code;
  };
  if (optimises || (probe && std::ranges::any_of(probe->symbols, has_more_calls))) {
    throw InputError({source.name()},
                     fmt::format("an attribute or a pragma may have removed a call of {} in this file", name),
                     "leave optimize, [[gnu::const]] and [[gnu::pure]] out of this build");
  }
}

}  // namespace

bool may_name_static_function(std::string_view object_bytes) {
  return has_text(object_bytes, static_suffix) || has_text(object_bytes, signature_suffix);
}

void StaticFunctions::add_those_named_by(const ObjectFile& code) {
  constexpr std::string_view key = "static=";
  for (const std::string& note : code.notes) {
    const size_t space = note.find(' ');
    if (!note.starts_with(key) || space == npos) continue;
    Wanted wanted{note.substr(key.size(), space - key.size()), note.substr(space + 1), "",
                  display_name(code)};
    for (const CompiledUnit& unit : read_units(code)) {
      for (const Definition& definition : unit.definitions) {
        if (is_static_named(definition, wanted.name + std::string(signature_suffix)))
          wanted.signature = definition.signature;
      }
    }
    const auto earlier = std::ranges::find(wanted_, wanted.name, &Wanted::name);
    if (earlier == wanted_.end()) {
      wanted_.push_back(std::move(wanted));
    } else if (earlier->file != wanted.file || earlier->signature != wanted.signature) {
      throw InputError({wanted.named_in},
                       fmt::format("{} names another static {}", earlier->named_in, wanted.name),
                       "give both the same file and types, or put them in two images");
    }
  }
}

bool StaticFunctions::is_in_header(const std::string& name) const {
  const auto wanted = std::ranges::find(wanted_, name, &Wanted::name);
  return wanted != wanted_.end() && !is_source_file(wanted->file);
}

bool StaticFunctions::needs(std::string_view member, std::string_view bytes) const {
  return std::ranges::any_of(wanted_, [&](const Wanted& wanted) {
    const std::filesystem::path file = wanted.file;
    return is_source_file(wanted.file) && member.starts_with(file.stem().string() + '.') &&
           has_text(bytes, file.filename().string());
  });
}

std::vector<StaticFunctions::Wanted*> StaticFunctions::candidates_in(ObjectSource& source, const Fakes& fakes,
                                                                     bool& is_forced_inline) {
  const SourceAnalysis analysis = analyse_source(source, fakes, source.code(), {});
  std::vector<Wanted*> candidates;
  for (Wanted& wanted : wanted_) {
    // An optimiser leaves no trace of one that nothing calls.
    bool is_there =
        ends_with_path(source.code().source_name(), std::filesystem::path(wanted.file).filename());
    bool may_be_there = false;
    bool is_another = false;
    for (const CompiledUnit& unit : analysis.units) {
      for (const Definition& definition : unit.definitions) {
        if (!is_static_named(definition, wanted.name)) continue;
        (definition.file.empty()                                        ? may_be_there
         : ends_with_path(absolute_path(unit, definition), wanted.file) ? is_there
                                                                        : is_another) = true;
        is_forced_inline |= definition.is_inlined && analysis.used_functions;
      }
    }
    if (is_there || (may_be_there && !is_another)) candidates.push_back(&wanted);
  }
  return candidates;
}

std::optional<Definition> StaticFunctions::definition_in(const ObjectFile& copy, const Wanted& wanted) {
  std::optional<Definition> found;
  std::optional<Definition> unlike;
  for (const CompiledUnit& unit : read_units(copy)) {
    for (const Definition& definition : unit.definitions) {
      if (!is_static_named(definition, wanted.name) ||
          !ends_with_path(absolute_path(unit, definition), wanted.file))
        continue;
      if (!wanted.signature.empty() && definition.signature != wanted.signature) {
        unlike = definition;
      } else if (found && found->line != definition.line) {
        throw InputError({definition.file, definition.line},
                         fmt::format("two static functions are named {}", wanted.name),
                         "give one another name");
      } else if (!found || definition.is_inlined) {
        found = definition;
      }
    }
  }
  if (found || !unlike) return found;
  throw InputError({unlike->file, unlike->line},
                   fmt::format("{} is {}, but {} has it as {}", wanted.name, unlike->signature,
                               wanted.named_in, wanted.signature),
                   "give it the same result and parameters there");
}

std::optional<ExposedFile> StaticFunctions::expose(ObjectSource& source, const Fakes& fakes,
                                                   Recompiler& recompiler) {
  bool is_forced_inline = false;
  const std::vector<Wanted*> candidates = candidates_in(source, fakes, is_forced_inline);
  if (candidates.empty()) return std::nullopt;
  if (!source.has_verified_command()) {
    throw InputError(
        {source.name()},
        fmt::format(
            "this file must be compiled again to reach its static {}, and its source or command is not known",
            candidates[0]->name),
        fmt::format("compile it with -g {}, and keep its source or give --compile-commands",
                    source.is_from_clang() ? "-grecord-command-line" : "-grecord-gcc-switches"));
  }
  ExposedFile file{{}, with_debug_information({"-O0", "-ffunction-sections"})};
  const auto compile_with = [&](const Words& more) {
    file.options = joined(file.options, more);
    std::optional<ObjectFile> copy = source.compile(file.options);
    if (!copy)
      throw InputError({source.name()},
                       fmt::format("it does not compile with its static {} kept apart:\n{}",
                                   candidates[0]->name, recompiler.last_error()),
                       "fake a function that it calls, or call it through one that is not static");
    file.code = std::move(*copy);
  };
  const auto is_any = [&](const auto& test) {
    return std::ranges::any_of(candidates,
                               [&](const Wanted* wanted) { return test(definition_in(file.code, *wanted)); });
  };
  const auto is_inlined = [](const std::optional<Definition>& definition) {
    return definition && definition->is_inlined;
  };
  const Words not_inlined{"-Dalways_inline=__noinline__", "-D__always_inline__=__noinline__"};
  compile_with(is_forced_inline ? not_inlined : Words());
  if (is_any([](const std::optional<Definition>& definition) { return !definition; }))
    compile_with({source.is_from_clang() ? "-femit-all-decls" : "-fkeep-inline-functions"});
  if (is_any(is_inlined)) compile_with(not_inlined);

  std::vector<std::pair<Wanted*, std::string>> symbols;
  std::string weak_lines;
  for (Wanted* wanted : candidates) {
    const std::optional<Definition> definition = definition_in(file.code, *wanted);
    if (!definition) continue;
    const bool is_faked = fakes.find(wanted->name + std::string(static_suffix)) != nullptr;
    const ObjectSymbol* symbol = code_of_static(file.code, *definition);
    if (symbol == nullptr || (is_faked && definition->is_inlined)) {
      throw InputError({definition->file, definition->line},
                       fmt::format("an attribute or a pragma inlines {} in {}", wanted->name, source.name()),
                       "leave flatten and optimize out of this build");
    }
    if (is_faked) weak_lines += fmt::format("__asm__(\".weak {}\");\n", symbol->name);
    symbols.emplace_back(wanted, symbol->name);
  }
  if (symbols.empty()) return std::nullopt;
  if (!weak_lines.empty()) {
    // Even at -O0, the call of a pure function is dropped if its result is unused.
    compile_with(without_gnu_purity({"-include" + recompiler.header_with(weak_lines)}));
    refuse_dropped_calls(source, file, symbols.front().first->name);
  }

  for (const auto& [wanted, name] : symbols) {
    const std::string real = wanted->name + std::string(static_suffix);
    const auto symbol = std::ranges::find(file.code.symbols, name, &ObjectSymbol::name);
    if (symbol == file.code.symbols.end() || (fakes.find(real) != nullptr && !symbol->is_weak)) {
      throw InputError(
          {source.name()},
          fmt::format("the compiler keeps this file's calls of {} from the linker", wanted->name),
          "compile it with GCC or Clang");
    }
    if (!symbol->is_local)
      file.edits.push_back(fmt::format("--redefine-sym={}={}{}", name, real, calls_suffix));
    file.edits.push_back(
        fmt::format("--add-symbol={}={}:{},weak,function", real, symbol->section, symbol->value));
    wanted->is_found = true;
  }
  return file;
}

std::string StaticFunctions::alias_of(const ObjectSymbol& fake) {
  return fmt::format("--add-symbol={}{}={}:{},global,function", fake.name, calls_suffix, fake.section,
                     fake.value);
}

void StaticFunctions::refuse_missing() const {
  const auto missing = std::ranges::find(wanted_, false, &Wanted::is_found);
  if (missing == wanted_.end()) return;
  throw InputError(
      {missing->named_in},
      fmt::format("no file of the image has a static {} from {}", missing->name, missing->file),
      "check both names, and link a file that uses it. If it is not static, use FAKE or its header");
}

}  // namespace manx::linking
