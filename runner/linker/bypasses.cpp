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
          {title_of(object)},
          fmt::format("this file calls {} in place of {}, and misses its fake", symbol.name, found->second),
          "give it and the fake the same -std and macros, such as _FILE_OFFSET_BITS" + or_spare(fake));
    }
  }
}

}  // namespace

Words redirect_own_calls(const Fakes& fakes, const ObjectFile& object) {
  Words edits;
  for (const ObjectSymbol& symbol : object.symbols) {
    const Fake* fake = symbol.is_local || !symbol.is_defined() ? nullptr : fakes.find(symbol.name);
    if (fake == nullptr || fake->spares_own_file || fakes.spare(object) ||
        object.defines(fake->name + std::string(fake_suffix)) ||
        symbol.uses_by_code + symbol.uses_by_data == 0)
      continue;
    if (fake->is_weak) {
      throw InputError(
          {title_of(object)},
          fmt::format("{} is declared weak, so its fake cannot take this file's calls", symbol.name),
          "put the weak attribute on its definition, and not in the header" + or_spare(*fake));
    }
    // The file's references stay with the old symbol, which now loses to the fake.
    edits.insert(edits.end(),
                 {fmt::format("--redefine-sym={}={}", symbol.name, fake_symbol(symbol.name)),
                  "--weaken-symbol=" + fake_symbol(symbol.name),
                  fmt::format("--add-symbol={}={}:{},{},function", symbol.name, symbol.section, symbol.value,
                              symbol.is_weak || symbol.is_inline ? "weak" : "global")});
  }
  return edits;
}

void refuse_bypasses(const Fakes& fakes, const std::vector<ObjectFile>& objects, const Doubts& doubts,
                     const TrialImage& image) {
  refuse_variants(fakes, objects);
  for (const auto& [symbol, fake] : fakes.by_symbol) {
    if (fake.spares_own_file) continue;
    bool is_known_elsewhere = false;
    for (const ObjectFile& object : objects) {
      if (object.global(symbol) == nullptr || object.defines(fake.name + std::string(fake_suffix))) continue;
      is_known_elsewhere = true;
      if (object.kind != ObjectFile::Kind::shared || fakes.spare(object)) continue;
      throw InputError({object.path},
                       fmt::format("calls of {} in a shared library would miss its fake", fake.name),
                       "link the library statically" + or_spare(fake));
    }
    if (is_known_elsewhere) continue;
    if (doubts.other_language.contains(symbol)) {
      throw InputError(
          {doubts.other_language.at(symbol)},
          fmt::format("this file's {} is of the other language, so the fake does not replace it", fake.name),
          "in C++, include its header inside extern \"C\" { }");
    }
    const auto file = doubts.unread.find(symbol);
    if (file == doubts.unread.end() || fake.is_used_in_its_file || !image.has(fake_symbol(symbol))) continue;
    throw InputError({file->second.first},
                     fmt::format("no file calls the fake of {}, and Manx cannot tell whether this one had a "
                                 "macro or an inline function in its place",
                                 fake.name),
                     file->second.second);
  }
}

}  // namespace manx::linking
