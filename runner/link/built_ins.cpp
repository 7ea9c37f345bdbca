#include "link/built_ins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "link/own_file.hpp"
#include "link/used_names.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

Fakes built_in_among(const Fakes& fakes, LinkLine& line) {
  Fakes candidates;
  std::string question = "#ifdef __has_builtin\n";
  for (const auto& [symbol, fake] : fakes) {
    // A compiler merges the calls that end the program, but keeps one on every path.
    const bool ends_program = contains(" abort exit _exit _Exit ", ' ' + fake.name + ' ');
    if (symbol.starts_with("_Z") || fake.spares_own_file || ends_program) continue;
    question += fmt::format("#if __has_builtin({0})\n<{0}>\n#endif\n", fake.name);
    candidates.emplace(symbol, fake);
  }
  const std::string answer = candidates.empty() ? "" : line.preprocess(question + "#endif\n");
  std::erase_if(candidates,
                [&](const auto& fake) { return !contains(answer, '<' + fake.second.name + '>'); });
  return candidates;
}

// The heap's ledger and the Unity layer use the C library too, and are not under test.
bool is_under_test(const ObjectFile& object) {
  return std::ranges::none_of(object.symbols, [](const ObjectSymbol& symbol) {
    return symbol.is_defined() && (is_symbol_of_manx(symbol.name) || symbol.name == "manx_heap_hook" ||
                                   symbol.name == "manx_unity_stop");
  });
}

void refuse_checked_forms(const Fakes& fakes, const ObjectFile& object, const LinkLine& line) {
  for (const ObjectSymbol& symbol : object.symbols) {
    if (symbol.is_defined() || !symbol.name.starts_with("__") || !symbol.name.ends_with("_chk")) continue;
    const auto found = fakes.find(symbol.name.substr(2, symbol.name.size() - 6));
    if (found == fakes.end() || found->second.spares_own_file) continue;
    throw InputError(
        {line.title_of(object)},
        fmt::format("this file calls {} in place of {}, and misses its fake", symbol.name, found->first),
        "compile it with -U_FORTIFY_SOURCE" + or_spare(found->second));
  }
}

int calls_in_code(const ObjectFile& object, const std::string& symbol) {
  const ObjectSymbol* called = object.global(symbol);
  if (called == nullptr) called = object.global(fake_symbol(symbol));
  return called != nullptr ? called->uses_by_code : 0;
}

void count_calls(const Fakes& built_ins, const ObjectFile& object, LinkLine& line) {
  const OwnFile file = read_own_file(line.extract(object));
  std::error_code missing;
  if (!std::filesystem::is_regular_file(file.source, missing)) return;
  const SourceNames names = names_used_in(file);
  for (const auto& [symbol, fake] : built_ins) {
    const auto use = names.used.find(fake.name);
    if (use == names.used.end() || file.inlined.contains(symbol) || file.has_option("-ffreestanding") ||
        file.has_option("-fno-builtin") || file.has_option("-fno-builtin-" + fake.name))
      continue;
    // Only an optimiser drops an allocation.
    if (!file.is_optimised && contains(" malloc calloc free ", ' ' + fake.name + ' ')) continue;
    // It also merges the ways out of a function, and so their calls of free.
    const int least = fake.name == "free" ? std::min(use->second.calls, 1) : use->second.calls;
    if (calls_in_code(object, symbol) >= least) continue;
    throw InputError({use->second.file, use->second.line},
                     fmt::format("the compiler knows {}, and this file has fewer calls of it than its "
                                 "source, so one may miss the fake",
                                 fake.name),
                     fmt::format("compile this file with -fno-builtin-{}{}{}", fake.name,
                                 file.is_from_clang ? " -grecord-command-line" : "", or_spare(fake)));
  }
}

}  // namespace

void refuse_lost_calls(const Fakes& fakes, const std::vector<const ObjectFile*>& objects, LinkLine& line) {
  const Fakes built_ins = built_in_among(fakes, line);
  for (const ObjectFile* object : objects) {
    if (!is_under_test(*object)) continue;
    refuse_checked_forms(fakes, *object, line);
    if (!built_ins.empty()) count_calls(built_ins, *object, line);
  }
}

}  // namespace manx::linking
