#include "linker/bypasses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "support/error.hpp"

namespace manx::linking {
namespace {

// "open" of "open64", and "sscanf" of "__isoc99_sscanf". The C library's headers choose among these.
std::string_view without_variant(std::string_view symbol) {
  const size_t size = symbol.size();
  for (const std::string_view end : {"_chk", "_2", "_time64", "64"})
    symbol.remove_suffix(symbol.ends_with(end) ? end.size() : 0);
  if (symbol.size() != size && symbol.starts_with("__")) return symbol.substr(2);
  for (const std::string_view start : {"__isoc99_", "__isoc23_", "__xpg_"})
    symbol.remove_prefix(symbol.starts_with(start) ? start.size() : 0);
  return symbol;
}

void refuse_variants(const Fakes& fakes, const std::vector<ObjectFile>& objects) {
  std::map<std::string_view, std::string_view> symbols;
  for (const auto& [symbol, fake] : fakes.by_symbol) {
    if (!fake.spares_own_file) symbols[without_variant(symbol)] = symbol;
  }
  for (const ObjectFile& object : objects) {
    for (const ObjectSymbol& symbol : object.symbols) {
      const auto found = symbols.find(without_variant(symbol.name));
      if (symbol.is_defined() || found == symbols.end() || fakes.find(symbol.name) != nullptr ||
          fakes.spare(object) ||
          std::ranges::any_of(objects, [&](const ObjectFile& any) { return any.defines(symbol.name); }))
        continue;
      const Fake& fake = *fakes.find(std::string(found->second));
      throw InputError(
          {display_name(object)},
          fmt::format("this file calls {} in place of {}, and misses its fake", symbol.name, found->second),
          "give it and the fake the same -std and macros, such as _FILE_OFFSET_BITS" + spare_hint(fake));
    }
  }
}

void refuse_suspect(const std::map<std::string, Suspects::File>& files, const std::string& symbol,
                    const std::string& cause) {
  if (const auto file = files.find(symbol); file != files.end())
    throw InputError({file->second.name}, cause, file->second.advice);
}

}  // namespace

Words redirect_own_calls(const Fakes& fakes, const ObjectFile& object) {
  Words edits;
  for (const ObjectSymbol& symbol : object.symbols) {
    const Fake* fake = symbol.is_local || !symbol.is_defined() ? nullptr : fakes.find(symbol.name);
    if (fake == nullptr || fake->spares_own_file || fakes.spare(object) || defines_fake(object, *fake) ||
        symbol.uses_by_code + symbol.uses_by_data == 0)
      continue;
    if (fake->is_weak) {
      throw InputError(
          {display_name(object)},
          fmt::format("{} is declared weak, so its fake cannot take this file's calls", symbol.name),
          "put the weak attribute on its definition, and not in the header" + spare_hint(*fake));
    }
    // The file's references stay with the old symbol, which now loses to the fake.
    edits.insert(edits.end(),
                 {fmt::format("--redefine-sym={}={}", symbol.name, fake_symbol(symbol.name)),
                  "--weaken-symbol=" + fake_symbol(symbol.name),
                  "--weaken-symbol=" + symbol.name,  // llvm-objcopy goes by the old name
                  fmt::format("--add-symbol={}={}:{},{},function", symbol.name, symbol.section, symbol.value,
                              symbol.is_weak || symbol.is_inline ? "weak" : "global")});
  }
  return edits;
}

void refuse_bypasses(const Fakes& fakes, const std::vector<ObjectFile>& objects, const Suspects& suspects,
                     const TrialImage& image) {
  refuse_variants(fakes, objects);
  for (const auto& [symbol, fake] : fakes.by_symbol) {
    if (fake.spares_own_file) continue;
    bool is_known_elsewhere = false;
    for (const ObjectFile& object : objects) {
      if (object.global(symbol) == nullptr || defines_fake(object, fake)) continue;
      is_known_elsewhere = true;
      if (object.kind != ObjectFile::Kind::shared || fakes.spare(object)) continue;
      throw InputError({object.path},
                       fmt::format("calls of {} in a shared library would miss its fake", fake.name),
                       "link the library statically" + spare_hint(fake));
    }
    refuse_suspect(suspects.mismatched, symbol,
                   "this file's source calls " + fake.name + ", but the object does not");
    if (suspects.pure_functions.contains(symbol))
      refuse_suspect(
          suspects.prebuilt_callers, symbol,
          fake.name + " is declared pure or const, so the compiler may have dropped this file's calls");
    if (suspects.inline_functions.contains(symbol))
      refuse_suspect(
          suspects.unchecked, symbol,
          fake.name + " is inline in other files, and Manx cannot tell whether this one inlined it");
    if (is_known_elsewhere) continue;
    if (suspects.other_language.contains(symbol)) {
      throw InputError(
          {suspects.other_language.at(symbol)},
          fmt::format("this file's {} is of the other language, so the fake does not replace it", fake.name),
          "in C++, include its header inside extern \"C\" { }");
    }
    if (!fake.is_used_in_its_file && image.has(fake_symbol(symbol)))
      refuse_suspect(suspects.unchecked, symbol,
                     fmt::format("no file calls the fake of {}, and Manx cannot tell whether this one had a "
                                 "macro or an inline function in its place",
                                 fake.name));
  }
}

}  // namespace manx::linking
